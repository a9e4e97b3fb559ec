"""Runs the scripts as a user does, in the workspace or in a copy of it that a test may spoil."""

import os
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


class ScriptTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.root = ROOT
        self.environment = dict(os.environ)

    def use_a_copy(self):
        self.root = self.folder / "copy"
        # Fresh file times, or cargo would take an earlier copy's build for this one's.
        ignored = shutil.ignore_patterns("target", ".git", "__pycache__")
        shutil.copytree(ROOT, self.root, ignore=ignored, copy_function=shutil.copy)
        self.environment["CARGO_TARGET_DIR"] = str(ROOT / "target/script-tests")

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        self.assertIn(old, text)
        (self.root / path).write_text(text.replace(old, new))

    def write(self, path, text):
        path = self.folder / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return path

    def command(self, script, *arguments):
        return [sys.executable, str(self.root / "scripts" / script), *map(str, arguments)]

    def script(self, *arguments, status):
        """What the script prints on both streams, given that it exits with `status`."""
        done = subprocess.run(
            self.command(*arguments),
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=500,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        self.assertNotIn("Traceback (most recent call last):\n  File", done.stdout)
        return done.stdout

    def verdicts(self, *arguments, status=1):
        """judge.py's table, as a verdict for each name."""
        output = self.script("judge.py", *arguments, status=status)
        rows = output.split("first failing case\n")[1].split("\n\n")[0].splitlines()
        return dict(row.split()[:2] for row in rows)
