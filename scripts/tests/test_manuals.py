"""The examples of the scripts in the READMEs. `cargo test` checks those of the programs."""

import ast
import re
import subprocess

from helpers import ROOT, ScriptTest

EXAMPLE = re.compile(r"^\$ (?!cargo run )(.*)\n((?:(?!\$ |```).*\n)*)", re.MULTILINE)


def pattern(shown):
    """Times may differ, and a line of three dots stands for any lines."""
    lines = (
        r"(?:.*\n)*" if line == "..." else re.sub(r"\d+\\\.\d+", r"[\\d.]+", re.escape(line)) + "\n"
        for line in shown.splitlines()
    )
    return "^" + "".join(lines) + "$"


class Manuals(ScriptTest):
    def test_every_example_is_true(self):
        readmes = [ROOT / "README.md", *ROOT.glob("*/README.md"), *ROOT.glob("crates/**/README.md")]
        examples = [it for readme in readmes for it in EXAMPLE.findall(readme.read_text())]
        self.assertTrue(examples)
        self.use_a_copy()
        for command, shown in examples:
            with self.subTest(command):
                run = subprocess.run(
                    command, shell=True, cwd=self.root, env=self.environment, capture_output=True
                )
                self.assertRegex(run.stdout.decode(), pattern(shown))

    def test_every_link_leads_somewhere(self):
        for page in [ROOT / "README.md", *ROOT.glob("*/README.md"), *ROOT.glob("crates/**/*.md")]:
            for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / (path or page.name)
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    titles = re.findall(r"(?m)^#+ (.*)", target.read_text().lower())
                    anchors = [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in titles]
                    self.assertIn(anchor, anchors, page)

    def test_an_old_python_gets_one_line(self):
        self.write("hooks/sitecustomize.py", "import sys\nsys.version_info = (3, 9, 1)")
        self.environment["PYTHONPATH"] = str(self.folder / "hooks")
        for script in ROOT.glob("scripts/*.py"):
            message = f"{script.name}: needs Python 3.10 or later, but this is Python 3.9\n"
            self.assertEqual(self.script(script.name, status=2), message)
        for path in [*ROOT.glob("scripts/*.py"), ROOT / "scripts/commands/__init__.py"]:
            ast.parse(path.read_text(), feature_version=(3, 4))
