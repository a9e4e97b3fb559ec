"""A problem that is only a folder of cases, a model for its answers, and answers that may vary."""

import re
import shutil
from pathlib import Path

from classes import OWN_COLOUR, ClassTest
from helpers import ROOT

MEAN = "n, *numbers = map(int, open(0).read().split())\nmean = sum(numbers) / n\n"
# Any divisor but 1 and the number itself is right.
CHECKER = """#include <testlib.h>
int main(int count, char **paths) {
    int number = first(paths[1]), divisor = first(paths[2]);
    if (divisor == 0) return 3;
    if (divisor > 1 && divisor < number && number % divisor == 0 && first(paths[3]) > 1) return 0;
    fprintf(stderr, "%d does not do", divisor);
    return 1;
}"""
HEADER = """#include <cstdio>
int first(char *path) { int number = 0; fscanf(fopen(path, "r"), "%d", &number); return number; }"""


class AnyProblem(ClassTest):
    def without_rust(self):
        tools = self.folder / "bin"
        self.shell(f"mkdir {tools}; for t in cc as ld; do ln -s $(command -v $t) {tools}; done")
        self.environment["PATH"] = str(tools)

    def test_inputs_and_a_model_mark_a_class_with_no_rust(self):
        shutil.copytree(ROOT / "scripts/docs/promedio", self.folder / "mine")
        self.write("mine/clase/Student D/promedio.py", MEAN + "print(f'Promedio: {mean:.3f}')")
        self.write("mine/clase/Student D/otro.py", "print(1)")
        before = sorted(self.folder.glob("mine/**/*"))
        self.without_rust()
        flags = "--tests mine/casos --model mine/modelo.c --tolerance 0.01 --forgive 80 --out marks"
        output = self.script("grade.py", "promedio", "mine/clase", *flags.split(), status=0)
        self.assertEqual([row["mark"] for row in self.marks().values()], ["10", "5", "8", "8"])
        self.assertNotIn("cargo", output)
        self.assertTrue(self.letter("Student B").startswith("Student B: promedio\n"))
        self.assertEqual(sorted(self.folder.glob("mine/**/*")), before)

    def test_a_model_that_fails_or_disagrees_stops_the_script(self):
        model = self.write("model.py", MEAN + "print(mean)")
        arguments = ["judge.py", "mean", model, "--tests", "cases", "--model", model]
        self.write("cases/two.in", "2 1 2")
        self.script(*arguments, status=0)
        self.write("cases/two.out", "1.50")
        self.assertIn("disagrees with the answer to case two", self.script(*arguments, status=2))
        self.write("cases/none.in", "0")
        output = self.script(*arguments, "--tolerance", 0, status=2)
        self.assertIn(
            "failed on case none: exit status 1\n\nInput:\n    0\n\nIts message:\n", output
        )
        self.assertIn("\n    ZeroDivisionError: division by zero\n", output)

    def test_our_words_stay_out_of_another_problem_with_our_name(self):
        self.write("class/a.c", OWN_COLOUR)
        self.write("cases/1.in", "2\n1 1\n1 2\n")
        for answer, is_ours in [("3 1", True), ("4 4", False)]:
            self.write("cases/1.out", answer)
            self.script(
                "grade.py", "peones", "class", "--tests", "cases", "--out", "marks", status=0
            )
            for words in ("Stuck black", "likely mistake"):
                self.assertEqual(words in self.letter("a"), is_ours, self.letter("a"))

    def test_a_tolerance_is_absolute_or_relative(self):
        self.write("cases/1.in", "")
        self.write("cases/1.out", "x 0.3\n1000\n")
        outputs = {
            "x 0.4 1100": "AC",
            "x .2 9e2": "AC",
            "x 0.41 1000": "WA",
            "x 0.3 1101": "WA",
            "X 0.3 1000": "WA",
            "x nan 1000": "WA",
            "x 0.3 1_000": "WA",
            "x 0.3 1e9999": "WA",
            "x 0.3": "WA",
            "x 0.3 1000 0": "WA",
        }
        for number, output in enumerate(outputs):
            self.write(f"class/{number}.py", f"print({output!r})")
        verdicts = self.verdicts("any", "class", "--tests", "cases", "--tolerance", 0.1)
        self.assertEqual(list(verdicts.values()), list(outputs.values()))
        for error in ("1", "1e6"):
            refusal = self.script("judge.py", "any", "class", "--tolerance", error, status=2)
            self.assertIn("use --within", refusal)

    def test_a_checker_decides_and_its_own_failure_is_no_verdict(self):
        self.write("check/testlib.h", HEADER)
        self.write("cases/1.in", "6")
        self.write("cases/1.out", "2")
        self.write("class/three.py", "print(3)")
        self.write("class/four.py", "print(4)")
        flags = ["class", "--tests", "cases", "--checker", self.write("check/c.cpp", CHECKER)]
        self.script("grade.py", "divisor", *flags, "--out", "marks", status=0)
        self.assertEqual([row["mark"] for row in self.marks().values()], ["0", "10"])
        self.assertIn("the checker said: 4 does not do", self.letter("four"))
        self.write("class/zero.py", "print(0)")
        output = self.script("judge.py", "divisor", *flags, status=2)
        self.assertIn("the checker failed on case 1: exit status 3", output)
        flags[-1] = self.write("crashes.py", "1 / 0")
        output = self.script("judge.py", "divisor", *flags, status=2)
        self.assertRegex(output, r"(?s)the checker failed.*\nInput:\n    6\n.*\n    ZeroDivision")

    def test_a_crate_may_have_a_tolerance_a_checker_and_a_model(self):
        self.use_a_copy()
        main = 'fn main() { println!("{}", 1.0 / 3.0); }'
        self.write(self.root / "crates/third/Cargo.toml", '[package]\nname = "third"\n')
        self.write(self.root / "crates/third/src/main.rs", main)
        folder = self.root / "fixtures/third"
        self.write(folder / "sample.in", "")
        self.write(folder / "sample.out", "0.333\n")
        for script in ("bundle.py", "judge.py"):
            self.script(script, "third", status=1)
            self.script(script, "third", "--tolerance", 0.001, status=0)

        self.write(folder / "tools/generate.py", "def inputs(chance, format):\n    yield '1 2'")
        model = self.write("model.py", "print(0.5)")
        output = self.script("stress.py", "third", "--model", model, status=1)
        saved = Path(self.folder, re.search(r"Saved as (.*)\.in,", output)[1] + ".out")
        self.assertEqual(saved.read_text(), "0.5\n")
        self.assertIn("The model's answer:\n    0.5", output)
        # With no mutants and no known-wrong solutions, more runs of the model could find nothing.
        self.write(
            folder / "tools/generate.py", "def inputs(*_):\n    yield from map(str, range(50))"
        )
        counting = self.write(
            "counting.py", f"print(0.5); open('{self.folder}/runs', 'a').write('x')"
        )
        self.script("stress.py", "third", "--model", counting, status=1)
        self.assertEqual((self.folder / "runs").read_text(), "x")
        self.script("stress.py", "third", "--model", model, "--tolerance", 0.2, status=0)

        self.write(
            folder / "tools/checker.py", "import sys\nexit('.3' not in open(sys.argv[2]).read())"
        )
        self.script("bundle.py", "third", status=0)
        [line] = self.script("package.py", "third", status=1).splitlines()
        self.assertIn("it has a checker", line)

    def test_stress_needs_no_rust(self):
        self.without_rust()
        wrong = ROOT / "fixtures/peones/solutions/misses-interior.c"
        self.assertIn("WA after", self.script("stress.py", "peones", wrong, status=1))

    def test_a_run_says_which_folders_it_left_out(self):
        self.use_a_copy()
        right = self.root / "fixtures/caballo/solutions/right.c"
        self.write(self.root / "fixtures/caballo/more/a.in", "5 1\n1 1\n1 1\n")
        for arguments in (
            ["judge.py", "caballo", right],
            ["package.py", "caballo", "--for", "dmoj"],
        ):
            left_out = re.findall("left out.*", self.script(*arguments, status=0))
            self.assertEqual(len(left_out), 1)
            self.assertIn("1 case in fixtures/caballo/more", left_out[0])

    def test_the_readme_takes_one_problem_out(self):
        self.use_a_copy()
        section = (ROOT / "README.md").read_text().split("## One problem alone")[1]
        self.shell(section.split("```")[1].removeprefix("sh"))
        run = "cd ../peones; cargo run -q --release -- fixtures/peones/sample.in"
        self.assertEqual(self.shell(run), "3 4\n")
