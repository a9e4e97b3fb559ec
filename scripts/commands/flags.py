"""The flags that several scripts share."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from commands.options import add_options
from support import workspace
from support.errors import ScriptError
from support.judging.model import Model
from support.judging.rules import Rules
from support.problem import fixtures, user_cases
from support.problem.cases import STATEMENT, Case
from support.run import compilers
from support.sentences.message import LANGS


def add_judging_flags(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--format", help="another judge's input format, such as usaco or ioi")
    add("--files", type=file_stem, metavar="NAME", help="offer NAME.in and accept NAME.out")
    add("--tests", type=Path, metavar="DIR", help="your own cases: .in, with .out or .ans")
    add("--model", type=Path, metavar="FILE", help="a solution to trust for the right answers")
    add_options(parser)


def add_lang_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lang", choices=LANGS, default="en", help="of all that a student reads")


def problem_from(name: str, flags: argparse.Namespace) -> str:
    """The problem's name. With --tests, it need not be a problem of the workspace."""
    if not flags.tests or (Path(name).name != name and workspace.crate_at(name)):
        [problem] = workspace.choose([name])
        return problem
    if not name or Path(name).name != name:
        raise ScriptError(f"{name!r} cannot be a problem's name, since a file is named after it")
    return name


def format_from(problem: str, flags: argparse.Namespace) -> str:
    format: str = flags.format or STATEMENT
    fixtures.check_format(problem, format)
    return format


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


def file_stem(text: str) -> str:
    if Path(text).name != text:
        raise argparse.ArgumentTypeError("must be a name with no folder in it")
    return text
