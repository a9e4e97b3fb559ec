"""Finds the numbers that only count a program's prompts, as in "Row 2:" or "Cell [0][1]:"."""

import itertools
import re
from collections.abc import Collection, Sequence

from support.judging.values.tokens import NUMBER

NUMBER_IN_ITS_SLOT = re.compile(
    rf"""
    (?P<before> \b[^\W\d]+[ ]+ | \W{{0,2}} )   # a word, or else a little punctuation
    (?<!\w) (?P<number>{NUMBER.pattern}) (?!\w|\.\d)
    (?= (?P<after>.?) )
    """,
    re.VERBOSE,
)
MOST_DIGITS = 9

# Where a number stands in the text: what comes just before it, and just after.
Slot = tuple[str, str]


def counting_slots(outputs: Sequence[str]) -> set[Slot]:
    """Those whose numbers count up in some output, and do nothing but count in all of them."""
    rising, spoiled = set(), set()
    for output in outputs:
        numbers_in: dict[Slot, list[int]] = {}
        for match in filter(_may_count, NUMBER_IN_ITS_SLOT.finditer(output)):
            numbers_in.setdefault(_slot(match), []).append(int(match["number"]))
        for slot, numbers in numbers_in.items():
            if not _only_counts(numbers):
                spoiled.add(slot)
            elif max(numbers) > numbers[0]:
                rising.add(slot)
    # A number with nothing around it is no part of a prompt.
    return rising - spoiled - {("", "")}


def without_counters(output: str, slots: Collection[Slot]) -> str:
    def unless_it_counts(match: re.Match[str]) -> str:
        return match["before"] + " " if _may_count(match) and _slot(match) in slots else match[0]

    return NUMBER_IN_ITS_SLOT.sub(unless_it_counts, output)


def _may_count(match: re.Match[str]) -> bool:
    return match["number"].isdecimal() and len(match["number"]) <= MOST_DIGITS


def _slot(match: re.Match[str]) -> Slot:
    return match["before"].strip(), match["after"].strip()


def _only_counts(numbers: Sequence[int]) -> bool:
    """From 0 or 1, each is the same as the last, or one more, or starts again."""
    first = numbers[0]
    steps = itertools.pairwise(numbers)
    return first <= 1 and all(number in (last, last + 1, first) for last, number in steps)
