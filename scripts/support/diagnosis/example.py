"""Finds a very small input on which a program fails as it does on a larger one."""

import functools
import itertools
from collections.abc import Iterable
from dataclasses import dataclass

from support import generators
from support.diagnosis.known_mistakes import KnownMistakes
from support.judging.assessment import Assessment, Outcome
from support.judging.observer import Observer
from support.problem.shrinking import shrink

# We try this many small inputs to find one that fails, and then shrink it in this many steps.
MOST_STARTS = 200
MOST_STEPS = 200
# A larger input would take long to shrink, and would most likely still be too large to show.
MOST_BYTES_SHRUNK = 1 << 20


@dataclass(frozen=True)
class ExampleSearch:
    observer: Observer
    known: KnownMistakes
    # If a note names a mistake in one value of the answer, this is that value's index.
    place: int | None = None

    def has_the_mistake(self, assessment: Assessment) -> bool:
        if self.place is None or not assessment.is_wrong:
            return assessment.is_wrong
        right = self.observer.answers.values_of(assessment.case.answer)
        values = assessment.values or []
        return len(values) == len(right) and values[self.place] != right[self.place]

    def tiny(self, failure: Assessment) -> Assessment:
        """A failure like `failure`, on as small an input as a bounded count of runs finds."""
        known, observer = self.known, self.observer
        if not known.probes or not hasattr(self._generator, "smaller"):
            return failure
        for probe in sorted(known.probes, key=lambda probe: probe.size)[:MOST_STARTS]:
            if probe.size > failure.case.size or observer.is_slow:
                break
            if self._is_alike(observer.see(probe), failure):
                failure = observer.see(probe)
                break
        if failure.case.size > MOST_BYTES_SHRUNK:
            return failure
        steps = itertools.takewhile(lambda _: not observer.is_slow, range(MOST_STEPS))
        return self.shrunk(failure, steps)

    def shrunk(self, failure: Assessment, tries: Iterable[object]) -> Assessment:
        model = self.known.model
        if model is None:
            return failure
        smallest = failure

        def fails_alike(text: str) -> bool:
            nonlocal smallest
            assessment = self.observer.see(model.case_of(text.encode()))
            is_alike = self._is_alike(assessment, failure)
            if is_alike:
                smallest = assessment
            return is_alike

        text = failure.case.given.decode(errors="replace")
        shrink(text, self._generator, self.known.format, fails_alike, tries)
        return smallest

    @functools.cached_property
    def _generator(self) -> generators.Generator:
        return generators.load(self.known.problem)

    def _is_alike(self, assessment: Assessment, failure: Assessment) -> bool:
        """Whether both fail in the same way. Shrinking must not lead to another mistake."""
        if assessment.record.verdict != failure.record.verdict:
            return False
        if failure.is_wrong:
            # A wrong value must not become a doubtful one, which may be right.
            return self.has_the_mistake(assessment) and assessment.outcome <= failure.outcome
        return assessment.outcome != Outcome.ACCEPTED
