import argparse
from dataclasses import dataclass
from pathlib import Path

from support.problem import fixtures
from support.run import process, usage

DEFAULT_TIME_LIMIT = 5.0


@dataclass(frozen=True)
class Rules:
    """What the judge that we imitate sends, what it allows, and how it compares."""

    format: str
    files: str
    time_limit: float = DEFAULT_TIME_LIMIT
    memory: int = process.MEMORY_LIMIT
    by_tokens: bool = False
    tests: Path | None = None

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser) -> None:
        add = parser.add_argument
        add("--format", help="another judge's input format, such as usaco or ioi")
        add("--files", type=file_stem, metavar="NAME", help="offer NAME.in and accept NAME.out")
        add("--time-limit", type=seconds, metavar="SECONDS", help="of CPU time a case (default: 5)")
        add("--memory-limit", type=whole, metavar="MIB", help="of resident size (default: 2048)")
        add("--tokens", action="store_true", help="compare word by word, not line by line")
        add("--tests", type=Path, metavar="DIR", help="your own cases: .in, with .out or .ans")

    @staticmethod
    def from_flags(problem: str, flags: argparse.Namespace) -> "Rules":
        name = flags.format or fixtures.STATEMENT
        fixtures.check_format(problem, name)
        memory = flags.memory_limit << 20 if flags.memory_limit else process.MEMORY_LIMIT
        usage.warn_of_missing_limits(memory)
        time_limit = flags.time_limit or DEFAULT_TIME_LIMIT
        return Rules(name, flags.files or problem, time_limit, memory, flags.tokens, flags.tests)

    def cases(self, problem: str) -> list[fixtures.Case]:
        return (
            fixtures.of_user(self.tests) if self.tests else fixtures.in_format(problem, self.format)
        )


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def whole(text: str) -> int:
    if int(text) <= 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return int(text)


def file_stem(text: str) -> str:
    if Path(text).name != text:
        raise argparse.ArgumentTypeError("must be a name with no folder in it")
    return text
