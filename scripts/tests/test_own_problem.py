"""A user's own problem, made as fixtures/README.md says or as earlier releases laid one out."""

import re
import shutil

from helpers import ROOT, ScriptTest, files_in
from support.problem.cases import FOLDERS_OF_CODE

PAGE = ROOT / "fixtures/README.md"


class OwnProblem(ScriptTest):
    def setUp(self):
        super().setUp()
        self.use_a_copy()

    def follow_the_page(self):
        return self.follow("fixtures/README.md", "## Adding a problem")

    def test_the_page_leads_from_a_new_problem_to_a_small_tested_file(self):
        self.assertRegex(self.follow_the_page(), r"suma.rs is ready: .* passed 1 case")
        ready = (self.root / "target/submit/suma.rs").read_bytes()
        self.assertLess(len(ready), 10_240)
        self.assertIn(b"// Two 64-bit numbers", ready)
        brute = self.write("brute.py", "print(sum(map(int, open(0).read().split()[1:])))")
        self.script("stress.py", "suma", "--model", brute, "--seconds", 0.2, status=0)

        # This model is wrong from three numbers on, so the page's `smaller` must stop at three.
        [smaller] = re.findall(r"(?s)```python\n(def smaller.*?)```", PAGE.read_text())
        with open(self.root / "fixtures/suma/tools/generate.py", "a") as generator:
            generator.write(smaller)
        brute.write_text(brute.read_text().replace("[1:]", "[1:3]"))
        output = self.script("stress.py", "suma", "--model", brute, "--seed", 5, status=1)
        self.assertIn("Input:\n    3\n", output)

        # With wrong answers everywhere, the failures are the cases that each side has found.
        cases = ["sample", "lenient/deep/a", "invalid/deep/a", "other/a", "other/tools/a", "a.b"]
        others = [
            "notes/a.txt",
            ".hidden/a.in",
            "._a.in",
            *(f"{folder}/a.in" for folder in FOLDERS_OF_CODE),
        ]
        for name in [*(f"{case}.in" for case in cases), *others]:
            self.write(self.root / "fixtures/suma" / name, "0\n")
        for name in ["invalid/deep/right.in", "invalid/deep/right.err"]:
            text = "" if name.endswith(".in") else "suma: stdin:1:1: input ends before N\n"
            self.write(self.root / "fixtures/suma" / name, text)
        for report in [
            self.shell("cargo test -p suma", 101),
            self.script("judge.py", "suma", status=1),
        ]:
            self.assertCountEqual(re.findall(r"(?m)^failed: suma/(.*)", report), cases)

    def test_a_contestant_meets_no_dead_end(self):
        self.follow_the_page()
        self.edit("crates/suma/src/main.rs", "writeln!", 'eprintln!("debug");\nwriteln!')
        (self.root / "fixtures/suma/sample.out").unlink()
        for report in [
            self.shell("cargo test --package suma", 101),
            self.script("bundle.py", "suma", status=1),
            self.script("judge.py", "suma", status=1),
            self.script("judge.py", "suma", "--time-limit", 1, status=1),
        ]:
            self.assertIn("there is no fixtures/suma/sample.out", report)
        self.write(self.root / "fixtures/suma/sample.ans", "\ufeff8999999997 \r\n\r\n")
        self.shell("cargo test --package suma")
        self.script("package.py", "suma", "--for", "dmoj", status=0)
        self.script("bundle.py", "suma", status=0)
        self.script("judge.py", "suma", status=0)
        self.assertEqual(self.verdicts("suma", "--time-limit", 1, status=0), {"suma": "AC"})
        self.edit("crates/suma/src/main.rs", 'eprintln!("debug")', "while count > 0 {}")
        self.assertEqual(self.verdicts("suma", "--time-limit", 0.1), {"suma": "TLE"})
        self.edit("crates/suma/src/main.rs", "while count > 0 {}", 'assert!(count == 0, "oops")')
        self.assertIn("oops", self.script("judge.py", "suma", status=1))

    def test_a_generator_that_is_written_another_way_gets_one_line(self):
        generator = self.root / "fixtures/casilla/tools/generate.py"
        right = self.root / "fixtures/casilla/solutions/right.c"
        for text, cause in [
            ("import sys\nprint(int(sys.argv[1]))", "must define `inputs"),
            ("import argparse\nargparse.ArgumentParser().parse_args()", "must define `inputs"),
            ("print('0 0')", "must define `inputs"),
            ("def inputs(chance, format): return '0 0'", "must yield each input"),
            ("def inputs(): yield '0 0'", "`inputs` in .* failed: TypeError"),
        ]:
            generator.write_text(text)
            [line] = self.script("stress.py", "casilla", right, status=2).splitlines()
            self.assertRegex(line, cause)
        generator.unlink()
        self.assertIn("no generator", self.script("stress.py", "casilla", right, status=2))

    def test_a_new_problem_replaces_nothing(self):
        sample = self.write(self.root / "fixtures/mine/1.in", "1\n7\n")
        self.assertIn("kept the samples", self.script("new.py", "mine", status=0))
        self.assertEqual(list(sample.parent.iterdir()), [sample])
        before = {name: (self.root / name).read_bytes() for name in files_in(self.root)}
        for name, advice in [
            ("mine", "crates/mine exists already"),
            ("io-util", "exists already"),
            ("1520A", "; p1520A would do"),
            ("match", "; pmatch would do"),
            ("../two words", "; two_words would do"),
            ("mine!", "; mine_2 would do"),
            ("Fine", "is there twice"),
        ]:
            [line] = self.script("new.py", "fine", name, status=2).splitlines()
            self.assertIn(advice, line)
        after = {name: (self.root / name).read_bytes() for name in files_in(self.root)}
        self.assertEqual(after, before)

    def test_a_problem_can_be_made_by_hand(self):
        page = PAGE.read_text()
        command, line = re.search(r"`(cargo new [^`]*)`[^#]*`(#\[path[^`]*)`", page).groups()
        self.shell(f"{command}; cargo add --package suma io-util")
        self.write(self.root / "crates/suma/tests/fixtures.rs", line)
        self.write(self.root / "fixtures/suma/sample.in", "")
        self.write(self.root / "fixtures/suma/sample.out", "Hello, world!")
        self.assertIn("1 passed", self.shell("cargo test --package suma"))

    def test_a_command_like_ours_starts_as_the_page_says(self):
        self.shell(re.search(r"`(python3 scripts/new.py --like peones \w+)`", PAGE.read_text())[1])
        self.assertIn("torres.rs is written", self.script("bundle.py", "torres", status=0))
        # Its other tests need cases, but they must compile.
        output = self.shell("cargo test --package torres --test suite the_version_is_the_crates")
        self.assertIn("1 passed", output)

    def test_a_copy_of_peones_works_with_its_generator_at_the_top(self):
        crate, folder = self.root / "crates/torres", self.root / "fixtures/torres"
        for copy in (crate, folder):
            shutil.copytree(copy.with_name("peones"), copy)
            for path in filter(lambda path: path.is_file(), copy.rglob("*")):
                path.write_bytes(path.read_bytes().replace(b"peones", b"torres"))
        # Version 1 of a problem's folder has none of these parts, and the harness as its test.
        (folder / "tools/generate.py").rename(folder / "generate.py")
        self.shell(f"cd '{crate}'; rm -r short.rs statement tests/* '{folder}/tools'")
        harness = '#[path = "../../io-util/tests/shared/harness.rs"]\nmod harness;\n'
        self.write(crate / "tests/command.rs", harness)
        self.shell("cargo test --package torres --test command")
        self.assertIn("torres.rs is ready", self.script("bundle.py", "torres", status=0))
        self.assertIn("torres/sample", self.script("judge.py", "torres", status=0))
        self.script("stress.py", "torres", folder / "solutions/misses-interior.c", status=1)
