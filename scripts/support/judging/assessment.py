"""Reads the values in what a run printed, and names what else lost the case. It runs no program."""

import re
from dataclasses import replace

from support.judging.checker import CheckerFailed
from support.judging.comparison import Comparison
from support.judging.records import Loss, Record, Values
from support.judging.values.program_text import ProgramText
from support.judging.values.tokens import MOST_SEARCHED
from support.judging.verdicts import Verdict

# What Python and Java say when they read past the input's end.
READ_PAST_THE_END = re.compile(rb"EOFError|NoSuchElementException")


def assessed(record: Record, text: ProgramText, comparison: Comparison) -> Record:
    """`record` with its values and its loss. `text` is that of the program which made it."""
    if not record.has_ended:
        return record
    values, are_right = _values_of(record, text, comparison)
    loss = None if record.is_accepted else _loss_of(record, are_right)
    return replace(record, values=values, has_right_values=are_right, loss=loss)


def _values_of(record: Record, text: ProgramText, comparison: Comparison) -> tuple[Values, bool]:
    """The values that it printed, and whether they are the right ones."""
    output, answer = record.run.output, record.case.answer
    expected = text.answers.values_of(answer)
    if _would_be_accepted(record, comparison):
        return expected, True
    if max(len(output), len(answer)) > MOST_SEARCHED:
        return None, False
    # Only a checker knows which values would be right, and it takes no prompts.
    may_be_right = comparison.checker is None
    if may_be_right and text.answers.differs_only_in_spacing(answer, output):
        return expected, True
    readings = []
    for values in text.readings(output, answer):
        if may_be_right and values is not None and comparison.are_same_values(expected, values):
            return values, True
        readings.append(values)
    fitting = [values for values in readings if len(values or []) == len(expected)]
    return (fitting or readings)[-1], False


def _loss_of(record: Record, are_right: bool) -> Loss | None:
    """Where the values are wrong too, only what surely is no part of that mistake."""
    stderr = record.run.stderr
    if record.had_enter or (are_right and READ_PAST_THE_END.search(stderr)):
        return Loss.WAITING
    if record.verdict == Verdict.RE:
        return Loss.EXIT_STATUS if are_right or not stderr else None
    return Loss.TEXT if are_right else None


def _would_be_accepted(record: Record, comparison: Comparison) -> bool:
    """But for its exit status, or its need of Enter."""
    if record.verdict != Verdict.RE:
        return record.verdict == Verdict.AC
    try:
        return not comparison.faults(record.case, record.run.output)
    except CheckerFailed:  # It need not cope with what a program left behind when it failed.
        return False
