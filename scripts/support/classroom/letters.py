"""Writes the letter to a student."""

from collections.abc import Callable

from support.classroom.marks import Report, Scale
from support.classroom.privacy import without_folders
from support.classroom.results import CaseResult
from support.judging.explanation import MOST_LINES
from support.judging.verdicts import IN_WORDS
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write, write_lines
from support.text import excerpt, printable, sections


def letter(report: Report, problem: str, scale: Scale, explain: Callable[[Case], str]) -> str:
    failures = report.result.failures
    failed = [
        printable(f"{failure.case.name}: {write(IN_WORDS[failure.verdict])}")
        for failure in failures
    ]
    parts: dict[Text, Text] = {
        Sentence.NOTES: "\n".join(printable(write(note)) for note in report.notes),
        Sentence.COMPILER_SAID: report.result.compile_error or "",
        Sentence.CASES_FAILED: "\n".join(failed),
    }
    if failures:
        parts |= _example(min(failures, key=lambda failure: failure.case.size), explain)
    lines = [
        printable(f"{report.student.name}: {problem}"),
        printable(write(_summary(report, scale))),
        sections({write(title): write(text) for title, text in parts.items()}),
    ]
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


def _example(failure: CaseResult, explain: Callable[[Case], str]) -> dict[Text, Text]:
    case = failure.case
    title = Message(Sentence.SMALLEST_FAILED, case=printable(case.name))
    return {
        title: excerpt(case.given, MOST_LINES),
        Sentence.RIGHT_ANSWER: excerpt(case.answer) or Sentence.NOTHING,
        Sentence.YOUR_ANSWER: failure.output or Sentence.NOTHING,
        Sentence.WHAT_WENT_WRONG: write_lines(failure.detail),
        Sentence.WHY_RIGHT: explain(case),
    }
