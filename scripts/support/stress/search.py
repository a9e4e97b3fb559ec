"""Runs a solution on one input after another, until it fails."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from support.judging import tries
from support.judging.overflow import OverflowCheck
from support.judging.records import Record
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.message import Text
from support.terminal import progress


def for_seconds(seconds: float) -> Iterator[None]:
    """Yields at least once, and then again and again until the time is up."""
    deadline = time.monotonic() + seconds
    yield
    while time.monotonic() <= deadline:
        yield


@dataclass
class Search:
    """What a search has found."""

    tried: int = 0
    failure: Record | None = None
    # The first case that passed although a number overflowed, with the note on that.
    overflow: tuple[Case, Text] | None = None


def search(
    program: Executable, cases: Iterable[Case], rules: Rules, overflow_check: OverflowCheck | None
) -> Search:
    """Runs the cases until one fails."""
    result = Search()
    for case in cases:
        result.tried += 1
        progress(f"searching: {result.tried} tried")
        record = tries.judged(program, case, rules)
        if record.verdict != Verdict.AC:
            result.failure = record
            break
        if overflow_check and not result.overflow and (note := overflow_check.note_on(case)):
            result.overflow = case, note
    return result
