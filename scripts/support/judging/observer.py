"""Owns a built program, and keeps one record of what it does on each input."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.judging.assessment import assessed
from support.judging.records import Record, run_on, with_enter
from support.judging.rules import Rules
from support.judging.values.answer_text import AnswerText
from support.judging.values.program_text import ProgramText
from support.judging.values.tokens import MOST_SEARCHED
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import Executable
from support.text import EXCERPT_BYTES

# A program that times out on this many first cases is spared the rest, unless Enter ends it.
HOPELESS = 3
# Hundreds of runs that each take longer than this would hold a whole class up.
SLOW_SECONDS = 0.5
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
        self._enter_may_help = not found
        self._has_broken_a_limit = False
        tried = [*found, *self._run_cases(cases)]
        self._own_text = ProgramText(sources, self.answers, _complete_outputs(tried))
        # In the order of the cases. One that the program was spared has no record.
        self.records = [self._kept(record) for record in tried]
        self._seen = {_digest(record.case): record for record in self.records}

    @property
    def answers_something(self) -> bool:
        """Even a program that does nothing is right where the answer is to print nothing."""
        return any(record.case.answer.strip() for record in self.records if not record.is_wrong)

    @property
    def is_slow(self) -> bool:
        """Whether it has broken a limit, or is slow on every case."""
        is_quick = any(record.run.clock_seconds < SLOW_SECONDS for record in self.records)
        return self._has_broken_a_limit or not is_quick

    def see(self, case: Case) -> Record:
        digest = _digest(case)
        if digest not in self._seen:
            # One that has waited for a key would most likely wait here too.
            waits = any(record.had_enter for record in self.records)
            record = self._run_with_enter(case, Verdict.SKIP) if waits else self._run(case)
            self._seen[digest] = self._kept(record)
        return self._seen[digest]

    def _run_cases(self, cases: Sequence[Case]) -> list[Record]:
        records = [self._run(case) for case in cases[:HOPELESS]]
        if not all(record.strict_verdict == Verdict.TLE for record in records):
            return records + [self._run(case) for case in cases[HOPELESS:]]
        for case in cases[HOPELESS:]:
            if record := self._try_enter(case, Verdict.SKIP):
                records.append(record)
        return records

    def _run(self, case: Case) -> Record:
        record = self._run_once(case)
        if record.run.timed_out or record.run.flooded:
            return self._try_enter(case, record.verdict) or record
        return record

    def _try_enter(self, case: Case, strict_verdict: Verdict) -> Record | None:
        """The record of a run that Enter has ended. Once that fails, it is not tried again."""
        if not self._enter_may_help:
            return None
        record = self._run_with_enter(case, strict_verdict)
        # One that is only slow may just scrape in on a second try.
        if record.run.broke_a_limit or record.run.seconds > self.rules.limits.seconds / 2:
            self._enter_may_help = False
            self._has_broken_a_limit = True
            return None
        return record

    def _run_with_enter(self, case: Case, strict_verdict: Verdict) -> Record:
        record = self._run_once(with_enter(case))
        return replace(record, case=case, strict_verdict=strict_verdict, had_enter=True)

    def _run_once(self, case: Case) -> Record:
        record = run_on(self.program, case, self.rules)
        # One byte more shows that it is too long to search.
        output = record.run.output[: MOST_SEARCHED + 1]
        return replace(record, run=replace(record.run, output=output))

    def _kept(self, record: Record) -> Record:
        self._has_broken_a_limit |= record.run.broke_a_limit
        return _small_enough_to_keep(assessed(record, self._own_text, self.rules.comparison))


def _complete_outputs(records: Sequence[Record]) -> list[bytes]:
    """Of the runs that had something to answer, and most likely printed all their text."""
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
