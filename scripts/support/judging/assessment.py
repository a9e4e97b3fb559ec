"""What a run is worth to a teacher: its one outcome, and what a report needs to explain that."""

import enum
from dataclasses import dataclass, replace

from support.judging.records import Record
from support.judging.rules import IN_WORDS, Verdict
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Text

# The answer to one case, without prompts and labels. It is None if the run was cut off.
Values = list[str] | None


class Outcome(enum.IntEnum):
    """From the worst to the best."""

    WRONG = enum.auto()
    # It counts as wrong, but may be right in a form that we do not know.
    DOUBTFUL = enum.auto()
    # A judge would refuse it, although its values are right.
    LOST_TO_FORM = enum.auto()
    ACCEPTED = enum.auto()


class Loss(enum.Enum):
    """A fault of form: something that fails a case even if the values are right."""

    TEXT = enum.auto()
    CHARACTER = enum.auto()
    EXIT_STATUS = enum.auto()
    WAITING = enum.auto()
    WINDOWS = enum.auto()
    FFLUSH = enum.auto()
    SECOND_READER = enum.auto()


@dataclass(frozen=True)
class Help:
    """Something that we gave a program and that no judge gives: Enter, or a stand-in."""

    # The fault that it makes up for.
    loss: Loss
    # The case's verdict without it. It is SKIP if the case was never run so.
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
    # Why it is lost to form. A wrong run has one if it surely has such a fault as well.
    loss: Loss | None = None
    # The lines that a report quotes. They are empty for an accepted run.
    shown_answer: str = ""
    shown_output: str = ""

    @property
    def case(self) -> Case:
        return self.record.case

    @property
    def is_wrong(self) -> bool:
        """Whether it earns nothing, even when form is forgiven."""
        return self.outcome in (Outcome.WRONG, Outcome.DOUBTFUL)

    @property
    def verdict_in_words(self) -> Text:
        """For a wrong one. That may be a run that was accepted only for printing nothing."""
        return IN_WORDS.get(self.record.verdict, Sentence.WRONG_ANSWER)

    def with_stand_in(self, stand_in: Help) -> "Assessment":
        """The assessment if the program was built with that help. It is lost to form at best."""
        if self.is_wrong:
            return self
        return replace(
            self,
            outcome=Outcome.LOST_TO_FORM,
            strict_verdict=stand_in.verdict_without,
            loss=stand_in.loss,
        )

    def unforgiven(self, is_in_doubt: bool) -> "Assessment":
        """The assessment if its form is not to be forgiven."""
        if self.outcome != Outcome.LOST_TO_FORM:
            return self
        return replace(self, outcome=Outcome.DOUBTFUL if is_in_doubt else Outcome.WRONG)
