"""Runs a solution on one input after another, until it fails."""

import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from support.judging import tries
from support.judging.checked_build import CheckedBuild
from support.judging.model import Model
from support.judging.records import Record
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.message import Text
from support.terminal import progress


@dataclass(frozen=True)
class StressTest:
    """A solution, and all that it is tested with."""

    problem: str
    format: str
    rules: Rules
    program: Executable
    # It is None unless the program is a crate's.
    checked_build: CheckedBuild | None
    model: Model
    # The user's own cases, which come before the generated ones.
    own_cases: Sequence[Case]
    # How long to search, and then how long to shrink.
    seconds: float

    def has_an_answer(self, case: Case) -> bool:
        """With only a checker, a generated input has none."""
        return bool(case.name or self.model.program)

    def failed_check_on(self, case: Case) -> Text | None:
        return self.checked_build.note_on(case) if self.checked_build else None


@dataclass
class Search:
    """What a search has found."""

    tried: int = 0
    # A hash of each input, to count the different ones.
    digests: set[bytes] = field(default_factory=set)
    failure: Record | None = None
    # The first case that passed although a check of the second build failed, with the note on that.
    failed_check: tuple[Case, Text] | None = None


def search(test: StressTest, inputs: Iterator[bytes]) -> Search:
    """Runs the cases until one fails."""
    result = Search()
    for case in _cases(test, inputs, result):
        _say_who_is_running(result, "the solution")
        record = tries.judged(test.program, case, test.rules)
        result.tried += 1
        result.digests.add(hashlib.sha256(case.given).digest())
        if record.verdict != Verdict.AC:
            result.failure = record
            break
        if not result.failed_check and (note := test.failed_check_on(case)):
            result.failed_check = case, note
    return result


def _cases(test: StressTest, inputs: Iterator[bytes], so_far: Search) -> Iterable[Case]:
    yield from test.own_cases
    for _ in for_seconds(test.seconds):
        _say_who_is_running(so_far, "the generator")
        given = next(inputs, None)
        if given is None:
            return
        _say_who_is_running(so_far, test.model.name)
        yield test.model.case_of(given)


def _say_who_is_running(so_far: Search, program: str) -> None:
    progress(f"searching: {so_far.tried} tried; waiting for {program}")


def for_seconds(seconds: float) -> Iterator[None]:
    """Yields at least once, and then again and again until the time is up."""
    deadline = time.monotonic() + seconds
    yield
    while time.monotonic() <= deadline:
        yield
