"""The flags that several scripts share."""

import argparse
from pathlib import Path

from support.judging.rules import DEFAULT_TIME_LIMIT, Rules
from support.problem import fixtures, user_cases
from support.problem.cases import STATEMENT, Case
from support.run import usage
from support.run.process import MEMORY_LIMIT, Limits


def add_judging_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", help="another judge's input format, such as usaco or ioi")
    add("--files", type=file_stem, metavar="NAME", help="offer NAME.in and accept NAME.out")
    add("--time-limit", type=seconds, metavar="SECONDS", help="of CPU time a case (default: 5)")
    add("--memory-limit", type=whole, metavar="MIB", help="of resident size (default: 2048)")
    add("--tokens", action="store_true", help="compare word by word, not line by line")
    add("--tests", type=Path, metavar="DIR", help="your own cases: .in, with .out or .ans")


def format_from(problem: str, flags: argparse.Namespace) -> str:
    format: str = flags.format or STATEMENT
    fixtures.check_format(problem, format)
    return format


def rules_from(problem: str, flags: argparse.Namespace) -> Rules:
    memory = flags.memory_limit << 20 if flags.memory_limit else MEMORY_LIMIT
    usage.warn_of_missing_limits(memory)
    limits = Limits(flags.time_limit or DEFAULT_TIME_LIMIT, memory)
    return Rules(flags.files or problem, limits, flags.tokens)


def cases_from(problem: str, flags: argparse.Namespace) -> list[Case]:
    format = format_from(problem, flags)
    if flags.tests:
        return user_cases.load(flags.tests)
    return fixtures.in_format(problem, format)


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
