"""The options that say how a problem is judged, typed or kept in its `tools/options.txt`."""

import argparse
import math
import shlex
from decimal import Decimal
from pathlib import Path
from typing import NoReturn

from support.errors import ScriptError
from support.files import check_utf8, read_text, shown
from support.judging import checker
from support.judging.comparison import Comparison
from support.judging.rules import DEFAULT_TIME_LIMIT, Rules
from support.run import compilers, usage
from support.run.process import Limits, memory_limit
from support.workspace import fixtures_of

# Only one of these options can hold. So one on the command line replaces any other in the file.
OF_OTHER_ANSWERS = ("within", "tolerance", "checker")


class _FileParser(argparse.ArgumentParser):
    """Reads a file of options. Its `prog` is the file's name, which starts each error."""

    def error(self, message: str) -> NoReturn:
        raise ScriptError(f"{self.prog}: {message}")


def add_options(parser: argparse.ArgumentParser, with_checker: bool = True) -> None:
    add = parser.add_argument
    add("--time-limit", type=seconds, metavar="SECONDS", help="of CPU time a case (default: 5)")
    add("--memory-limit", type=mebibytes, metavar="MIB", help="of resident size (default: 2048)")
    add("--tokens", action="store_true", help="compare word by word, not line by line")
    add = parser.add_mutually_exclusive_group().add_argument
    add("--within", type=distance, metavar="ERROR", help="how far off a number may be")
    add("--tolerance", type=tolerance, metavar="ERROR", help="absolute or relative, as on judges")
    if with_checker:
        add("--checker", type=Path, metavar="FILE", help="called as CHECKER INPUT OUTPUT ANSWER")


def of_problem(problem: str) -> argparse.Namespace:
    """The options in the problem's file. With no file, none is set."""
    path = fixtures_of(problem) / "tools/options.txt"
    parser = _FileParser(prog=shown(path), add_help=False)
    add_options(parser, with_checker=False)
    if not path.exists():
        return parser.parse_args([])
    check_utf8(path)
    try:
        words = shlex.split(read_text(path), comments=True)
    except ValueError as error:
        parser.error(str(error))
    return parser.parse_args(words)


def rules_from(problem: str, flags: argparse.Namespace, scratch: Path) -> Rules:
    """The command line wins over the problem's file."""
    options = of_problem(problem)
    memory = memory_limit(flags.memory_limit or options.memory_limit)
    usage.warn_of_missing_limits(memory)
    limits = Limits(flags.time_limit or options.time_limit or DEFAULT_TIME_LIMIT, memory)

    is_typed = any(getattr(flags, name) is not None for name in OF_OTHER_ANSWERS)
    chosen = flags if is_typed else options
    if chosen.tolerance is not None or chosen.within is not None:
        comparison = Comparison(tolerance=chosen.tolerance, within=chosen.within)
    elif source := flags.checker or checker.of_problem(problem):
        comparison = Comparison(checker=compilers.build_trusted(source, scratch))
    else:
        comparison = Comparison(by_tokens=flags.tokens or options.tokens)
    return Rules(getattr(flags, "files", None) or problem, limits, comparison)


def number(text: str, wanted: str) -> float:
    """The number in an option's value. `wanted` describes a right value, for the error."""
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"must be {wanted}, but is {text!r}") from None


def distance(text: str) -> Decimal:
    if not 0 <= number(text, "a number, such as 0.001 or 1e-6") < math.inf:
        raise argparse.ArgumentTypeError("must be 0 or more")
    return Decimal(text)


def tolerance(text: str) -> Decimal:
    if distance(text) >= 1:
        raise argparse.ArgumentTypeError(
            "must be less than 1, as 1e-6 is, since it is a relative error too; "
            "for a larger absolute error, use --within"
        )
    return Decimal(text)


def seconds(text: str) -> float:
    if not number(text, "a number of seconds, such as 2 or 1.5") > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def mebibytes(text: str) -> int:
    return whole(text, "a whole number of MiB with no unit, such as 256")


def whole(text: str, wanted: str = "a whole number") -> int:
    value = number(text, wanted)
    if not (value > 0 and value.is_integer()):
        raise argparse.ArgumentTypeError("must be a whole number, more than 0")
    return int(value)
