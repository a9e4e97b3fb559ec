"""What a report says of a failure, in a letter or from stress.py."""

from collections.abc import Collection, Sequence

from support.judging.assessment import Assessment, Loss
from support.judging.diff import LINE, WORD
from support.judging.rules import Verdict
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write_lines
from support.text import first_lines

MOST_LINES_OF_FAULTS = 14
ALSO_LOSES_TO = {
    Loss.EXIT_STATUS: Sentence.ALSO_STATUS,
    Loss.WAITING: Sentence.ALSO_WAITING,
}


def shown(
    failure: Assessment,
    lang: str,
    answers_title: Text = Sentence.RIGHT_ANSWER,
    faults_title: Text = Sentence.WHAT_WENT_WRONG,
    is_for_a_letter: bool = True,
) -> dict[Text, Text]:
    """The two answers and what went wrong, under their titles. A letter must stay short."""
    faults = write_lines(_what_went_wrong(failure, is_for_a_letter), lang)
    return {
        answers_title: failure.shown_answer or Sentence.NOTHING,
        Sentence.YOUR_ANSWER: failure.shown_output or Sentence.NOTHING,
        faults_title: first_lines(faults, MOST_LINES_OF_FAULTS) if is_for_a_letter else faults,
    }


def _what_went_wrong(failure: Assessment, is_for_a_letter: bool) -> list[Text]:
    """A crash, a broken limit, or the lines that differ. A letter has those lines only if its two
    quoted answers look the same."""
    if failure.record.verdict == Verdict.TLE:  # The time that it took would differ from run to run.
        return [Sentence.PAST_THE_TIME_LIMIT]
    answer, output = (
        text.removeprefix("...").removesuffix("...").split()
        for text in (failure.shown_answer, failure.shown_output)
    )
    if answer == output or not is_for_a_letter:
        return failure.record.detail
    return [text for text in failure.record.detail if not _is_a_difference(text)]


def _is_a_difference(text: Text) -> bool:
    if isinstance(text, Message):
        return text.sentence in (LINE.differs, WORD.differs)
    return text == "..."


def faults_of_form(assessments: Sequence[Assessment], already_said: Collection[Loss]) -> list[Text]:
    """A note on a fault, such as an exit status, that would remain if the values were right."""
    losses = {each.loss for each in assessments if each.is_wrong and each.values}
    # We name a fault only if all the cases have it. Otherwise the wrong values may be its cause.
    loss = losses.pop() if len(losses) == 1 else None
    return [ALSO_LOSES_TO[loss]] if loss in ALSO_LOSES_TO and loss not in already_said else []
