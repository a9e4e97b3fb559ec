"""Runs a student's program on a case and, if that fails, on other forms of the case's input."""

from collections.abc import Sequence
from typing import NamedTuple

from support.judging.assessment import Help, strict_verdict_on
from support.judging.records import InputForm, Record, as_it_is, run_on
from support.judging.rules import Rules, Verdict
from support.judging.tries import ENTER, OtherInput
from support.judging.values.tokens import MOST_SEARCHED
from support.problem.cases import Case
from support.run.compilers import Executable

# A program that times out on this many first cases is not run on the rest, unless Enter ends it.
# Likewise, we stop trying a form of the input after this many tries that do not end.
HOPELESS = 3


class Attempt(NamedTuple):
    record: Record
    help: Help | None = None

    @property
    def strict_verdict(self) -> Verdict:
        return strict_verdict_on(self.record, self.help)


class Runner:
    def __init__(self, program: Executable, rules: Rules, others: Sequence[OtherInput]) -> None:
        self.program = program
        self.rules = rules
        self._others = others
        self._tries = dict.fromkeys(others, 0)
        # The other forms of the input on which the program has ended, at least once.
        self._have_helped: set[OtherInput] = set()

    def run_cases(self, cases: Sequence[Case]) -> list[list[Attempt]]:
        """The attempts on each case. The list stops early if the program never ends."""
        first, rest = [self._attempts_on(case) for case in cases[:HOPELESS]], cases[HOPELESS:]
        if not all(each.strict_verdict == Verdict.TLE for attempts in first for each in attempts):
            return first + [self._attempts_on(case) for case in rest]
        if ENTER in self._have_helped:
            return first + [[self._attempt_with(ENTER, case, Verdict.SKIP)] for case in rest]
        return first

    def run_fresh(self, case: Case) -> list[Attempt]:
        """The attempts on a generated input, which is none of the problem's cases."""
        # A program that has waited for a key would most likely wait here too.
        if ENTER in self._have_helped:
            return [self._attempt_with(ENTER, case, Verdict.SKIP)]
        return self._attempts_on(case)

    def _attempts_on(self, case: Case) -> list[Attempt]:
        plain = self._run(case, as_it_is)
        attempts = [Attempt(plain)]
        for other in self._others:
            if any(each.strict_verdict == Verdict.AC for each in attempts):
                break
            is_given_up = self._tries[other] >= HOPELESS and other not in self._have_helped
            if is_given_up or not (other.may_help(plain) and other.input_of(case)):
                continue
            self._tries[other] += 1
            attempt = self._attempt_with(other, case, plain.verdict)
            run = attempt.record.run
            # A program that is only slow may finish just in time on a second try.
            is_only_slow = plain.run.timed_out and run.seconds > self.rules.limits.seconds / 2
            if not (run.broke_a_limit or is_only_slow):
                self._have_helped.add(other)
                attempts.append(attempt)
        return attempts

    def _attempt_with(self, other: OtherInput, case: Case, verdict_without: Verdict) -> Attempt:
        help = Help(other.loss, verdict_without) if other.loss else None
        return Attempt(self._run(case, other.input_of), help)

    def _run(self, case: Case, form: InputForm) -> Record:
        # We keep one byte more than we search, so that a longer output can be told by its length.
        return run_on(self.program, case, self.rules, form).shortened(MOST_SEARCHED + 1)
