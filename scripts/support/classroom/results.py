"""What the marking of one student found."""

from dataclasses import dataclass, field

from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.sentences.message import Text


@dataclass(frozen=True)
class CaseResult:
    """What is kept of an attempt. The whole output may be far too large."""

    case: Case
    verdict: Verdict
    detail: str
    output: str
    # Equal for two outputs with the same values. A run that was cut off has none.
    fingerprint: bytes | None
    has_right_values: bool
    status: int


@dataclass(frozen=True)
class Result:
    file: str = ""
    standard: str = ""
    cases: list[CaseResult] = field(default_factory=list)
    compile_error: str = ""
    # Why there is no mark, if there is none.
    obstacle: Text | None = None

    @property
    def failures(self) -> list[CaseResult]:
        return [result for result in self.cases if result.verdict != Verdict.AC]

    @property
    def passed(self) -> int:
        return len(self.cases) - len(self.failures)

    @property
    def verdict(self) -> Verdict:
        """That of the first failure."""
        if self.compile_error:
            return Verdict.CE
        return self.failures[0].verdict if self.failures else Verdict.AC
