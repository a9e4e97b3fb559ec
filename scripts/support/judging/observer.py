"""Owns a built program, and keeps one assessment of what it does on each input."""

import hashlib
import re
from collections.abc import Sequence
from pathlib import Path

from support.judging import other_words
from support.judging.assessing import assess
from support.judging.assessment import Assessment
from support.judging.comparison import Comparison
from support.judging.records import Record
from support.judging.rules import Rules
from support.judging.runner import Attempt, Runner
from support.judging.tries import OTHER_INPUTS
from support.judging.values.answer_text import AnswerText
from support.judging.values.program_text import ProgramText
from support.judging.values.tokens import MOST_SEARCHED
from support.problem.cases import Case
from support.run.compilers import Executable
from support.run.languages.source_text import code_of
from support.run.process import Run

# Hundreds of runs that each take more CPU time than this would delay a whole class.
SLOW_SECONDS = 0.5
LONG_SLEEP_SECONDS = 1.0
SLEEPS = re.compile(r"sleep(_for)?\s*\(")


class Observer:
    """A program with its results on the cases. `observe` makes one, and `see` runs other inputs."""

    def __init__(
        self,
        runner: Runner,
        sources: Sequence[Path],
        own_text: ProgramText,
        assessments: Sequence[Assessment],
    ) -> None:
        self.program = runner.program
        self.rules = runner.rules
        # All the sources and headers that the program's author has sent.
        self.sources = sources
        self.answers = own_text.answers
        # One for each case, in their order. A case that was not run has no assessment.
        self.assessments = assessments
        self._runner = runner
        self._own_text = own_text
        self._seen = {_digest(each.case): each for each in assessments}
        runs = [each.record.run for each in assessments]
        # Whether the program has broken a limit, or is slow on every case.
        self.is_slow = any(run.broke_a_limit for run in runs) or _is_always_slow(runs, sources)

    @property
    def answers_something(self) -> bool:
        """Whether the program is right on a case whose answer is not empty."""
        return any(each.case.answer.strip() for each in self.assessments if not each.is_wrong)

    def see(self, case: Case) -> Assessment:
        """The assessment of the program on the case. The program is run only on a new input."""
        digest = _digest(case)
        if digest not in self._seen:
            attempts = self._runner.run_fresh(case)
            best, _ = _best_of(attempts, self._own_text, self.rules.comparison)
            self.is_slow |= best.record.run.broke_a_limit
            self._seen[digest] = best
        return self._seen[digest]


def observe(
    program: Executable,
    sources: Sequence[Path],
    cases: Sequence[Case],
    *,
    answers: AnswerText,
    rules: Rules,
    found: Sequence[Record] = (),
) -> Observer:
    """Runs the program on the cases.

    `found` are the failures that `stress.py` has found already. It gives a program no help, such as
    an extra Enter. So if there are such failures, the runs on the cases get no help either.
    """
    others = [other for other in OTHER_INPUTS if not (found and other.loss)]
    runner = Runner(program, rules, others)
    by_case = [[Attempt(record)] for record in found] + runner.run_cases(cases)
    own_text = ProgramText(sources, answers, _complete_outputs(by_case))
    best = [_best_of(attempts, own_text, rules.comparison) for attempts in by_case]
    assessments: Sequence[Assessment] = [assessment for assessment, _ in best]
    if not rules.comparison.checker:
        assessments = other_words.with_doubts(assessments, [record for _, record in best], answers)
    return Observer(runner, sources, own_text, assessments)


def _best_of(
    attempts: Sequence[Attempt], text: ProgramText, comparison: Comparison
) -> tuple[Assessment, Record]:
    """The best assessment, and its record with the output."""
    pairs = [(assess(record, text, comparison, help), record) for record, help in attempts]
    return max(pairs, key=lambda pair: (pair[0].outcome, not pair[1].run.broke_a_limit))


def _is_always_slow(runs: Sequence[Run], sources: Sequence[Path]) -> bool:
    """Whether each run takes much CPU time, or takes long by the clock and the source calls sleep.

    The clock alone shows nothing, because any run is long on a busy machine.
    """
    takes_long = all(run.clock_seconds >= LONG_SLEEP_SECONDS for run in runs)
    if takes_long and any(SLEEPS.search(code_of(source)) for source in sources):
        return True
    return all(run.seconds >= SLOW_SECONDS for run in runs)


def _complete_outputs(by_case: Sequence[Sequence[Attempt]]) -> list[bytes]:
    """The outputs that most likely hold all of the program's prompts and labels.

    They are from the runs that ended by themselves, on a case whose answer is not empty.
    """
    records = [attempt.record for attempts in by_case for attempt in attempts]
    ended = [record.run for record in records if record.has_ended and record.case.answer.strip()]
    ended = [run for run in ended if len(run.output) <= MOST_SEARCHED]
    succeeded = [run for run in ended if run.status == 0]
    return [run.output for run in succeeded or ended]


def _digest(case: Case) -> bytes:
    """A hash of the case's input. The input itself may be too large to keep."""
    return hashlib.sha256(case.given).digest()
