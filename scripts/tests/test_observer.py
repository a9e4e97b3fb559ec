"""One assessment for each input, and nothing in it that the program did not do."""

import sys
import time
from unittest import mock

from helpers import ScriptTest
from support.diagnosis.failure_text import faults_of_form
from support.diagnosis.known_mistakes import KnownMistakes, Suspect
from support.diagnosis.likely_mistakes import mistakes_of
from support.judging.assessment import Loss, Outcome
from support.judging.observer import observe
from support.judging.rules import Rules, Verdict
from support.judging.values.answer_text import AnswerText
from support.problem.cases import Case
from support.run import process
from support.run.compilers import Executable
from support.run.process import Limits
from support.sentences.english import Sentence

CASES = [Case(str(number), b"%d\n" % number, b"%d\n" % (2 * number)) for number in range(1, 6)]
FRESH = Case("", b"9\n", b"18\n")
LIMIT = 0.3
START = "import os, sys, time\nopen({log!r}, 'a').write('.')\nn = int(input())\n"
RIGHT = "print(2 * n, flush=True)\n"
WAITS = "while sys.stdin.read(1) != '\\n': pass\n"
LOOPS = "while True: pass\n"
AC, WA, RE, TLE, SKIP = Verdict.AC, Verdict.WA, Verdict.RE, Verdict.TLE, Verdict.SKIP


class Observing(ScriptTest):
    def observe(self, body, seconds=LIMIT):
        self.log = self.write("log", "")
        source = self.write("a.py", START.format(log=str(self.log)) + body)
        program = Executable([sys.executable, "-S", str(source)], scratch=self.folder)
        return observe(
            program, [source], CASES, answers=AnswerText(CASES), rules=Rules("a", Limits(seconds))
        )

    def runs(self):
        return len(self.log.read_text())

    def test_each_kind_of_program_gets_its_assessments_in_so_many_runs(self):
        waiting = [TLE, TLE, TLE, SKIP, SKIP]
        # With Enter it ends, but only after most of its time.
        scrapes_in = WAITS + f"while time.process_time() < {0.7 * LIMIT}: pass\n" + RIGHT
        for body, verdicts, loss, runs in [
            (RIGHT, [AC] * 5, None, 5),
            ("print(n)", [WA] * 5, None, 5),
            ("print('Doble:', 2 * n)", [WA] * 5, Loss.TEXT, 5),
            (RIGHT + "sys.exit(3)", [RE] * 5, Loss.EXIT_STATUS, 5),
            (RIGHT + "os.abort()", [RE] * 5, None, 5),
            (RIGHT + "input()", [RE] * 5, Loss.WAITING, 5),
            (RIGHT + WAITS, waiting, Loss.WAITING, 8),
            ("print(n)\n" + WAITS, waiting, None, 8),
            (RIGHT + LOOPS, [TLE] * 3, None, 6),
            (scrapes_in, [TLE] * 3, None, 6),
            (RIGHT + "while n != 2: pass", [TLE, AC, TLE, TLE, TLE], None, 8),
        ]:
            with self.subTest(body):
                assessments = self.observe(body).assessments
                self.assertEqual([each.strict_verdict for each in assessments], verdicts)
                self.assertEqual(
                    {None if each.is_wrong else each.loss for each in assessments}, {loss}
                )
                self.assertEqual(self.runs(), runs)

    def test_an_endless_loop_costs_a_program_that_waits_no_other_case(self):
        for loops_on in [{1}, {3}, {1, 2, 4}, {2, 3, 4}]:
            assessments = self.observe(f"while n in {loops_on}: pass\n" + RIGHT + WAITS).assessments
            wrong = [number in loops_on for number in range(1, 6)]
            self.assertEqual([each.is_wrong for each in assessments], wrong)

    def test_a_program_that_waits_is_quoted_on_each_input_as_it_answered(self):
        observer = self.observe("print(n if n > 4 else 2 * n)\n" + WAITS)
        assessments = [*observer.assessments, observer.see(FRESH)]
        self.assertEqual([each.case for each in assessments], [*CASES, FRESH])
        self.assertEqual([int(each.values[0]) for each in assessments], [2, 4, 6, 8, 5, 9])
        self.assertEqual([each.is_wrong for each in assessments], [False] * 4 + [True] * 2)
        self.assertFalse(observer.is_slow)

    def test_no_run_finds_the_files_of_another(self):
        checks = "assert os.listdir() == ['a.in'] and os.listdir('..') == ['run']\n"
        for leaves in ["", "open('a.out', 'w')", "os.makedirs('../b/c')", "os.remove('a.in')"]:
            observer = self.observe(checks + RIGHT + leaves)
            self.assertTrue(
                all(each.outcome == Outcome.ACCEPTED for each in observer.assessments), leaves
            )

    def test_a_wrong_program_is_told_of_its_form_only_if_that_is_sure(self):
        for body, wanted in [
            ("print(n)", []),
            ("print('Doble:', n)", []),
            ("print(n)\nsys.exit(n - 1)", []),
            ("print(n)\nsys.exit(3)", [Sentence.ALSO_STATUS]),
            ("print(n)\n1 / 0", []),
            ("print(n)\n" + WAITS, [Sentence.ALSO_WAITING]),
        ]:
            assessments = self.observe(body).assessments
            self.assertEqual(faults_of_form(assessments, already_said=[]), wanted, body)
            self.assertEqual(faults_of_form(assessments, already_said=list(Loss)), [])

    def test_what_is_written_on_stderr_while_we_measure_is_kept(self):
        dots = "import os, time\nfor _ in range(40): os.write(2, b'.'); time.sleep(0.005)"
        size_of = process._size

        def size_some_time_ago(stream):
            size = size_of(stream)
            time.sleep(0.02)
            return size

        with mock.patch.object(process, "_size", size_some_time_ago):
            self.assertEqual(process.run([sys.executable, "-c", dots], b"").stderr, b"." * 40)
            long = "import os\nos.write(2, b'-' * 9**7)\n" + dots
            run = process.run([sys.executable, "-c", long], b"")
            self.assertEqual(run.stderr_end[-41:], b"-" + b"." * 40)

    def test_a_program_that_floods_while_it_waits_gets_enter_too(self):
        body = RIGHT + "while sys.stdin.read(1) != '\\n': print('?' * 9**6)"
        assessments = self.observe(body, seconds=5).assessments
        self.assertEqual(
            {(each.strict_verdict, each.loss) for each in assessments}, {(WA, Loss.WAITING)}
        )

    def test_a_mistake_is_named_only_if_it_shows_on_three_inputs(self):
        probes = [Case("", b"%d\n" % number, b"%d\n" % (2 * number)) for number in (6, 7, 8)]
        for wrong_on, names in [({5, 6}, []), ({5, 6, 7}, ["gives 0"])]:
            observer = self.observe(f"print(0 if n in {wrong_on} else 2 * n)")
            answers = {
                case: ["0" if int(case.given) in wrong_on else str(int(case.answer))]
                for case in [*CASES, *probes]
            }
            known = KnownMistakes("a", "", probes=probes, mutants=[Suspect("gives 0", answers)])
            found = mistakes_of(observer, known, must_be_whole=True)
            self.assertEqual([mistake.name for mistake in found], names)

    def test_an_input_is_run_once(self):
        observer = self.observe(RIGHT)
        for case in [FRESH, FRESH, CASES[0], Case("", CASES[1].given, CASES[1].answer)]:
            self.assertEqual(observer.see(case).outcome, Outcome.ACCEPTED)
        self.assertEqual(self.runs(), 6)

    def test_a_program_that_breaks_a_limit_is_slow(self):
        observer = self.observe(RIGHT + "while n == 9: pass")
        self.assertFalse(observer.is_slow)
        observer.see(FRESH)
        self.assertTrue(observer.is_slow)

    def test_a_program_is_slow_by_its_cpu_time_unless_it_sleeps_for_long(self):
        for body, seconds, clock_seconds, wanted in [
            ("", 0.6, 0.6, True),
            ("", 0.1, 9.0, False),
            ("time.sleep(0.1)", 0.1, 0.6, False),
            ("time.sleep(1)", 0.1, 1.1, True),
        ]:
            run = process.Run(0, b"", b"", seconds, clock_seconds)
            with mock.patch.object(process, "run", return_value=run):
                self.assertEqual(self.observe(body).is_slow, wanted, (body, seconds))

    def test_printing_nothing_answers_nothing_even_where_that_is_right(self):
        source = self.write("a.py", "exit(1)")
        cases = [Case("empty", b"", b""), *CASES]
        observer = observe(
            Executable([sys.executable, str(source)]),
            [],
            cases,
            answers=AnswerText(cases),
            rules=Rules("a", Limits(5)),
        )
        self.assertFalse(observer.answers_something)
