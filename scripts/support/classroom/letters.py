"""Writes the letter to a student."""

import textwrap
from collections.abc import Callable, Sequence

from support.classroom.marks import Report, Scale
from support.classroom.privacy import without_folders
from support.classroom.results import Result
from support.judging.records import Record
from support.judging.verdicts import IN_WORDS, Verdict
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write, write_lines, write_sections
from support.text import excerpt, first_lines, printable

MOST_LINES = 80
MOST_DETAIL_LINES = 14
MOST_CASES_NAMED = 12
WIDTH = 96
MOST_INPUT_LINES = 16
MOST_INPUT_BYTES = 600
MOST_ANSWER_LINES = 5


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
        if _is_small(example.case):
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


def _cases_failed(failures: Sequence[Record], lang: str) -> str:
    lines = []
    for verdict, in_words in IN_WORDS.items():
        names = [each.case.name for each in failures if _verdict_shown(each) == verdict]
        listed: Text = printable(", ".join(names[:MOST_CASES_NAMED]))
        if len(names) > MOST_CASES_NAMED:
            listed = Message(Sentence.AND_MORE, some=listed, count=len(names) - MOST_CASES_NAMED)
        if names:
            line = f"{write(in_words, lang)}: {write(listed, lang)}"
            lines += textwrap.wrap(line, WIDTH, subsequent_indent="  ", break_on_hyphens=False)
    return "\n".join(lines)


def _verdict_shown(failure: Record) -> Verdict:
    return Verdict.TLE if failure.had_enter and not failure.is_wrong else failure.verdict


def _best_example(result: Result) -> Record | None:
    """A wrong value teaches more than a wrong form."""
    failures = result.wrong or [each for each in result.failures if each.verdict != Verdict.AC]
    smallest = min(failures, key=lambda failure: failure.case.size, default=None)
    return result.diagnosis.example or smallest


def _shown(example: Record, lang: str) -> dict[Text, Text]:
    case = example.case
    title: Text = Sentence.TINY_INPUT
    if case.name:
        title = Message(Sentence.SMALLEST_FAILED, case=printable(case.name))
    # The time that it took would differ from one run to the next.
    detail = [Sentence.PAST_THE_TIME_LIMIT] if example.verdict == Verdict.TLE else example.detail
    return {
        title: _shown_input(case),
        Sentence.RIGHT_ANSWER: excerpt(case.answer, MOST_ANSWER_LINES) or Sentence.NOTHING,
        Sentence.YOUR_ANSWER: excerpt(example.run.output, MOST_ANSWER_LINES) or Sentence.NOTHING,
        Sentence.WHAT_WENT_WRONG: first_lines(write_lines(detail, lang), MOST_DETAIL_LINES),
    }


def _is_small(case: Case) -> bool:
    return case.size <= MOST_INPUT_BYTES and case.given.count(b"\n") <= MOST_INPUT_LINES


def _shown_input(case: Case) -> Text:
    if _is_small(case):
        return excerpt(case.given, MOST_INPUT_LINES + 1) or Sentence.NOTHING
    start = excerpt(case.given.split(b"\n")[0][:40])
    return Message(Sentence.LARGE_INPUT, words=len(case.given.split()), start=start)


def _paragraphs_that_fit(text: str, room: int) -> str:
    """Half a picture would explain nothing."""
    paragraphs = text.split("\n\n")
    while paragraphs and len("\n\n".join(paragraphs).splitlines()) > room:
        paragraphs.pop()
    return "\n\n".join(paragraphs)
