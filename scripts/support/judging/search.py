"""Searches for an input that a program fails, and shrinks it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from support.generators import Generator
from support.judging.model import Model
from support.judging.records import Record, attempts
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import Executable
from support.terminal import progress


@dataclass
class Search:
    model: Model
    theirs: Executable
    rules: Rules
    tried: int = 0

    def answered(self, texts: Iterable[str], deadline: float) -> Iterator[Case]:
        """The first of `texts`, however late it is, and more until the deadline."""
        for text in texts:
            yield self.model.answered(Case("", text.encode(), None))
            if time.monotonic() > deadline:
                return

    def first_failure(self, cases: Iterable[Case], wanted: Verdict | None = None) -> Record | None:
        """The first of `cases` that they fail, with the `wanted` verdict if one is given."""
        for attempt in attempts(self.theirs, cases, self.rules):
            self.tried += 1
            progress(f"{'shrinking' if wanted else 'searching'}: {self.tried} tried")
            if attempt.verdict != Verdict.AC and wanted in (None, attempt.verdict):
                return attempt
        return None

    def shrink(self, failure: Record, generator: Generator, format: str, deadline: float) -> Record:
        """Keeps the verdict the same, so that one mistake does not turn into another."""
        while time.monotonic() <= deadline:
            texts = generator.smaller(failure.case.given.decode(), format)
            smaller = self.first_failure(self.answered(texts, deadline), failure.verdict)
            if smaller is None:
                break
            failure = smaller
        return failure
