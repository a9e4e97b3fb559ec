"""What the marking of one student found."""

from dataclasses import dataclass, field

from support.diagnosis.example import Example
from support.judging.form import Loss
from support.judging.verdicts import Verdict
from support.sentences.message import Text


@dataclass(frozen=True)
class CaseResult:
    example: Example
    broke_a_limit: bool
    # What it is lost to, if its values are right.
    loss: Loss | None


@dataclass(frozen=True)
class Result:
    file: str = ""
    standard: str = ""
    # With a compile error, these are of the program as the stand-ins for Windows built it.
    cases: list[CaseResult] = field(default_factory=list)
    compile_error: Text | None = None
    passed_over: str = ""
    has_void_main: bool = False
    # Why there is no mark, if there is none.
    obstacle: Text | None = None
    diagnosis: list[Text] = field(default_factory=list)
    tiny_example: Example | None = None

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.cases if result.example.verdict != Verdict.AC]

    @property
    def wrong(self) -> list[CaseResult]:
        """The failures that are not only of form."""
        return [failure for failure in self.failures if not failure.loss]

    @property
    def passed(self) -> int:
        return 0 if self.compile_error else len(self.cases) - len(self.failures)

    @property
    def lost_to_form(self) -> int:
        return len(self.cases) - len(self.wrong) - self.passed

    @property
    def verdict(self) -> Verdict:
        """That of the first failure."""
        if self.compile_error:
            return Verdict.CE
        return self.failures[0].example.verdict if self.failures else Verdict.AC
