"""Runs the scripts as a user does, in the workspace or in a copy of it that a test may spoil."""

import glob
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "scripts"))
# Runs of these tests that go side by side must not build their copies into one folder.
SHARD = os.environ.get("SHARD", "")
# Starts one child in its own process group and one in a new session, and lists them in a file.
PARENT = """
import os, subprocess
for apart in (False, True):
    child = subprocess.Popen(["sleep", "300"], start_new_session=apart)
    print(child.pid, os.getpid(), file=open({!r}, "a"), flush=True)
"""


def files_in(top):
    """By their paths from `top`, without what tools keep there."""
    for parent, folders, names in os.walk(top):
        folders[:] = set(folders) - {"target", ".git", "__pycache__"}
        yield from (Path(parent, name).relative_to(top) for name in names)


def restore(copy):
    """Makes `copy` the same as the project, with nothing beside it.

    Only what differs is written, so cargo builds again just what a test has changed.
    """
    originals = {copy / name: ROOT / name for name in files_in(ROOT)}
    folders = {folder for path in originals for folder in path.parents}
    for path in sorted(copy.parent.rglob("*"), reverse=True):
        if path in originals or path in folders:
            continue
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink()
    for path, original in originals.items():
        if not path.exists() or path.read_bytes() != original.read_bytes():
            path.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(original, path)


class ScriptTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, self.folder)
        self.root = ROOT
        self.environment = dict(os.environ)

    def use_a_copy(self):
        home = ROOT / f"target/script-tests{SHARD}"
        self.root = home / "copies/project"
        restore(self.root)
        self.environment["CARGO_TARGET_DIR"] = str(home / "target")
        # No test needs what is built there to be fast.
        self.environment["CARGO_PROFILE_RELEASE_OPT_LEVEL"] = "0"
        self.environment["CARGO_PROFILE_RELEASE_LTO"] = "off"
        self.environment["CARGO_PROFILE_TEST_OPT_LEVEL"] = "0"

    def hook(self, code):
        """Has the script run `code` as it starts."""
        start = f"import sys\nsys.path.insert(0, {str(ROOT / 'scripts')!r})\n"
        self.write("hooks/sitecustomize.py", start + code)
        self.environment["PYTHONPATH"] = str(self.folder / "hooks")

    def edit(self, path, old, new):
        text = (self.root / path).read_text()
        self.assertIn(old, text)
        (self.root / path).write_text(text.replace(old, new))

    def write(self, path, text):
        path = self.folder / path
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def shell(self, command, status=0):
        """Runs `command` in the workspace's root, and gives what it prints."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
        done = subprocess.run(
            ["sh", "-ec", command], cwd=self.root, env=self.environment, **streams
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def follow(self, page, heading):
        """Runs the commands of a manual's section and writes its files. Gives the last output.

        A file that the section shows without "Write" must have been made by then.
        """
        section = (ROOT / page).read_text().split(f"\n{heading}\n")[1].split("\n## ")[0]
        for lead, language, text in re.findall(r"(?s)([^\n]*):\n\n```(\w+)\n(.*?)```", section):
            if language == "sh":
                output = self.shell(text)
            elif path := re.search(r"[Ww]rite `([^`]+)`$", lead):
                self.write((self.root / path[1]).resolve(), text)
            elif path := re.search(r"It is `([^`]+)`", lead):
                self.assertEqual((self.root / path[1]).read_text(), text)
        return output

    def assert_ended(self, list_of_processes):
        processes = list_of_processes.split()
        self.assertTrue(processes)
        for process in processes:
            self.assertRaises(ProcessLookupError, os.kill, int(process), 0)

    def interrupt(self, arguments, signal_number):
        """Sends the signal once two processes are listed in a file `started`, at any depth, and
        expects a clean stop."""
        with subprocess.Popen(
            self.command(*arguments),
            cwd=self.folder,
            env=self.environment,
            stderr=subprocess.PIPE,
            # A job that a shell runs in the background would ignore the signal.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        ) as script:
            started = ""
            while len(started.splitlines()) < 2 and script.poll() is None:
                time.sleep(0.05)
                lists = glob.glob(f"{self.folder}/**/started", recursive=True)
                started = "".join(Path(path).read_text() for path in lists)
            script.send_signal(signal_number)
            self.assertEqual(
                script.communicate(timeout=30)[1].decode(), f"{arguments[0]}: stopped\n"
            )
        self.assertEqual(script.returncode, 130)
        self.assert_ended(started)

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
