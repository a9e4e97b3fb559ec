"""What the teacher and the student should know beside a mark."""

import re
from collections.abc import Mapping, Sequence

from support.classroom.results import CaseResult, Result
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, case_count

# What each known-wrong solution did, under its mistake.
KnownMistakes = Mapping[str, Sequence[CaseResult]]

SIGNS_IN_AN_ERROR = {
    Sentence.INCLUDES_CONIO: r"conio\.h",
    Sentence.PYTHON_2: (
        r"parentheses in call to '(print|exec)'|name '(raw_input|xrange)' is not defined"
    ),
}


def notes_on(result: Result, total_cases: int, known: KnownMistakes) -> list[Text]:
    if result.obstacle:
        return [result.obstacle]
    notes: list[Text] = []
    if result.compile_error:
        notes.append(Sentence.DOES_NOT_COMPILE)
    errors = "\n".join([result.compile_error, *(failure.detail for failure in result.failures)])
    for cause, sign in SIGNS_IN_AN_ERROR.items():
        if re.search(sign, errors):
            notes.append(cause)
    if 0 < len(result.cases) < total_cases:
        notes.append(Message(Sentence.NOT_RUN_FURTHER, count=len(result.cases)))
    if mistake := _likely_mistake(result, known):
        notes.append(Message(Sentence.LIKELY_MISTAKE, mistake=mistake))
    notes += _lost_to_form(result)
    if result.standard:
        notes.append(Message(Sentence.BUILT_WITH, standard=result.standard))
    return notes


def _likely_mistake(result: Result, known: KnownMistakes) -> Text | None:
    if not any(failure.fingerprint and not failure.has_right_values for failure in result.failures):
        return None
    likely: Text | None = None
    for mistake, its_results in known.items():
        if _fingerprints(its_results) == _fingerprints(result.cases):
            likely = Message(Sentence.EITHER, first=likely, second=mistake) if likely else mistake
    return likely


def _fingerprints(results: Sequence[CaseResult]) -> list[bytes | None]:
    return [result.fingerprint for result in results]


def _lost_to_form(result: Result) -> list[Text]:
    lost = [failure for failure in result.failures if failure.has_right_values]
    # Even a program that crashes at once is right where the answer is to print nothing.
    if not any(failure.case.answer.strip() for failure in lost):
        return []
    to_text = [failure for failure in lost if failure.status == 0]
    to_status = [failure for failure in lost if failure.status != 0]
    notes: list[Text] = []
    if to_text:
        notes.append(Message(Sentence.LOST_TO_TEXT, cases=case_count(len(to_text))))
    if to_status:
        notes.append(Message(Sentence.LOST_TO_VOID_MAIN, cases=case_count(len(to_status))))
    return notes
