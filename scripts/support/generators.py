"""What a problem's `generate.py` provides, and the types with which it lists its benchmarks."""

import contextlib
import importlib.util
import io
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Protocol, cast

from support.errors import ScriptError
from support.workspace import ROOT, fixtures_of

HOW_TO_WRITE_ONE = (
    "it is not run as a script: it must define `inputs(chance, format)`, "
    "as fixtures/README.md shows"
)
DEFINES_A_FUNCTION = re.compile(rb"\bdef (inputs|smaller)\b")


@dataclass(frozen=True)
class Input:
    """A benchmark's input, which `make` builds from a seeded random generator."""

    name: str
    make: Callable[[Random], str]


@dataclass(frozen=True)
class Program:
    """A baseline to compare with: a source file, or an installed command."""

    name: str
    runs: Path | tuple[str, ...]


EMPTY_PROGRAM = Program("empty program", ROOT / "scripts/bench/empty.rs")
COUNT_LINES = Program("wc -l", ("wc", "-l"))
# bench.py builds this one from our own sources.
NO_BULK_READ = Program("no bulk read", ())


@dataclass(frozen=True)
class Row:
    """`work` should take at most `target` times as long as `baseline`.

    A `Program` runs on the same input. An `Input` is run by the same program.
    """

    work: Input
    baseline: Program | Input
    target: float
    max_mib: float | None = None
    # A replacement to make in `work`, such as a tab for each space. The answer must stay the same.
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
    return [Row(clean, clean, 2, respacing=pair, note=name) for name, pair in spacings.items()]


def respelled_rows(clean: Input) -> list[Row]:
    """Rows for valid inputs that io-util's bulk read often cannot take, such as `+5` for `5`."""

    def row(name: str, pattern: str, choices: Sequence[str]) -> Row:
        def make(chance: Random) -> str:
            return re.sub(pattern, lambda _: chance.choice(choices), clean.make(chance))

        return Row(Input(f"{clean.name}, {name}", make), NO_BULK_READ, 1.3)

    before_a_number = r"\b(?=\d)"
    return [
        row("+ on 1 in 100", before_a_number, ["+"] + [""] * 99),
        row("+ on 1 in 1,000", before_a_number, ["+"] + [""] * 999),
        row("leading zeros", before_a_number, ["0"]),
        row("random spacing", " ", [" ", "  ", "\t", " \t "]),
    ]


class Generator(Protocol):
    """stress.py needs `inputs`, and shrinks with `smaller`. bench.py needs the two constants."""

    # A plain, independent solution that gives the answers to the benchmarks.
    REFERENCE: Path
    BENCHMARKS: Sequence[Row]

    def inputs(self, chance: Random, format: str) -> Iterator[str]:
        """An endless series of legal inputs, small ones first."""

    def smaller(self, text: str, format: str) -> Iterator[str]:
        """Legal inputs that are a step simpler than `text`, the largest step first."""


def path_of(problem: str) -> Path:
    """A generator lies in `tools/`, or else at the top of the problem's folder."""
    usual = fixtures_of(problem) / "tools/generate.py"
    at_the_top = fixtures_of(problem) / "generate.py"
    return at_the_top if at_the_top.exists() and not usual.exists() else usual


def load(problem: str, *needed: str) -> Generator:
    path = path_of(problem)
    spec = importlib.util.spec_from_file_location(f"generate_{problem}", path)
    if not (path.is_file() and spec and spec.loader):
        raise ScriptError(f"{problem} has no generator: {path} is missing")
    module = importlib.util.module_from_spec(spec)
    # A dataclass looks its module up while it is being defined.
    sys.modules[spec.name] = module
    _import_from_beside(path)
    try:
        # A generator that is written as a script would print an input, or ask for a seed.
        with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(io.StringIO()):
            spec.loader.exec_module(module)
    except (Exception, SystemExit) as error:
        is_a_script = not DEFINES_A_FUNCTION.search(path.read_bytes())
        advice = f"; {HOW_TO_WRITE_ONE}" if is_a_script else ""
        raise ScriptError(f"cannot import {path}: {error!r}{advice}") from error
    for name in needed:
        if not hasattr(module, name):
            advice = HOW_TO_WRITE_ONE if name == "inputs" else "this script needs it"
            raise ScriptError(f"{path} has no `{name}`; {advice}")
    for name in ("inputs", "smaller"):
        if hasattr(module, name):
            setattr(module, name, _checked(getattr(module, name), f"`{name}` in {path}"))
    return cast(Generator, module)


def _import_from_beside(generator: Path) -> None:
    """Lets it import the files beside it, and not those of the same names in another problem."""
    fixtures = ROOT / "fixtures"
    sys.path[:] = [folder for folder in sys.path if not Path(folder).is_relative_to(fixtures)]
    sys.path.append(str(generator.parent))
    for name, module in list(sys.modules.items()):
        file = Path(getattr(module, "__file__", None) or "")
        if file.is_relative_to(fixtures) and not file.is_relative_to(generator.parent):
            del sys.modules[name]


def has_a_shrinker(problem: str) -> bool:
    """Whether the problem has a `generate.py` that defines `smaller`."""
    path = path_of(problem)
    # To load a generator that is a script would run it, and it might wait for input.
    if not (path.is_file() and b"smaller" in path.read_bytes()):
        return False
    return hasattr(load(problem), "smaller")


def _checked(function: Callable[..., Iterable[str]], name: str) -> Callable[..., Iterator[str]]:
    """Wraps `function`, so that its failure gives one line with its name, and no traceback."""

    def texts(*arguments: object, **named: object) -> Iterator[str]:
        try:
            made = function(*arguments, **named)
            for text in made:
                if isinstance(made, str) or not isinstance(text, str):
                    raise TypeError("it must yield each input as a string")
                yield text
        except Exception as error:
            raise ScriptError(f"{name} failed: {error!r}") from error

    return texts


def without_a_part(length: int) -> Iterator[list[int]]:
    """The indexes that remain of a list without each half, then each quarter, and so on."""
    size = length
    while size > 0:
        for start in range(0, length, size):
            yield [*range(start), *range(start + size, length)]
        size //= 2
