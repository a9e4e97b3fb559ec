"""The examples of the scripts in the READMEs. `cargo test` checks those of the programs."""

import ast
import re
import subprocess

from classes import DOWNLOADS
from helpers import ROOT, ScriptTest

# The benchmark takes minutes, and test_bench.py has a small one.
EXAMPLE = re.compile(r"^\$ (?!cargo run |.*bench.py)(.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)
# These examples test wrong solutions.
FINDS_A_FAILURE = re.compile(r"(stress|judge)\.py \w+ fixtures/\w+/solutions")
PAGES = [
    *ROOT.glob("*.md"),
    *ROOT.glob("*/README.md"),
    *ROOT.glob("crates/**/*.md"),
    *ROOT.glob("scripts/docs/*.md"),
    *ROOT.glob("scripts/support/*/README.md"),
]


def pattern(shown):
    """Times may differ. Three dots stand for a size, a version or, on their own, any lines."""
    lines = []
    for line in shown.splitlines():
        if line == "...":
            lines.append(r"(?:.*\n)*")
        else:
            exact = re.escape(line)
            lines.append(
                re.sub(r"\d+\\\.\d+|\\\.\\\.\\\.(?=\\ bytes|$)", r"[\\d.,]+", exact) + "\n"
            )
    return "^" + "".join(lines) + "$"


class Manuals(ScriptTest):
    def test_every_example_is_true(self):
        examples = [example for page in PAGES for example in EXAMPLE.findall(page.read_text())]
        self.assertTrue(examples)
        self.use_a_copy()
        for name, content in DOWNLOADS.items():
            self.write(self.root / name, content)
        for command, shown in examples:
            with self.subTest(command):
                run = subprocess.run(
                    command, shell=True, cwd=self.root, env=self.environment, capture_output=True
                )
                status = 1 if FINDS_A_FAILURE.search(command) else 0
                self.assertEqual(run.returncode, status, run.stderr.decode())
                self.assertRegex(run.stdout.decode(), pattern(shown))

    def test_each_page_of_the_manual_opens_with_a_command_and_its_output(self):
        pages = list(ROOT.glob("scripts/docs/*.md"))
        self.assertTrue(pages)
        for page in pages:
            self.assertRegex(page.read_text(), r"\A# .*\n\n```console\n\$ .*\n[^`]", page)

    def test_every_link_leads_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / (path or page.name)
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                    anchors = [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in titles]
                    self.assertIn(anchor, anchors, page)

    def test_an_old_python_gets_one_line(self):
        self.write("hooks/sitecustomize.py", "import sys\nsys.version_info = (3, 9, 1)")
        self.environment["PYTHONPATH"] = str(self.folder / "hooks")
        for script in ROOT.glob("scripts/*.py"):
            message = f"{script.name}: needs Python 3.10 or later, but this is Python 3.9\n"
            self.assertEqual(self.script(script.name, status=2), message)
        for path in [*ROOT.glob("scripts/*.py"), ROOT / "scripts/commands/__init__.py"]:
            ast.parse(path.read_text(), feature_version=(3, 4))
