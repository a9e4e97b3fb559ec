"""What the marking of one student found."""

from dataclasses import dataclass, field

from support.judging.form import Loss
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.sentences.message import Text


@dataclass(frozen=True)
class CaseResult:
    """What is kept of an attempt."""

    case: Case
    verdict: Verdict
    detail: list[Text]
    output: str
    # Equal for two outputs with the same values. A run that was cut off has none.
    fingerprint: bytes | None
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

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.cases if result.verdict != Verdict.AC]

    @property
    def passed(self) -> int:
        return 0 if self.compile_error else len(self.cases) - len(self.failures)

    @property
    def lost_to_form(self) -> int:
        wrong = [failure for failure in self.failures if not failure.loss]
        return len(self.cases) - len(wrong) - self.passed

    @property
    def verdict(self) -> Verdict:
        """That of the first failure."""
        if self.compile_error:
            return Verdict.CE
        return self.failures[0].verdict if self.failures else Verdict.AC
