"""stress.py, and the generators that it draws on."""

import itertools
import re
import subprocess
from pathlib import Path
from random import Random

from helpers import ROOT, ScriptTest
from support import generators
from support.problem import fixtures
from support.run import cargo


def solution(problem, name):
    return ROOT / "fixtures" / problem / "solutions" / name


class Stress(ScriptTest):
    def find(self, problem, name, *flags):
        """The report, and the input that it saved."""
        output = self.script("stress.py", problem, solution(problem, name), *flags, status=1)
        return output, Path(re.search(r"Saved as (.*\.in),", output)[1])

    def test_a_limit_on_the_kings_walk_is_found_and_shrunk(self):
        output, saved = self.find("caballo", "king-walks-at-most-2.c", "--seconds", 60)
        self.assertLessEqual(int(saved.read_text().split()[1]), 3)
        self.assertRegex(output, r"(?s)likely mistake:.*Input:.*Our answer:.*Your answer:.*Meet on")
        subprocess.run(
            ["cc", solution("caballo", "right.c"), "-o", self.folder / "right"], check=True
        )
        answer = subprocess.check_output(self.folder / "right", input=saved.read_bytes())
        self.assertEqual(saved.with_suffix(".out").read_bytes(), answer)

    def test_inputs_shrink_to_the_least_that_fails(self):
        self.use_a_copy()
        # They serve only to name a mistake, which takes longer than the shrinking.
        for mutants in self.root.glob("fixtures/*/tools/mutants.*"):
            mutants.unlink()
        _, saved = self.find("casilla", "answers-the-closing-pair.rs")
        self.assertEqual(saved.read_text(), "0 0\n")
        _, saved = self.find("peones", "misses-interior.c")
        side, *cells = saved.read_text().split()
        self.assertEqual((side, cells.count("0")), ("3", 7))
        _, saved = self.find("caballo", "needs-a-knight.c", "--format", "usaco")
        self.assertEqual(saved.read_text(), "1 1\nA 1\n")

    def test_a_right_solution_passes(self):
        for problem in ["casilla", "peones", "caballo"]:
            for format in fixtures.formats(problem):
                arguments = [problem, solution(problem, "right.c"), "--format", format]
                output = self.script("stress.py", *arguments, "--seconds", 1, status=0)
                self.assertRegex(output, r"No difference after [1-9][\d,]* input")

    def test_generated_and_shrunk_inputs_pass_check(self):
        for problem in ["casilla", "peones", "caballo"]:
            generator, binary = generators.load(problem), cargo.build(problem)
            for text in itertools.islice(generator.inputs(Random(1), "statement"), 0, 600, 7):
                smaller = itertools.islice(generator.smaller(text, "statement"), 0, 60, 9)
                for given in [text, *smaller]:
                    self.assertIn(
                        ": valid",
                        subprocess.check_output([binary, "--check"], input=given, text=True),
                    )

    def test_the_generators_reach_the_limits_that_check_names(self):
        for problem, probes in {"peones": ["0\n"], "caballo": ["0 1\n", "8 0\n"]}.items():
            texts = itertools.islice(generators.load(problem).inputs(Random(1), "statement"), 1000)
            sizes = [list(map(int, text.split("\n")[0].split())) for text in texts]
            for probe, found in zip(probes, zip(*sizes, strict=True), strict=True):
                command = [cargo.build(problem), "--check"]
                refusal = subprocess.run(command, input=probe, text=True, capture_output=True)
                self.assertIn(f"from {min(found)} to {max(found)},", refusal.stderr)

    def test_the_shrinker_tries_the_smallest_board(self):
        for problem, text, smallest in [
            ("caballo", "20 1\n1 1\n20 20\n", "5"),
            ("peones", "2\n1 2\n2 1\n", "1"),
        ]:
            steps = generators.load(problem).smaller(text, "statement")
            self.assertIn(smallest, [step.split()[0] for step in steps])

    def test_no_input_is_no_success(self):
        right = solution("casilla", "right.c")
        output = self.script("stress.py", "casilla", right, "--seconds", 1e-9, status=0)
        self.assertIn("after 1 input ", output)
        self.use_a_copy()
        self.edit("fixtures/casilla/tools/generate.py", "itertools.count(1)", "[]")
        self.assertIn("gave no input", self.script("stress.py", "casilla", right, status=2))
