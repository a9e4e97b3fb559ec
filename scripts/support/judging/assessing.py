"""Assesses a run by the values that it printed, and by its faults of form. It runs no program."""

import itertools
import re
from collections.abc import Iterator, Sequence

from support.judging import lookalikes
from support.judging.assessment import Assessment, Help, Loss, Outcome, strict_verdict_on
from support.judging.checker import CheckerFailed
from support.judging.comparison import Comparison
from support.judging.records import Record
from support.judging.rules import Verdict
from support.judging.values.answer_text import AnswerText, Reading
from support.judging.values.program_text import ProgramText
from support.judging.values.tokens import MOST_SEARCHED, NUMBER, text_of
from support.text import EXCERPT_BYTES, excerpt_of_lines

# What Python and Java say when they read past the input's end.
READ_PAST_THE_END = re.compile(rb"EOFError|NoSuchElementException")
LETTERS_OR_NUMBER = re.compile(rf"[^\W\d_]+|{NUMBER.pattern}")
COMMA_IN_A_NUMBER = re.compile(r"(?<=\d),(?=\d)")
POINT_IN_A_NUMBER = re.compile(r"(?<=\d)\.(?=\d)")
SHOWN_LINES = 8
# Of a wrong output, we keep as many values as the answer has bytes, and this many more.
SPARE_VALUES = 100
# The reading of an output that was cut off, or is too long to search for values.
UNREAD = Reading(None, "")


def assess(
    record: Record, text: ProgramText, comparison: Comparison, help: Help | None = None
) -> Assessment:
    """The outcome of one run. `text` knows the prompts and labels of the program that made it."""
    expected = text.answers.reading_of(record.case.answer)
    # The assessments of a whole class are in memory at once, so they keep none of the output.
    kept = record.shortened(0, EXCERPT_BYTES)
    strict_verdict = strict_verdict_on(record, help)
    if strict_verdict == Verdict.AC:
        return Assessment(kept, Outcome.ACCEPTED, strict_verdict, expected.values)

    found, are_right = _reading_of(record, expected, text, comparison)
    outcome, is_reworded = Outcome.LOST_TO_FORM if are_right else Outcome.WRONG, False
    if not are_right and _may_be_doubtful(record, expected, found, text.answers, comparison):
        if _has_in_order(text_of(record.run.output), expected.values or [], comparison):
            outcome = Outcome.DOUBTFUL
        elif _is_reworded(record, expected, text.answers, comparison):
            outcome, is_reworded = Outcome.DOUBTFUL, True
    answers_line, outputs_line = _first_difference(expected, found, text.answers, comparison)
    return Assessment(
        kept,
        outcome,
        strict_verdict,
        values=found.values and found.values[: len(record.case.answer) + SPARE_VALUES],
        loss=_loss_of(record, are_right, help, text),
        shown_answer=_shown(record.case.answer, answers_line),
        shown_output=_shown(record.run.output, outputs_line),
        is_reworded=is_reworded,
    )


def _can_be_read(record: Record) -> bool:
    return (
        record.has_ended and max(len(record.run.output), len(record.case.answer)) <= MOST_SEARCHED
    )


def _reading_of(
    record: Record, expected: Reading, text: ProgramText, comparison: Comparison
) -> tuple[Reading, bool]:
    """The values that the program printed, and whether they are the right ones."""
    output, right = record.run.output, expected.values or []
    if record.has_ended and _would_be_accepted(record, comparison):
        return expected, True
    if not _can_be_read(record):
        return UNREAD, False
    # If the problem has a checker, we cannot tell right values by comparing them with the answer.
    may_be_right = comparison.checker is None
    if may_be_right and text.answers.differs_only_in_spacing(record.case.answer, output):
        return expected, True
    readings = []
    for found in text.readings(output, record.case.answer, expected):
        is_same = found.values is not None and comparison.are_same_values(right, found.values)
        if may_be_right and is_same:
            return found, True
        readings.append(found)

    def distance_in_length(reading: Reading) -> int:
        return abs(len(reading.values or []) - len(right))

    # Neither reading is right. We take the one whose count of values is nearer to the answer's.
    return min(reversed(readings), key=distance_in_length), False


def _would_be_accepted(record: Record, comparison: Comparison) -> bool:
    """Whether a judge would accept the output, if the exit status did not count."""
    if record.verdict != Verdict.RE:
        return record.verdict == Verdict.AC
    try:
        return not comparison.faults(record.case, record.run.output)
    except CheckerFailed:  # A checker need not cope with the output of a failed program.
        return False


def _may_be_doubtful(
    record: Record, expected: Reading, found: Reading, answers: AnswerText, comparison: Comparison
) -> bool:
    if not _can_be_read(record) or answers.is_drawing or answers.is_copy or comparison.checker:
        return False
    # `no es primo` has the words of `Es primo`, but says the opposite.
    return not answers.is_another_answer(found.values or [], expected.values or [])


def _is_reworded(
    record: Record, expected: Reading, answers: AnswerText, comparison: Comparison
) -> bool:
    """Whether the output has the values with another decimal sign, or in its own labels' order."""
    answer, output = text_of(record.case.answer), text_of(record.run.output)
    spellings = {output}
    if POINT_IN_A_NUMBER.search(answer):
        spellings.add(COMMA_IN_A_NUMBER.sub(".", output))
    if COMMA_IN_A_NUMBER.search(answer):
        spellings.add(POINT_IN_A_NUMBER.sub(",", output))
    orders = [expected.values or [], answers.in_the_outputs_order(answer, expected, output)]
    return any(_has_in_order(text, values, comparison) for text in spellings for values in orders)


def _has_in_order(output: str, values: Sequence[str], comparison: Comparison) -> bool:
    """Whether the output has the values' numbers in their order, whatever else it has."""
    wanted = _pieces_of(" ".join(values))
    # For the answer `Total 7`, the output needs only the 7. For the answer `h1`, in which no whole
    # value is a number, it needs both the h and the 1.
    if any(map(NUMBER.fullmatch, values)):
        wanted = list(filter(NUMBER.fullmatch, wanted))
    # How many of the wanted pieces the output has had so far.
    matched = 0
    for piece in _pieces_of(output):
        if matched < len(wanted) and comparison.are_same_values([wanted[matched]], [piece]):
            matched += 1
    return bool(wanted) and matched == len(wanted)


def _pieces_of(text: str) -> list[str]:
    """The text's words in lower case, and its numbers. `7x1=7` has three numbers."""
    return LETTERS_OR_NUMBER.findall(text.casefold())


def _loss_of(record: Record, are_right: bool, help: Help | None, text: ProgramText) -> Loss | None:
    """The run's fault of form, such as a prompt or an exit status, or None if it has none.

    One mistake may cause both wrong values and such a fault: an exception also sets the exit
    status. So with wrong values, an exit status counts as a fault only if stderr is empty.
    """
    stderr = record.run.stderr
    if not record.has_ended:
        return None
    if help:
        return help.loss
    if are_right and READ_PAST_THE_END.search(stderr):
        return Loss.WAITING
    if record.verdict == Verdict.RE:
        return Loss.EXIT_STATUS if are_right or not stderr else None
    if not are_right:
        return None
    if lookalikes.are_all_that_differs(record.case.answer, record.run.output):
        return Loss.CHARACTER
    return Loss.PROMPT if text.has_its_own_prompt else Loss.TEXT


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
    """A few lines of the text, with `line` among them. None stands for the last line."""
    lines = text[:MOST_SEARCHED].rstrip().split(b"\n")
    last_start = len(lines) - SHOWN_LINES
    start = max(0, last_start if line is None else min(line - 1, last_start))
    # We pass one line more than is shown, so that the excerpt ends in dots if the text goes on.
    chosen = lines[start : start + SHOWN_LINES + 1]
    return ("...\n" if start else "") + excerpt_of_lines(chosen, SHOWN_LINES)
