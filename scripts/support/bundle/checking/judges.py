"""Which files each judge takes. The table in docs/submitting.md has the same facts."""

from collections.abc import Collection
from typing import NamedTuple


class Judge(NamedTuple):
    name: str
    # Those that a contestant can choose from. It is empty if we do not know them.
    editions: tuple[str, ...]
    # The size of the largest source that it takes, or None if we know of no limit.
    most_bytes: int | None


# A judge that gives rustc no flag for the edition gets this one.
NO_FLAG = "2015"
OMEGAUP_BYTES = 10_240
SPOJ_BYTES = 50_000
JUDGES = [
    Judge("omegaUp", (NO_FLAG,), OMEGAUP_BYTES),
    Judge("DOMjudge", (NO_FLAG,), 262_144),
    Judge("CMS", (NO_FLAG,), 100_000),
    Judge("Judge0", (NO_FLAG,), None),
    Judge("DMOJ", ("2021",), 65_536),
    Judge("Kattis", ("2021",), 131_072),
    Judge("Library Checker", ("2021",), 1_048_576),
    Judge("Codeforces", ("2021", "2024"), 65_535),
    Judge("AtCoder", ("2024",), 524_288),
    Judge("Luogu", ("2024",), None),
    Judge("SPOJ", (), SPOJ_BYTES),
]
EDITIONS = sorted({edition for judge in JUDGES for edition in judge.editions})


def without_any_of(editions: Collection[str]) -> list[Judge]:
    return [judge for judge in JUDGES if judge.editions and not set(judge.editions) & set(editions)]


def limits_below(size: int) -> dict[str, int]:
    """The judges that refuse a file of that size, each with its limit. The smallest is first."""
    limits = sorted((judge.most_bytes, judge.name) for judge in JUDGES if judge.most_bytes)
    return {name: limit for limit, name in limits if limit < size}
