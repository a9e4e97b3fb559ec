"""Owns a built program, and keeps one record of what it does on each input."""

import hashlib
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.judging.assessing import assessed
from support.judging.records import Record, run_on
from support.judging.rules import Rules, Verdict
from support.judging.tries import ENTER, OTHER_INPUTS, OtherInput
from support.judging.values.answer_text import AnswerText
from support.judging.values.program_text import ProgramText
from support.judging.values.tokens import MOST_SEARCHED
from support.problem.cases import Case
from support.run.compilers import Executable
from support.run.languages.source_text import code_of
from support.run.process import Run
from support.text import EXCERPT_BYTES

# A program that times out on this many first cases is spared the rest, unless Enter ends it.
# Another input is given up if the program has not ended on it in this many first tries.
HOPELESS = 3
# Hundreds of runs that each take more CPU time than this would hold a whole class up.
SLOW_SECONDS = 0.5
LONG_SLEEP_SECONDS = 1.0
SLEEPS = re.compile(r"sleep(_for)?\s*\(")
SPARE_VALUES = 100


class Observer:
    """It runs the program on the cases at once, and later on any input that it is asked about."""

    def __init__(
        self,
        program: Executable,
        sources: Sequence[Path],
        cases: Sequence[Case],
        answers: AnswerText,
        rules: Rules,
        found: Sequence[Record] = (),
    ) -> None:
        """`found` is what a search has recorded already. Like a judge, that presses no Enter."""
        self.program = program
        # All its author's sources and headers.
        self.sources = sources
        self.answers = answers
        self.rules = rules
        self._other_inputs = [each for each in OTHER_INPUTS if not (found and each.loss)]
        # For each other input, whether the program ended on it, in each try so far.
        self._endings: dict[OtherInput, list[bool]] = {each: [] for each in OTHER_INPUTS}
        self._has_broken_a_limit = False
        runs_by_case = [[record] for record in found] + self._run_cases(cases)
        self._own_text = ProgramText(sources, self.answers, _complete_outputs(runs_by_case))
        # In the order of the cases. One that the program was spared has no record.
        self.records = [self._best_of(runs) for runs in runs_by_case]
        self._is_always_slow = _is_always_slow([record.run for record in self.records], sources)
        self._seen = {_digest(record.case): record for record in self.records}

    @property
    def answers_something(self) -> bool:
        """Even a program that does nothing is right where the answer is to print nothing."""
        return any(record.case.answer.strip() for record in self.records if not record.is_wrong)

    @property
    def is_slow(self) -> bool:
        """Whether it has broken a limit, or is slow on every case."""
        return self._has_broken_a_limit or self._is_always_slow

    def see(self, case: Case) -> Record:
        digest = _digest(case)
        if digest not in self._seen:
            # One that has waited for a key would most likely wait here too.
            waits = any(self._endings[ENTER])
            runs = [self._run_with(ENTER, case, Verdict.SKIP)] if waits else self._runs_on(case)
            self._seen[digest] = self._best_of(runs)
        return self._seen[digest]

    def _run_cases(self, cases: Sequence[Case]) -> list[list[Record]]:
        first, rest = [self._runs_on(case) for case in cases[:HOPELESS]], cases[HOPELESS:]
        if not all(record.strict_verdict == Verdict.TLE for runs in first for record in runs):
            return first + [self._runs_on(case) for case in rest]
        if any(self._endings[ENTER]):
            return first + [[self._run_with(ENTER, case, Verdict.SKIP)] for case in rest]
        return first

    def _runs_on(self, case: Case) -> list[Record]:
        """The plain run and, if that fails, each on another input that may help."""
        plain = self._run(case)
        runs = [plain]
        for other in self._other_inputs:
            if any(record.is_accepted for record in runs):
                break
            is_given_up = self._endings[other][:HOPELESS] == [False] * HOPELESS
            if is_given_up or not (other.may_help(plain) and other.input_of(case)):
                continue
            record = self._run_with(other, case, plain.verdict)
            # One that is only slow may just scrape in on a second try.
            scraped_in = plain.run.timed_out and record.run.seconds > self.rules.limits.seconds / 2
            has_ended = not (record.run.broke_a_limit or scraped_in)
            self._endings[other].append(has_ended)
            if has_ended:
                runs.append(record)
        return runs

    def _run_with(self, other: OtherInput, case: Case, verdict_without: Verdict) -> Record:
        record = self._run(case, other.input_of(case))
        strict = verdict_without if other.loss else record.verdict
        return replace(record, strict_verdict=strict, other_input=other.input_of, loss=other.loss)

    def _run(self, case: Case, given: bytes | None = None) -> Record:
        record = run_on(self.program, case, self.rules, given)
        # One byte more shows that it is too long to search.
        output = record.run.output[: MOST_SEARCHED + 1]
        return replace(record, run=replace(record.run, output=output))

    def _best_of(self, runs: Sequence[Record]) -> Record:
        records = [assessed(record, self._own_text, self.rules.comparison) for record in runs]
        best = max(records, key=_merit)
        self._has_broken_a_limit |= best.run.broke_a_limit
        return _small_enough_to_keep(best)


def _is_always_slow(runs: Sequence[Run], sources: Sequence[Path]) -> bool:
    """A busy machine moves the clock, so that counts only for a program that sleeps."""
    takes_long = all(run.clock_seconds >= LONG_SLEEP_SECONDS for run in runs)
    if takes_long and any(SLEEPS.search(code_of(source)) for source in sources):
        return True
    return all(run.seconds >= SLOW_SECONDS for run in runs)


def _merit(record: Record) -> tuple[bool, ...]:
    within_limits = not record.run.broke_a_limit
    return record.is_accepted, record.has_right_values, record.is_doubtful, within_limits


def _complete_outputs(runs_by_case: Sequence[Sequence[Record]]) -> list[bytes]:
    """Of the runs that had something to answer, and most likely printed all their text."""
    records = [record for runs in runs_by_case for record in runs]
    ended = [record.run for record in records if record.has_ended and record.case.answer.strip()]
    ended = [run for run in ended if len(run.output) <= MOST_SEARCHED]
    succeeded = [run for run in ended if run.status == 0]
    return [run.output for run in succeeded or ended]


def _small_enough_to_keep(record: Record) -> Record:
    """A whole class's records are held at once. The output has been read by now, an
    exception comes at the end of stderr, and values far past the answer's length explain nothing.
    """
    run = replace(record.run, output=b"", stderr=record.run.stderr[-EXCERPT_BYTES:])
    values = record.values and record.values[: len(record.case.answer) + SPARE_VALUES]
    return replace(record, run=run, values=values)


def _digest(case: Case) -> bytes:
    """Stands for the input, which may be too large to keep."""
    return hashlib.sha256(case.given).digest()
