"""The rows that time io-util itself, on the example that sums N numbers."""

from random import Random

from support.generators import Input, Program, Row
from support.workspace import ROOT

CRATE = "io-util"
EXAMPLE = "sum"
COUNT = 4_000_000
REFERENCE = ROOT / "scripts/bench/sum_by_split.rs"
RUST_IDIOM = Program("Rust's split and parse", REFERENCE)
CPP_LOOP = Program("C++ byte loop", ROOT / "scripts/bench/sum_by_bytes.cpp")


def rows() -> list[Row]:
    found = []
    for work in [
        _numbers("up to 1,000", 1, 1000),
        _numbers("up to ±10^9", -(10**9), 10**9),
        _numbers("up to 10^18", 1, 10**18),
    ]:
        found += [Row(work, RUST_IDIOM, 0.9), Row(work, CPP_LOOP, 1)]
    return found


def _numbers(name: str, least: int, most: int) -> Input:
    def make(chance: Random) -> str:
        numbers = " ".join(str(chance.randint(least, most)) for _ in range(COUNT))
        return f"{COUNT}\n{numbers}\n"

    return Input(f"{COUNT:,} numbers {name}", make)
