"""Finds the cases whose values are right, but which a program loses to form."""

import contextlib
import enum
import re
from collections.abc import Sequence
from dataclasses import replace

from support.judging.checker import CheckerFailed
from support.judging.fixed_text import FixedText
from support.judging.records import Record, attempts
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import Executable

ENTER_KEYS = b"\n" * 5
# What Python and Java say when they read past the input's end.
READ_PAST_THE_END = re.compile(rb"EOFError|NoSuchElementException")


class Loss(enum.Enum):
    """What a case with the right values is lost to."""

    TEXT = enum.auto()
    EXIT_STATUS = enum.auto()
    WAITING = enum.auto()


def with_enter_keys(program: Executable, cases: Sequence[Case], rules: Rules) -> dict[str, Record]:
    """Runs the program again with Enter pressed after the input, for as long as that ends it.

    `while (getchar() != '\\n');` never ends at the end of a file.
    """
    ended = {}
    pressed = (replace(case, input_source=case.given + ENTER_KEYS) for case in cases)
    for attempt in attempts(program, pressed, rules):
        # One that is only slow may just scrape in on a second try.
        if attempt.run.broke_a_limit or attempt.run.seconds > rules.limits.seconds / 2:
            break
        ended[attempt.case.name] = attempt
    return ended


def has_right_values(attempt: Record, fixed_text: FixedText, rules: Rules) -> bool:
    if not attempt.has_ended:
        return False
    case, output, comparison = attempt.case, attempt.run.output, rules.comparison
    # A checker need not cope with what a program left behind when it failed.
    with contextlib.suppress(CheckerFailed):
        if not comparison.faults(case, output):
            return True
    # Only the checker knows which values would be right, and it takes no prompts.
    if comparison.checker:
        return False
    values, expected = fixed_text.values_in(output), fixed_text.values_of_answer(case.answer)
    if values is None or len(values) != len(expected):
        return False
    pairs = zip(expected, values, strict=True)
    return all(comparison.is_same_word(right.encode(), found.encode()) for right, found in pairs)


def loss_of(attempt: Record) -> Loss:
    """For an attempt that has the right values, and is not accepted."""
    if attempt.run.broke_a_limit or READ_PAST_THE_END.search(attempt.run.stderr):
        return Loss.WAITING
    return Loss.EXIT_STATUS if attempt.verdict == Verdict.RE else Loss.TEXT
