"""Finds a very small input that a program gets wrong."""

import contextlib

from support import generators
from support.diagnosis.known_mistakes import KnownMistakes
from support.diagnosis.observer import Observation, Observer, TooSlow
from support.judging.records import Record
from support.problem.cases import Case

# How many probes are tried for a start, the smallest first, and then how many steps from there.
MOST_STARTS = 200
MOST_STEPS = 200


def find(observer: Observer, knowledge: KnownMistakes, smallest: Record) -> Record:
    """`smallest` is the smallest case that the program gets wrong. The verdict stays that one's."""

    def is_alike(seen: Observation) -> bool:
        return seen.is_wrong and seen.attempt.verdict == smallest.verdict

    if not knowledge.probes or not knowledge.model:
        return smallest
    generator = generators.load(knowledge.problem)
    if not hasattr(generator, "smaller"):
        return smallest

    best = smallest
    with contextlib.suppress(TooSlow):
        for probe in sorted(knowledge.probes, key=lambda probe: probe.size)[:MOST_STARTS]:
            if probe.size > smallest.case.size:
                break
            if is_alike(observer.see(probe)):
                best = observer.see(probe).attempt
                break
        simpler = iter(generator.smaller(best.case.given.decode(), knowledge.format))
        for _ in range(MOST_STEPS):
            text = next(simpler, None)
            if text is None:
                break
            seen = observer.see(knowledge.model.answered(Case("", text.encode(), None)))
            if is_alike(seen):
                best = seen.attempt
                simpler = iter(generator.smaller(text, knowledge.format))
    return best
