"""Notices a program that may give every answer rightly, but in words of its own.

It may print `Es compuesto` for `No es primo`. We have no list of words. We only see that it sorts
the cases into the same groups as the answers do.
"""

import os
from collections.abc import Sequence
from dataclasses import replace

from support.judging.assessment import Assessment, Outcome
from support.judging.records import Record
from support.judging.values.answer_text import AnswerText
from support.judging.values.tokens import NUMBER, text_of


def with_doubts(
    assessments: Sequence[Assessment], records: Sequence[Record], answers: AnswerText
) -> Sequence[Assessment]:
    """The assessments of all the cases. For such a program, the wrong ones are doubtful."""
    if not (answers.is_in_words and all(record.has_ended for record in records)):
        return assessments
    right = [tuple(answers.values_of(record.case.answer)) for record in records]
    gives_another_answer = any(
        answers.is_another_answer(each.values or [], values)
        for each, values in zip(assessments, right, strict=True)
    )
    # If no two cases share an answer, any program that prints its input would pass the test.
    if gives_another_answer or len(set(right)) == len(right):
        return assessments

    outputs = [text_of(record.run.output) for record in records]
    # The program may also repeat its input, as in `8 es compuesto`.
    without_numbers = [NUMBER.sub(" ", output) for output in outputs]
    if not any(_makes_the_same_groups(texts, right) for texts in (outputs, without_numbers)):
        return assessments
    return [
        replace(each, outcome=Outcome.DOUBTFUL, is_reworded=True) if each.is_wrong else each
        for each in assessments
    ]


def _makes_the_same_groups(outputs: Sequence[str], answers: Sequence[tuple[str, ...]]) -> bool:
    """Whether two outputs are the same exactly when their answers are, and each says something."""
    printed = [" ".join(output.split()) for output in outputs]
    pairs = set(zip(printed, answers, strict=True))
    # An output that all the others start with is only a prompt.
    prompt = os.path.commonprefix(printed) if len(pairs) > 1 else ""
    is_silent = any(answer and text in ("", prompt) for text, answer in pairs)
    return len(pairs) == len(set(printed)) == len(set(answers)) and not is_silent
