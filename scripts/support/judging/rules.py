"""The rules of the judge that we imitate: what it allows, how it compares, and what it may say."""

import enum
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from support.judging.comparison import Comparison
from support.problem.cases import Case
from support.run import environment
from support.run.process import Limits, Run
from support.sentences.english import Sentence

DEFAULT_TIME_LIMIT = 5.0


@dataclass(frozen=True)
class Rules:
    # A solution may read STEM.in and write STEM.out.
    file_stem: str
    limits: Limits
    comparison: Comparison = Comparison()
    variables: Mapping[str, str] = field(default_factory=environment.users_own)

    def limits_for(self, case: Case) -> Limits:
        """The limits for one case. The output may always be twice as long as the case's answer."""
        return replace(self.limits, output=max(self.limits.output, 2 * len(case.answer)))


class Verdict(enum.Enum):
    """The names are what the scripts print."""

    AC = "accepted"
    WA = "wrong answer"
    TLE = "time limit exceeded"
    MLE = "memory limit exceeded"
    RE = "run-time error"
    CE = "compile error"
    SKIP = "not judged"


def verdict_on_limits(run: Run) -> Verdict | None:
    """The verdict for the limit that the run broke, or None if it broke none."""
    if run.flooded:
        return Verdict.WA
    if run.out_of_memory:
        return Verdict.MLE
    return Verdict.TLE if run.timed_out else None


# What a student is told of a failed case.
IN_WORDS = {
    Verdict.WA: Sentence.WRONG_ANSWER,
    Verdict.TLE: Sentence.TOO_SLOW,
    Verdict.MLE: Sentence.TOO_MUCH_MEMORY,
    Verdict.RE: Sentence.CRASH,
}
