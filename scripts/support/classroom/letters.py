"""Writes the letter to a student."""

from collections import Counter
from collections.abc import Callable

from support.classroom.marks import Report, Scale
from support.classroom.privacy import without_folders
from support.classroom.results import Result
from support.diagnosis import failure_text
from support.judging.assessment import Assessment, Outcome
from support.judging.rules import Verdict
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, case_count, write, write_lines, write_sections
from support.text import excerpt, printable

MOST_LINES = 80
MOST_INPUT_LINES = 16
MOST_INPUT_BYTES = 600


def letter(
    report: Report, problem: str, scale: Scale, explain: Callable[[Case], str], lang: str
) -> str:
    result = report.result
    heading = [f"{report.student.name}: {problem}", write(_summary(report, scale), lang)]
    notes = [note for note in report.notes if not _is_in_the_summary(note)]
    parts: dict[Text, Text] = {
        Sentence.NOTES: "\n".join(printable(write(note, lang)) for note in notes),
        Sentence.COMPILER_SAID: result.compile_error or "",
        Sentence.CASES_FAILED: write_lines(_counts_of_failures(result), lang),
    }
    if example := _best_example(result):
        parts[_title_of(example.case, result.is_in_doubt)] = _shown_input(example.case)
        parts |= failure_text.shown(example, lang)
        if result.is_in_doubt:  # We do not know that anything went wrong.
            del parts[Sentence.WHAT_WENT_WRONG]
        if _is_small(example.case):
            # The heading, and the empty line and the title above the explanation.
            room = MOST_LINES - len(write_sections(parts, lang).splitlines()) - 4
            parts[Sentence.WHY_RIGHT] = _paragraphs_that_fit(explain(example.case), room)
    lines = [*map(printable, heading), write_sections(parts, lang)]
    return without_folders("\n".join(lines)).rstrip() + "\n"


def _summary(report: Report, scale: Scale) -> Text:
    if report.mark is None:
        return Sentence.NO_MARK
    result = report.result
    cases = case_count(scale.cases)
    passed = Message(Sentence.PASSED, file=result.file, passed=result.passed, cases=cases)
    if result.lost_to_form and scale.forgiven_percent:
        lost, percent = case_count(result.lost_to_form), scale.forgiven_percent
        passed = Message(Sentence.AND_IS_FORGIVEN, passed=passed, cases=lost, percent=percent)
    mark, top = scale.write(report.mark), scale.write(scale.out_of)
    return Message(Sentence.MARK, mark=mark, top=top, passed=passed)


def _is_in_the_summary(note: Text) -> bool:
    return isinstance(note, Message) and note.sentence == Sentence.FORGIVEN


def _counts_of_failures(result: Result) -> list[Text]:
    if result.is_in_doubt:
        return []
    counts = Counter(failure.verdict_in_words for failure in result.wrong)
    # If all are lost only to form, the notes have said so.
    if result.wrong and result.lost_to_form:
        counts[Sentence.ONLY_THE_FORM] = result.lost_to_form
    return [
        Message(Sentence.SO_MANY, verdict=verdict, cases=case_count(count))
        for verdict, count in counts.items()
    ]


def _best_example(result: Result) -> Assessment | None:
    """Best is a wrong value, on a small input whose answer is not empty."""
    if result.is_in_doubt:
        return min(result.with_outcome(Outcome.DOUBTFUL), key=lambda each: each.case.size)
    if result.diagnosis.example:
        return result.diagnosis.example
    failures = result.wrong or result.failures
    # A run that was accepted with our help would show two answers that are the same.
    shown = [each for each in failures if each.record.verdict != Verdict.AC]
    shown.sort(key=lambda each: (each.outcome, not each.case.answer.strip(), each.case.size))
    return shown[0] if shown else None


def _title_of(case: Case, is_in_doubt: bool) -> Text:
    if not case.name:
        return Sentence.TINY_INPUT if _is_small(case) else Sentence.AN_INPUT
    sentence = Sentence.A_DOUBTFUL_CASE if is_in_doubt else Sentence.A_FAILED_CASE
    return Message(sentence, case=printable(case.name))


def _is_small(case: Case) -> bool:
    return case.size <= MOST_INPUT_BYTES and case.given.count(b"\n") <= MOST_INPUT_LINES


def _shown_input(case: Case) -> Text:
    if _is_small(case):
        return excerpt(case.given, MOST_INPUT_LINES + 1) or Sentence.NOTHING
    start = excerpt(case.given.split(b"\n")[0][:40])
    return Message(Sentence.LARGE_INPUT, size=case.size, start=start)


def _paragraphs_that_fit(text: str, room: int) -> str:
    """The first paragraphs that fit in `room` lines. Half a picture would explain nothing."""
    paragraphs = text.split("\n\n")
    while paragraphs and len("\n\n".join(paragraphs).splitlines()) > room:
        paragraphs.pop()
    return "\n\n".join(paragraphs)
