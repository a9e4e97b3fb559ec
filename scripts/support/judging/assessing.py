"""Reads the values in what a run printed, and names what else lost the case. It runs no program."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from support.judging import lookalikes
from support.judging.checker import CheckerFailed
from support.judging.comparison import Comparison
from support.judging.records import Loss, Record
from support.judging.rules import Verdict
from support.judging.values.answer_text import AnswerText, Reading
from support.judging.values.program_text import ProgramText
from support.judging.values.tokens import MOST_SEARCHED, NUMBER, text_of
from support.text import EXCERPT_WIDTH, excerpt

# What Python and Java say when they read past the input's end.
READ_PAST_THE_END = re.compile(rb"EOFError|NoSuchElementException")
LETTERS_OR_NUMBER = re.compile(rf"[^\W\d_]+|{NUMBER.pattern}")
SHOWN_LINES = 8
# Stands for an output that was cut off, or is too long to search.
UNREAD = Reading(None, "")


def assessed(record: Record, text: ProgramText, comparison: Comparison) -> Record:
    """`record` with all that can be read from its run. `text` is that of its program."""
    expected = text.answers.reading_of(record.case.answer)
    if record.is_accepted:
        return replace(record, values=expected.values, has_right_values=True)
    found, are_right = _reading_of(record, expected, text, comparison)
    lines = _first_difference(expected, found, text.answers, comparison)
    return replace(
        record,
        values=found.values,
        has_right_values=are_right,
        is_doubtful=not are_right and _is_doubtful(record, expected, text.answers, comparison),
        loss=_loss_of(record, are_right),
        shown_answer=_shown(record.case.answer, lines[0]),
        shown_output=_shown(record.run.output, lines[1]),
    )


def _can_be_read(record: Record) -> bool:
    return (
        record.has_ended and max(len(record.run.output), len(record.case.answer)) <= MOST_SEARCHED
    )


def _reading_of(
    record: Record, expected: Reading, text: ProgramText, comparison: Comparison
) -> tuple[Reading, bool]:
    """The values that it printed, and whether they are the right ones."""
    output, right = record.run.output, expected.values or []
    if record.has_ended and _would_be_accepted(record, comparison):
        return expected, True
    if not _can_be_read(record):
        return UNREAD, False
    # Only a checker knows which values would be right, and it takes no prompts.
    may_be_right = comparison.checker is None
    if may_be_right and text.answers.differs_only_in_spacing(record.case.answer, output):
        return expected, True
    readings = []
    for found in text.readings(output, record.case.answer, expected):
        is_same = found.values is not None and comparison.are_same_values(right, found.values)
        if may_be_right and is_same:
            return found, True
        readings.append(found)
    # The likelier one has about as many values as the answer.
    return min(reversed(readings), key=lambda it: abs(len(it.values or []) - len(right))), False


def _would_be_accepted(record: Record, comparison: Comparison) -> bool:
    """But for its exit status, or its need of Enter."""
    if record.verdict != Verdict.RE:
        return record.verdict == Verdict.AC
    try:
        return not comparison.faults(record.case, record.run.output)
    except CheckerFailed:  # It need not cope with what a program left behind when it failed.
        return False


def _is_doubtful(
    record: Record, expected: Reading, answers: AnswerText, comparison: Comparison
) -> bool:
    """Whether the output has the answer's numbers in their order, whatever else it has."""
    if not _can_be_read(record) or answers.is_drawing or answers.is_copy or comparison.checker:
        return False
    values = expected.values or []
    wanted = _pieces_of(" ".join(values))
    # The 1 of `h1` is no number among the values, so there the letter must be right too.
    if any(map(NUMBER.fullmatch, values)):
        wanted = list(filter(NUMBER.fullmatch, wanted))
    # Each search goes on from where the last one stopped.
    printed = iter(_pieces_of(text_of(record.run.output)))
    return bool(wanted) and all(
        any(comparison.are_same_values([right], [piece]) for piece in printed) for right in wanted
    )


def _pieces_of(text: str) -> list[str]:
    """Its words in lower case, and its numbers. `7x1=7` has three numbers."""
    return LETTERS_OR_NUMBER.findall(text.casefold())


def _loss_of(record: Record, are_right: bool) -> Loss | None:
    """Where the values are wrong too, only what surely is no part of that mistake."""
    stderr = record.run.stderr
    if not record.has_ended:
        return None
    if record.loss:
        return record.loss
    if are_right and READ_PAST_THE_END.search(stderr):
        return Loss.WAITING
    if record.verdict == Verdict.RE:
        return Loss.EXIT_STATUS if are_right or not stderr else None
    if not are_right:
        return None
    is_a_lookalike = lookalikes.are_all_that_differs(record.case.answer, record.run.output)
    return Loss.CHARACTER if is_a_lookalike else Loss.TEXT


def _first_difference(
    expected: Reading, found: Reading, answers: AnswerText, comparison: Comparison
) -> Sequence[int | None]:
    """The line of the answer, and that of the output, where their values first differ.

    None stands for the last line.
    """

    def values_by_line(reading: Reading) -> Iterator[tuple[int | None, str]]:
        for number, line in enumerate(reading.rest.split("\n")):
            yield from ((number, value) for value in answers.values_in(line))

    if found is UNREAD:
        return 0, 0
    if found.values != expected.values:
        both = values_by_line(expected), values_by_line(found)
        for right, printed in itertools.zip_longest(*both, fillvalue=(None, "")):
            if not comparison.are_same_values([right[1]], [printed[1]]):
                return right[0], printed[0]
    return None, None


def _shown(text: bytes, line: int | None) -> str:
    """A few of its lines, with that one among them."""
    lines = text[:MOST_SEARCHED].rstrip().split(b"\n")
    last_start = len(lines) - SHOWN_LINES
    start = max(0, last_start if line is None else min(line - 1, last_start))
    # One line more has the excerpt end in dots. No character takes over four bytes.
    chosen = [each[: 4 * EXCERPT_WIDTH] for each in lines[start : start + SHOWN_LINES + 1]]
    return ("...\n" if start else "") + excerpt(b"\n".join(chosen), SHOWN_LINES)
