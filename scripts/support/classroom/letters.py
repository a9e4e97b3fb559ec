"""Writes the letter to a student."""

import textwrap
from collections.abc import Callable, Sequence

from support.classroom.marks import Report, Scale
from support.classroom.privacy import without_folders
from support.classroom.results import CaseResult, Result
from support.diagnosis.example import Example
from support.judging.verdicts import IN_WORDS
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write, write_lines, write_sections
from support.text import first_lines, printable

MOST_LINES = 80
MOST_DETAIL_LINES = 14
MOST_CASES_NAMED = 12
WIDTH = 96


def letter(
    report: Report, problem: str, scale: Scale, explain: Callable[[Case], str], lang: str
) -> str:
    result = report.result
    heading = [f"{report.student.name}: {problem}", write(_summary(report, scale), lang)]
    parts: dict[Text, Text] = {
        Sentence.NOTES: "\n".join(printable(write(note, lang)) for note in report.notes),
        Sentence.COMPILER_SAID: result.compile_error or "",
        Sentence.CASES_FAILED: _cases_failed(result.failures, lang),
    }
    if example := _best_example(result):
        parts |= _shown(example, lang)
        if example.is_small:
            # The heading, and the empty line and the title above the explanation.
            room = MOST_LINES - len(write_sections(parts, lang).splitlines()) - 4
            parts[Sentence.WHY_RIGHT] = _paragraphs_that_fit(explain(example.case), room)
    lines = [*map(printable, heading), write_sections(parts, lang)]
    return without_folders("\n".join(lines)).rstrip() + "\n"


def _summary(report: Report, scale: Scale) -> Text:
    if report.mark is None:
        return Sentence.NO_MARK
    return Message(
        Sentence.MARK,
        mark=scale.write(report.mark),
        top=scale.write(scale.out_of),
        file=report.result.file,
        passed=report.result.passed,
        cases=scale.cases,
    )


def _cases_failed(failures: Sequence[CaseResult], lang: str) -> str:
    lines = []
    for verdict, in_words in IN_WORDS.items():
        names = [each.example.case.name for each in failures if each.example.verdict == verdict]
        listed: Text = printable(", ".join(names[:MOST_CASES_NAMED]))
        if len(names) > MOST_CASES_NAMED:
            listed = Message(Sentence.AND_MORE, some=listed, count=len(names) - MOST_CASES_NAMED)
        if names:
            line = f"{write(in_words, lang)}: {write(listed, lang)}"
            lines += textwrap.wrap(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return "\n".join(lines)


def _best_example(result: Result) -> Example | None:
    """A wrong value teaches more than a wrong form."""
    if result.tiny_example:
        return result.tiny_example
    examples = [failure.example for failure in result.wrong or result.failures]
    return min(examples, key=lambda example: example.case.size, default=None)


def _shown(example: Example, lang: str) -> dict[Text, Text]:
    title: Text = Sentence.TINY_INPUT
    if example.case.name:
        title = Message(Sentence.SMALLEST_FAILED, case=printable(example.case.name))
    return {
        title: example.shown_input,
        Sentence.RIGHT_ANSWER: example.shown_answer,
        Sentence.YOUR_ANSWER: example.output or Sentence.NOTHING,
        Sentence.WHAT_WENT_WRONG: first_lines(write_lines(example.detail, lang), MOST_DETAIL_LINES),
    }


def _paragraphs_that_fit(text: str, room: int) -> str:
    """Half a picture would explain nothing."""
    paragraphs = text.split("\n\n")
    while paragraphs and len("\n\n".join(paragraphs).splitlines()) > room:
        paragraphs.pop()
    return "\n\n".join(paragraphs)
