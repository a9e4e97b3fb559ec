"""Runs one program on every case, and finds what each is worth."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.judging import form
from support.judging.fixed_text import MOST_SEARCHED, FixedText
from support.judging.form import Loss
from support.judging.records import Record, attempts, shortened
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import Executable

# A program that times out on this many first cases is run no further.
HOPELESS = 3


@dataclass(frozen=True)
class Trial:
    attempts: list[Record]
    # The names of the cases that are lost only to form, and what to.
    losses: dict[str, Loss]
    # The cases that it gets right, but perhaps for their form.
    right_cases: list[Case]

    @property
    def is_flawless(self) -> bool:
        return all(attempt.verdict == Verdict.AC for attempt in self.attempts)

    @property
    def answers_something(self) -> bool:
        """Even a program that does nothing is right where the answer is to print nothing."""
        return any(case.answer.strip() for case in self.right_cases)


def run(program: Executable, sources: Sequence[Path], cases: Sequence[Case], rules: Rules) -> Trial:
    tried: list[Record] = []
    for attempt in attempts(program, cases, rules):
        tried.append(shortened(attempt, MOST_SEARCHED + 1))
        if len(tried) == HOPELESS and all(each.verdict == Verdict.TLE for each in tried):
            break

    stopped = [each.case for each in tried if each.run.timed_out or each.run.flooded]
    not_run = cases[len(tried) :]
    with_enter = form.with_enter_keys(program, [*stopped, *not_run], rules)
    # Those that were not run would wait as the others did.
    tried += [replace(tried[-1], case=case) for case in not_run if case.name in with_enter]

    finished = [with_enter.get(attempt.case.name, attempt) for attempt in tried]
    fixed_text = FixedText(sources, cases, finished)
    losses, right_cases = {}, []
    for attempt, ended in zip(tried, finished, strict=True):
        if attempt.verdict == Verdict.AC:
            right_cases.append(attempt.case)
        elif form.has_right_values(ended, fixed_text, rules):
            right_cases.append(attempt.case)
            losses[attempt.case.name] = form.loss_of(attempt)
    trial = Trial(tried, losses, right_cases)
    return trial if trial.answers_something else replace(trial, losses={})
