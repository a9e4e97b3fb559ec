"""The flags that several scripts share."""

import argparse
import math
from collections.abc import Sequence
from decimal import Decimal
from pathlib import Path

from support import workspace
from support.errors import ScriptError
from support.judging import checker
from support.judging.comparison import Comparison
from support.judging.model import Model
from support.judging.rules import DEFAULT_TIME_LIMIT, Rules
from support.problem import fixtures, user_cases
from support.problem.cases import STATEMENT, Case
from support.run import compilers, usage
from support.run.process import MEMORY_LIMIT, Limits
from support.sentences.message import LANGS


def add_judging_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", help="another judge's input format, such as usaco or ioi")
    add("--files", type=file_stem, metavar="NAME", help="offer NAME.in and accept NAME.out")
    add("--time-limit", type=seconds, metavar="SECONDS", help="of CPU time a case (default: 5)")
    add("--memory-limit", type=whole, metavar="MIB", help="of resident size (default: 2048)")
    add("--tokens", action="store_true", help="compare word by word, not line by line")
    add("--tests", type=Path, metavar="DIR", help="your own cases: .in, with .out or .ans")
    add("--model", type=Path, metavar="FILE", help="a solution to trust for the right answers")
    add_comparison_flags(parser)


def add_comparison_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_mutually_exclusive_group().add_argument
    add("--within", type=distance, metavar="ERROR", help="how far off a number may be")
    add("--tolerance", type=tolerance, metavar="ERROR", help="absolute or relative, as on judges")
    add("--checker", type=Path, metavar="FILE", help="called as CHECKER INPUT OUTPUT ANSWER")


def add_lang_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGS, default="en", help="of all that a student reads")


def problem_from(name: str, flags: argparse.Namespace) -> str:
    """With a user's own cases, it need not be one of the workspace's."""
    if not flags.tests:
        [problem] = workspace.choose([name])
        return problem
    if not name or Path(name).name != name:
        raise ScriptError(f"{name!r} cannot be a problem's name, since a file is named after it")
    return name


def comparison_from(problem: str, flags: argparse.Namespace, scratch: Path) -> Comparison:
    if flags.tolerance is not None or flags.within is not None:
        return Comparison(tolerance=flags.tolerance, within=flags.within)
    if source := flags.checker or checker.of_problem(problem):
        return Comparison(checker=compilers.build_trusted(source, scratch))
    return Comparison(by_tokens=getattr(flags, "tokens", False))


def format_from(problem: str, flags: argparse.Namespace) -> str:
    format: str = flags.format or STATEMENT
    fixtures.check_format(problem, format)
    return format


def rules_from(problem: str, flags: argparse.Namespace, scratch: Path) -> Rules:
    memory = flags.memory_limit << 20 if flags.memory_limit else MEMORY_LIMIT
    usage.warn_of_missing_limits(memory)
    limits = Limits(flags.time_limit or DEFAULT_TIME_LIMIT, memory)
    return Rules(flags.files or problem, limits, comparison_from(problem, flags, scratch))


def model_from(
    flags: argparse.Namespace, rules: Rules, scratch: Path, compiler_flags: Sequence[str] = ()
) -> Model | None:
    if not flags.model:
        return None
    return Model("the model", compilers.build_trusted(flags.model, scratch, compiler_flags), rules)


def cases_from(problem: str, flags: argparse.Namespace, model: Model | None) -> list[Case]:
    format = format_from(problem, flags)
    if flags.tests:
        cases = user_cases.load(flags.tests, needs_answers=model is None)
    else:
        cases = fixtures.in_format(problem, format)
        fixtures.say_what_is_left_out(problem, format)
    if model is None:
        return cases
    cases = model.complete(cases)
    if not any(case.answer.strip() for case in cases):
        advice = "if it writes to a file, name that with --files"
        raise ScriptError(f"the model {flags.model} prints nothing on any case; {advice}")
    return cases


def distance(text: str) -> Decimal:
    if not 0 <= float(text) < math.inf:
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
