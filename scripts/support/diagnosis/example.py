"""Finds a very small input that a program gets wrong."""

import itertools
from collections.abc import Iterable

from support import generators
from support.diagnosis.known_mistakes import KnownMistakes
from support.judging.model import Model
from support.judging.observer import Observer
from support.judging.records import Record
from support.problem.shrinking import shrink

# How many probes are tried for a start, the smallest first, and then how many steps from there.
MOST_STARTS = 200
MOST_STEPS = 200


def tiny(failure: Record, observer: Observer, known: KnownMistakes) -> Record:
    """A failure like `failure`, on as small an input as a bounded count of runs finds."""
    if not known.probes or not known.model:
        return failure
    if not hasattr(generators.load(known.problem), "smaller"):
        return failure
    for probe in sorted(known.probes, key=lambda probe: probe.size)[:MOST_STARTS]:
        if probe.size > failure.case.size or observer.is_slow:
            break
        if _is_alike(observer.see(probe), failure):
            failure = observer.see(probe)
            break
    steps = itertools.takewhile(lambda _: not observer.is_slow, range(MOST_STEPS))
    return shrunk(failure, observer, known.problem, known.format, known.model, steps)


def shrunk(
    failure: Record,
    observer: Observer,
    problem: str,
    format: str,
    model: Model,
    tries: Iterable[object],
) -> Record:
    smallest = failure

    def fails_alike(text: str) -> bool:
        nonlocal smallest
        record = observer.see(model.case_of(text))
        if _is_alike(record, failure):
            smallest = record
        return record is smallest

    shrink(failure.case.given.decode(), generators.load(problem), format, fails_alike, tries)
    return smallest


def _is_alike(record: Record, failure: Record) -> bool:
    """One mistake must not turn into another, nor a wrong value into a wrong form."""
    is_as_bad = record.is_wrong if failure.is_wrong else not record.is_accepted
    return is_as_bad and record.verdict == failure.verdict
