"""The folders of support/ depend on each other one way only, in the order that it documents."""

import re
import unittest

from helpers import ROOT

SUPPORT = ROOT / "scripts/support"


class Layout(unittest.TestCase):
    def test_each_folder_uses_only_those_listed_above_it(self):
        order = re.findall(r"(?m)^(\w+)/ ", (SUPPORT / "__init__.py").read_text())
        self.assertCountEqual(order, [path.parent.name for path in SUPPORT.glob("*/__init__.py")])
        for path in SUPPORT.rglob("*.py"):
            top = path.relative_to(SUPPORT).parts[0]
            below = order[order.index(top) + 1 :] if top in order else order
            imports = re.findall(r"(?m)^(?:from|import) .*", path.read_text())
            for line in imports:
                words = re.findall(r"\w+", line)
                self.assertNotEqual(words[1], "commands", path)
                if words[1] == "support":
                    used = words[3:] if words[2] == "import" else words[2:3]
                    self.assertFalse(set(used) & set(below), f"{path}: {line}")

    def test_each_step_of_the_bundler_uses_only_those_before_it(self):
        steps = [
            "reading",
            "edits",
            "names",
            "joining",
            "pruning",
            "squeeze",
            "checking",
            "bundler",
        ]
        for path in (SUPPORT / "bundle").glob("**/[!_]*.py"):
            step = path.relative_to(SUPPORT / "bundle").parts[0].removesuffix(".py")
            used = re.findall(r"from support.bundle(?:\.| import )(\w+)", path.read_text())
            self.assertLessEqual(set(used), set(steps[: steps.index(step) + 1]), path)

    def test_no_two_classes_share_a_name(self):
        texts = [path.read_text() for path in SUPPORT.rglob("*.py")]
        names = re.findall(r"(?m)^class ([A-Z]\w*)", "\n".join(texts))
        self.assertIn("Verdict", names)
        self.assertCountEqual(names, set(names))
