"""judge.py on our own programs."""

import shutil
import unittest
from decimal import Decimal
from fractions import Fraction
from random import Random
from urllib.parse import unquote_to_bytes

from helpers import ROOT, ScriptTest
from support.judging import own_program
from support.judging.comparison import Comparison
from support.problem.cases import Case
from support.run.process import Run
from support.sentences.message import write_lines


class OurPrograms(ScriptTest):
    def test_every_fixture_passes(self):
        cases = len(list(self.root.glob("fixtures/**/*.in")))
        self.assertIn(f"\n{cases} passed, 0 failed\n", self.script("judge.py", status=0))

    def test_a_wrong_program_fails_by_name_with_its_white_space_shown(self):
        self.use_a_copy()
        self.edit("crates/peones/src/lib.rs", '"{} {}"', '"{} {} "')
        output = self.script("judge.py", "peones", status=1)
        self.assertIn("failed: peones/graded-01\n", output)
        self.assertRegex(output, r"expected 3·2\\n\n +found 3·2·\\n")

    def test_an_answer_is_compared_as_cargo_test_compares_it(self):
        _, *rows = (ROOT / "crates/io-util/tests/comparison.txt").read_text().splitlines()
        self.assertGreater(len(rows), 20)
        for row in rows:
            answer, output, verdict = map(unquote_to_bytes, row.split("|"))
            file, run = self.write("a.out", answer), Run(0, output, b"")
            as_on_a_judge, exact = Case("a", b"", file), Case("a", b"", file, stderr=b"")
            self.assertEqual(
                b"WA" if own_program.fault(as_on_a_judge, run) else b"AC", verdict, row
            )
            self.assertEqual(not own_program.fault(exact, run), answer == output, row)

    def test_a_wrong_refusal_fails(self):
        self.use_a_copy()
        self.edit("fixtures/casilla/invalid/row-9.err", "2:1", "2:2")
        self.assertIn(
            "failed: casilla/invalid/row-9\n", self.script("judge.py", "casilla", status=1)
        )

    def test_no_fixtures_is_no_success(self):
        self.use_a_copy()
        shutil.rmtree(self.root / "fixtures/peones")
        self.assertIn("no fixtures", self.script("judge.py", "peones", status=2))

    def test_a_mistake_gets_one_line(self):
        for arguments, reason in [
            (["torre"], "unknown problem 'torre'"),
            (["casilla", "torre"], "torre: no such problem"),
            (["casilla", ".", "--format", "usaco"], "casilla has no format 'usaco'"),
            (["casilla", "."], "or a folder of them"),
        ]:
            [line] = self.script("judge.py", *arguments, status=2).splitlines()
            self.assertIn(reason, line)

    def test_a_compiler_gets_an_ordinary_stack(self):
        self.use_a_copy()
        compiler = self.write("cc", f'#!/bin/sh\nulimit -s >{self.folder}/stack\nexec cc "$@"')
        compiler.chmod(0o755)
        judge = "python3 scripts/judge.py casilla"
        self.shell(f"ulimit -Ss 4096; CC={compiler} {judge} fixtures/casilla/solutions/right.c")
        self.assertEqual((self.folder / "stack").read_text(), "4096\n")
        self.shell(f"ulimit -v 3500000; {judge} crates/casilla/short.rs")
        self.shell("ulimit -v 3500000; python3 scripts/bundle.py casilla")

    def test_a_flood_is_told_the_limit_that_applied(self):
        flood = self.write("flood.py", "while True: print('x' * 1_000_000)")
        self.write("cases/1.in", "")
        for answer_mib, limit_mib in [(1, 32), (20, 40)]:
            self.write("cases/1.out", "x" * ((answer_mib << 20) - 1) + "\n")
            output = self.script("judge.py", "any", flood, "--tests", "cases", status=1)
            self.assertIn(f"wrote more than {limit_mib} MiB", output)

    def test_a_missing_cargo_gets_one_line(self):
        self.environment["PATH"] = str(self.folder)
        [line] = self.script("judge.py", status=2).splitlines()
        self.assertIn("cannot find cargo", line)


class LongOutputs(unittest.TestCase):
    """They are compared in pieces, and their numbers as floats first."""

    def test_a_difference_has_its_number_wherever_it_is(self):
        lines = [b"%d" % number for number in range(1, 100_001)]
        case = Case("a", b"", b"\n".join(lines))
        for comparison, unit in [(Comparison(), "line"), (Comparison(by_tokens=True), "word")]:
            self.assertEqual(comparison.faults(case, b" \r\n".join(lines)), [])
            for number, output in [
                (4096, [*lines[:4095], b"x", *lines[4096:]]),
                (4097, [*lines[:4096], b"x", *lines[4097:]]),
                (100_000, lines[:-1]),
                (100_001, [*lines, b"x"]),
            ]:
                faults = comparison.faults(case, b"\r\n".join(output))
                self.assertEqual(len(faults), 1)
                self.assertRegex(write_lines(faults), f"^{unit} {number}:")

    def test_a_close_call_is_decided_as_exact_fractions_decide_it(self):
        chance = Random(1)
        for _ in range(3000):
            error = Decimal(1).scaleb(-chance.randint(1, 17))
            right = Decimal(chance.randint(-999, 999)).scaleb(chance.randint(-6, 6))
            for comparison, allowed in [
                (Comparison(within=error), error),
                (Comparison(tolerance=error), error * max(1, abs(right))),
            ]:
                printed = right + allowed * chance.choice([-1, 1]) * Decimal(
                    chance.choice(["0.999", "1", "1.001"])
                )
                is_near = abs(Fraction(printed) - Fraction(right)) <= Fraction(allowed)
                faults = comparison.faults(
                    Case("a", b"", str(right).encode()), str(printed).encode()
                )
                self.assertEqual(not faults, is_near, (comparison, right, printed))
