"""What a problem's `generate.py` provides, and the terms in which it lists its benchmarks."""

import importlib.util
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Protocol, cast

from . import fixtures
from .terminal import ScriptError
from .workspace import ROOT


@dataclass(frozen=True)
class Input:
    """A benchmark's input, which `make` builds from a seeded source of chance."""

    name: str
    make: Callable[[Random], str]


@dataclass(frozen=True)
class Program:
    """A baseline to compare with: a source file, or an installed command."""

    name: str
    runs: Path | tuple[str, ...]


EMPTY_PROGRAM = Program("empty program", ROOT / "scripts/bench/empty.rs")
COUNT_LINES = Program("wc -l", ("wc", "-l"))


@dataclass(frozen=True)
class Row:
    """`work` should take at most `target` times as long as `baseline`.

    A `Program` runs on the same input. An `Input` is run by the same program.
    """

    work: Input
    baseline: Program | Input
    target: float
    max_mib: float | None = None
    # Applied to `work` as (old, new), for a spacing that must not change the answer.
    respacing: tuple[str, str] | None = None
    note: str = ""


def respaced_rows(clean: Input) -> list[Row]:
    """The other usual spacings of an input, each at most twice as slow as the clean one."""
    spacings = {
        "CRLF": ("\n", "\r\n"),
        "tabs": (" ", "\t"),
        "commas": (" ", ","),
        "trailing spaces": ("\n", " \n"),
        "one line": ("\n", " "),
    }
    return [Row(clean, clean, 2, respacing=it, note=name) for name, it in spacings.items()]


class Generator(Protocol):
    # A plain, independent solution that gives the answers to the benchmarks.
    REFERENCE: Path
    BENCHMARKS: Sequence[Row]

    def inputs(self, chance: Random, format: str) -> Iterator[str]:
        """Legal inputs without end, small ones first."""

    def smaller(self, text: str, format: str) -> Iterator[str]:
        """Legal inputs that are a step simpler than `text`, the boldest step first."""


def load(problem: str) -> Generator:
    path = fixtures.folder(problem) / "tools/generate.py"
    if not path.exists() and (path.parents[1] / path.name).exists():
        path = path.parents[1] / path.name
    spec = importlib.util.spec_from_file_location(f"generate_{problem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise ScriptError(f"{problem} has no generator: {path} is missing")
    # A dataclass looks its module up while it is being defined.
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return cast(Generator, module)


def without_a_part(length: int) -> Iterator[list[int]]:
    """The places of a list that remain when a half is cut out, then a quarter, and so on."""
    size = length
    while size > 0:
        for start in range(0, length, size):
            yield [*range(start), *range(start + size, length)]
        size //= 2
