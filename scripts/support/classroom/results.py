"""What the marking of one student found, or why there is no mark."""

from collections.abc import Sequence
from dataclasses import dataclass

from support.diagnosis.diagnose import Diagnosis
from support.judging.assessment import Assessment, Outcome
from support.judging.observer import Observer
from support.judging.rules import Verdict
from support.sentences.message import Text


class Unmarkable(Exception):
    """The reason goes to the teacher and to the student."""

    def __init__(self, reason: Text) -> None:
        super().__init__()
        self.reason = reason


@dataclass(frozen=True)
class Result:
    file: str = ""
    standard: str = ""
    # With a compile error, these are of the program as the stand-ins for Windows built it.
    assessments: Sequence[Assessment] = ()
    compile_error: Text | None = None
    passed_over: str = ""
    has_void_main: bool = False
    # An exception that came after the program had printed the right values.
    late_exception: Text | None = None
    # Why there is no mark, if there is none.
    obstacle: Text | None = None
    # Whether there is no mark because --forgive is on, and the doubtful cases may all be right.
    is_in_doubt: bool = False
    # It is kept only for a wrong program, which the diagnosis will ask about more inputs.
    observer: Observer | None = None
    diagnosis: Diagnosis = Diagnosis()

    def with_outcome(self, outcome: Outcome) -> list[Assessment]:
        return [each for each in self.assessments if each.outcome == outcome]

    @property
    def failures(self) -> list[Assessment]:
        return [each for each in self.assessments if each.outcome != Outcome.ACCEPTED]

    @property
    def wrong(self) -> list[Assessment]:
        """The failures that are not only of form."""
        return [each for each in self.assessments if each.is_wrong]

    @property
    def passed(self) -> int:
        return len(self.with_outcome(Outcome.ACCEPTED))

    @property
    def lost_to_form(self) -> int:
        return len(self.with_outcome(Outcome.LOST_TO_FORM))

    def earned(self, forgiven_percent: float) -> float:
        """How many cases it is worth."""
        return self.passed + self.lost_to_form * forgiven_percent / 100

    def earned_at_best(self, forgiven_percent: float) -> float:
        """Like `earned`, if the teacher forgives the doubtful cases too."""
        in_doubt = len(self.with_outcome(Outcome.DOUBTFUL)) if self.is_in_doubt else 0
        return self.earned(forgiven_percent) + in_doubt * forgiven_percent / 100

    @property
    def verdict(self) -> Verdict:
        """A judge's verdict, which is that of the first failure."""
        if self.compile_error:
            return Verdict.CE
        return self.failures[0].strict_verdict if self.failures else Verdict.AC
