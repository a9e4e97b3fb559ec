"""The fixtures accept each right solution, and reject each wrong one and each mutant."""

from pathlib import Path

from helpers import ROOT, ScriptTest
from support.problem import fixtures, known_solutions, mutants
from support.run import compilers

CAMELOT = ROOT / "fixtures/caballo/solutions"


class Mistakes(ScriptTest):
    def test_every_solution_gets_the_verdict_that_it_states(self):
        folders = list(ROOT.glob("fixtures/*/solutions"))
        self.assertGreaterEqual(len(folders), 3)
        for folder in folders:
            problem = folder.parent.name
            for format in fixtures.formats(problem):
                with self.subTest(problem=problem, format=format):
                    expected = {
                        known.path.name: known.verdict(format)
                        for known in known_solutions.of_problem(problem)
                    }
                    status = int(set(expected.values()) != {"AC"})
                    found = self.verdicts(problem, folder, "--format", format, status=status)
                    self.assertEqual(found, expected)

    def test_a_mistake_and_a_verdict_are_read_in_any_language(self):
        for name, text, mistake, verdicts in [
            (
                "a.c",
                "/* Wrong: it drops\n * one. More. */\n// Verdict: RE",
                "it drops one",
                "RE RE",
            ),
            ("a.rs", "//! Loops.\n//! Verdict: TLE, ioi: AC\nfn main() {}", "Loops", "TLE AC"),
            ("a.py", "#!/usr/bin/python3\n# Stops early.\nexit()", "Stops early", "WA WA"),
            ("a.py", '"""Wrong in one format: swaps them."""', "swaps them", "WA WA"),
            ("off-by-one.c", "#include <stdio.h>", "off by one", "WA WA"),
            ("right.cpp", "// Right.", "Right", "AC AC"),
        ]:
            sample = known_solutions.KnownSolution(Path(name), text)
            self.assertEqual(sample.mistake, mistake)
            self.assertEqual([sample.verdict("statement"), sample.verdict("ioi")], verdicts.split())

    def test_each_format_defeats_every_mutant_that_it_can(self):
        self.assertIn("caballo, usaco: ", self.script("mutants.py", status=0))

    def test_every_mutant_has_a_sentence(self):
        for source in map(mutants.source_of, ["casilla", "peones", "caballo"]):
            program = compilers.build_trusted(source, self.folder)
            _, *wrong = mutants.ask(program, (source.parents[1] / "sample.in").read_bytes())
            self.assertGreater(len(wrong), 30)
            for mutant in wrong:
                self.assertGreater(len(mutant.english.split()), 2, mutant.name)

    def test_a_mutant_that_passes_is_named_and_then_defeated(self):
        self.use_a_copy()
        for case in self.root.glob("fixtures/peones/*.in"):
            if case.stem != "sample":
                case.unlink()
        self.assertIn("black_holds_99_rows passes", self.script("mutants.py", "peones", status=1))
        self.script("mutants.py", "peones", "--search", 200, status=0)
        self.script("judge.py", "peones", ROOT / "fixtures/peones/solutions/right.c", status=0)

    def test_no_limit_on_the_kings_walk_up_to_16_passes(self):
        include = f'#include "{CAMELOT}/king-walks-at-most-2.c"'
        for radius in [*range(17), 30]:
            self.write(f"class/{radius}.c", f"#define RADIUS {radius}\n{include}\n")
        expected = {f"{radius}.c": "WA" for radius in range(17)} | {"30.c": "AC"}
        for format in ("statement", "usaco"):
            self.assertEqual(self.verdicts("caballo", "class", "--format", format), expected)
