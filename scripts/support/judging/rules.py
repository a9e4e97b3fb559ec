"""The rules of the judge that we imitate: what it allows, and how it compares."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from support.judging.comparison import Comparison
from support.run import environment
from support.run.process import Limits

DEFAULT_TIME_LIMIT = 5.0


@dataclass(frozen=True)
class Rules:
    # A solution may read STEM.in and write STEM.out.
    file_stem: str
    limits: Limits
    comparison: Comparison = Comparison()
    variables: Mapping[str, str] = field(default_factory=environment.users_own)
