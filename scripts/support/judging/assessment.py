"""What a run is worth to a teacher: its outcome, and what a report needs to explain that.

A case is *lost to form* if its values are right but a judge would refuse the run, as for the
output `The sum is 7` where the answer is `7`.
"""

import enum
from dataclasses import dataclass, replace

from support.judging.records import Record
from support.judging.rules import IN_WORDS, Verdict
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Text

# An output's words and numbers, without prompts and labels. It is None if the run was cut off.
Values = list[str] | None


class Outcome(enum.IntEnum):
    """From the worst to the best."""

    WRONG = enum.auto()
    # It counts as wrong, but may be right: it has the answer's numbers among other text, say.
    DOUBTFUL = enum.auto()
    # A judge would refuse it, although its values are right.
    LOST_TO_FORM = enum.auto()
    ACCEPTED = enum.auto()


class Loss(enum.Enum):
    """A fault of form: something that fails a case even if the values are right."""

    TEXT = enum.auto()
    PROMPT = enum.auto()
    CHARACTER = enum.auto()
    EXIT_STATUS = enum.auto()
    WAITING = enum.auto()
    WINDOWS = enum.auto()
    FFLUSH = enum.auto()
    SECOND_READER = enum.auto()


@dataclass(frozen=True)
class Help:
    """Something that we gave a program and that no judge gives, such as Enter or a `conio.h`."""

    # The program's fault, which made the help necessary.
    loss: Loss
    # The case's verdict without the help. It is SKIP if the case was run only with the help.
    verdict_without: Verdict


def strict_verdict_on(record: Record, help: Help | None) -> Verdict:
    """The verdict of a judge, which gives no help."""
    return help.verdict_without if help else record.verdict


@dataclass(frozen=True)
class Assessment:
    record: Record
    outcome: Outcome
    # A judge's verdict on the case. It differs from the record's if that run had help.
    strict_verdict: Verdict
    values: Values
    # The run's fault of form. A run with wrong values may have one too.
    loss: Loss | None = None
    # The lines that a report quotes. They are empty for an accepted run.
    shown_answer: str = ""
    shown_output: str = ""
    # Whether it is doubtful because it may say the answer in another way: in other words, with a
    # decimal comma, or with its labels in another order.
    is_reworded: bool = False

    @property
    def case(self) -> Case:
        return self.record.case

    @property
    def is_wrong(self) -> bool:
        """Whether the case earns nothing, even with `--forgive`."""
        return self.outcome in (Outcome.WRONG, Outcome.DOUBTFUL)

    @property
    def verdict_in_words(self) -> Text:
        """What a student is told of a failed case.

        A run that a judge would accept gets "wrong answer". That happens if we helped a program
        that never prints anything, on a case whose answer is empty.
        """
        return IN_WORDS.get(self.record.verdict, Sentence.WRONG_ANSWER)

    def with_stand_in(self, stand_in: Help) -> "Assessment":
        """This assessment, for a program that was built with help: a right case is lost to form."""
        if self.is_wrong:
            return self
        return replace(
            self,
            outcome=Outcome.LOST_TO_FORM,
            strict_verdict=stand_in.verdict_without,
            loss=stand_in.loss,
        )

    def unforgiven(self, is_in_doubt: bool) -> "Assessment":
        """This assessment, but a case that was lost to form now counts as wrong or doubtful."""
        if self.outcome != Outcome.LOST_TO_FORM:
            return self
        return replace(self, outcome=Outcome.DOUBTFUL if is_in_doubt else Outcome.WRONG)
