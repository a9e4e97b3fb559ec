"""Shows one failure in few lines: the input, both answers, and why ours is right."""

from collections.abc import Sequence
from dataclasses import dataclass

from support.judging.records import Record
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import excerpt

MOST_INPUT_LINES = 16
MOST_INPUT_BYTES = 600
MOST_ANSWER_LINES = 5


@dataclass(frozen=True)
class Example:
    """What is kept of an attempt. The whole output may be far too large."""

    case: Case
    verdict: Verdict
    detail: Sequence[Text]
    output: str

    @staticmethod
    def of(attempt: Record) -> "Example":
        # The time that it took would differ from one run to the next.
        is_slow = attempt.verdict == Verdict.TLE
        detail = [Sentence.PAST_THE_TIME_LIMIT] if is_slow else attempt.detail
        output = excerpt(attempt.run.output, MOST_ANSWER_LINES)
        return Example(attempt.case, attempt.verdict, detail, output)

    @property
    def is_small(self) -> bool:
        case = self.case
        return case.size <= MOST_INPUT_BYTES and case.given.count(b"\n") <= MOST_INPUT_LINES

    @property
    def shown_input(self) -> Text:
        given = self.case.given
        if self.is_small:
            return excerpt(given, MOST_INPUT_LINES + 1) or Sentence.NOTHING
        start = excerpt(given.split(b"\n")[0][:40])
        return Message(Sentence.LARGE_INPUT, words=len(given.split()), start=start)

    @property
    def shown_answer(self) -> Text:
        return excerpt(self.case.answer, MOST_ANSWER_LINES) or Sentence.NOTHING
