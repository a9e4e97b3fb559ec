"""Runs the program that is being diagnosed, at most once on each input."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.diagnosis.suspects import Values
from support.judging import form
from support.judging.fixed_text import MOST_SEARCHED, FixedText
from support.judging.records import Record, attempts, shortened
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import Executable

# Hundreds of runs that each take longer than this would hold a whole class up.
SLOW_SECONDS = 0.5


class TooSlow(Exception):
    """The program is spared any more runs."""


@dataclass(frozen=True)
class Observation:
    attempt: Record
    # Without its prompts and labels.
    values: Values
    # A case that is lost only to form is not wrong.
    is_wrong: bool


class Observer:
    def __init__(
        self, program: Executable, sources: Sequence[Path], cases: Sequence[Case], rules: Rules
    ) -> None:
        self._program = program
        self._rules = rules
        first_attempts = [self._run(case) for case in cases]
        self._fixed_text = FixedText(sources, cases, first_attempts)
        self.on_the_cases = [self._observe(attempt) for attempt in first_attempts]
        self._seen = {seen.attempt.case.given: seen for seen in self.on_the_cases}
        self._is_slow = min(attempt.run.clock_seconds for attempt in first_attempts) > SLOW_SECONDS

    def see(self, case: Case) -> Observation:
        given = case.given
        if given not in self._seen:
            if self._is_slow:
                raise TooSlow
            self._seen[given] = self._observe(self._run(case))
        return self._seen[given]

    def _run(self, case: Case) -> Record:
        [attempt] = attempts(self._program, [case], self._rules)
        if attempt.run.broke_a_limit:
            self._is_slow = True
            raise TooSlow
        return shortened(attempt, MOST_SEARCHED + 1)

    def _observe(self, attempt: Record) -> Observation:
        values = self._fixed_text.values_in(attempt.run.output) if attempt.has_ended else None
        if attempt.verdict == Verdict.AC:
            return Observation(attempt, values, is_wrong=False)
        is_right = form.has_right_values(attempt, self._fixed_text, self._rules)
        return Observation(attempt, values, is_wrong=not is_right)
