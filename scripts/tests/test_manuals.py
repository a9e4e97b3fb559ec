"""The examples of the scripts in the READMEs. `cargo test` checks those of the programs."""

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
        readmes = [ROOT / "README.md", *ROOT.glob("*/README.md"), *ROOT.glob("crates/*/README.md")]
        examples = [it for readme in readmes for it in EXAMPLE.findall(readme.read_text())]
        self.assertTrue(examples)
        self.use_a_copy()
        for command, shown in examples:
            with self.subTest(command):
                run = subprocess.run(
                    command, shell=True, cwd=self.root, env=self.environment, capture_output=True
                )
                self.assertRegex(run.stdout.decode(), pattern(shown))
