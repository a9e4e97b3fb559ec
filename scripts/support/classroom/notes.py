"""What the teacher and the student should know beside a mark."""

import re
from collections import Counter

from support.classroom.marks import Scale
from support.classroom.results import Result
from support.diagnosis.failure_text import faults_of_form
from support.judging.assessment import Loss, Outcome
from support.judging.runner import HOPELESS
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, case_count, write, write_lines

SIGNS_IN_AN_ERROR = {
    Sentence.INCLUDES_CONIO: r"conio\.h.{0,2} (No such file|file not found)",
    Sentence.PYTHON_2: (
        r"parentheses in call to '(print|exec)'|name '(raw_input|xrange)' is not defined"
    ),
}


LOST_TO = {
    Loss.TEXT: Sentence.LOST_TO_TEXT,
    Loss.PROMPT: Sentence.LOST_TO_A_PROMPT,
    Loss.CHARACTER: Sentence.LOST_TO_CHARACTER,
    Loss.EXIT_STATUS: Sentence.LOST_TO_STATUS,
    Loss.WAITING: Sentence.LOST_TO_WAITING,
    Loss.FFLUSH: Sentence.LOST_TO_FFLUSH,
    Loss.SECOND_READER: Sentence.LOST_TO_SECOND_READER,
    Loss.WINDOWS: Sentence.LOST_TO_WINDOWS,
}


def notes_on(result: Result, scale: Scale) -> list[Text]:
    if result.obstacle:
        return [result.obstacle]
    if result.is_in_doubt:
        return [_both_marks(result, scale)]
    notes = _causes_in_the_errors(result)
    if 0 < len(result.assessments) < scale.cases:
        spared = case_count(scale.cases - len(result.assessments))
        notes.append(Message(Sentence.NOT_RUN_FURTHER, count=HOPELESS, cases=spared))
    notes += result.diagnosis.notes
    losses = Counter(each.loss for each in result.with_outcome(Outcome.LOST_TO_FORM) if each.loss)
    notes += [_lost_to(loss, count, result) for loss, count in losses.items()]
    if result.late_exception and write(result.late_exception) not in map(write, notes):
        notes.append(result.late_exception)
    if result.lost_to_form and scale.forgiven_percent:
        notes.append(Message(Sentence.FORGIVEN, percent=scale.forgiven_percent))
    if result.passed == 0 and not notes:
        notes.append(Message(Sentence.NO_CASE_PASSED, verdict=result.failures[0].verdict_in_words))
    notes += faults_of_form(result.assessments, already_said=losses)
    if result.passed_over:
        notes.append(Message(Sentence.PASSED_OVER, files=result.passed_over))
    if result.standard:
        notes.append(Message(Sentence.BUILT_WITH, standard=result.standard))
    return notes


def _both_marks(result: Result, scale: Scale) -> Text:
    percent = scale.forgiven_percent
    return Message(
        Sentence.IN_DOUBT,
        cases=case_count(len(result.with_outcome(Outcome.DOUBTFUL))),
        if_form=scale.write(scale.worth_of(result.earned_at_best(percent))),
        if_wrong=scale.write(scale.worth_of(result.earned(percent))),
    )


def _causes_in_the_errors(result: Result) -> list[Text]:
    causes: list[Text] = []
    errors = [line for failure in result.failures for line in failure.record.detail]
    if result.compile_error:
        causes.append(Sentence.DOES_NOT_COMPILE)
        errors.append(result.compile_error)
    all_errors = write_lines(errors)
    causes += [cause for cause, sign in SIGNS_IN_AN_ERROR.items() if re.search(sign, all_errors)]
    return causes


def _lost_to(loss: Loss, count: int, result: Result) -> Text:
    is_void_main = loss == Loss.EXIT_STATUS and result.has_void_main
    sentence = Sentence.LOST_TO_VOID_MAIN if is_void_main else LOST_TO[loss]
    return Message(sentence, cases=case_count(count))
