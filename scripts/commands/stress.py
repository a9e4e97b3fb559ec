"""Tries a solution on random inputs, and shrinks the first one that it fails."""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

from commands.flags import add_judging_flags, add_lang_flag, cases_from, format_from, model_from
from commands.options import rules_from, seconds
from support import generators, workspace
from support.errors import MissingTool, ScriptError
from support.files import scratch_folder
from support.judging import model, solutions
from support.judging.checked_build import CheckedBuild
from support.judging.checker import CheckerFailed
from support.judging.model import Model
from support.judging.rules import Rules
from support.problem import generator_program
from support.problem.cases import ToolFailed
from support.run import cargo, compilers
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.english import Sentence
from support.sentences.message import Message, write
from support.stress import saving
from support.stress.report import StressReport
from support.stress.search import StressTest, search
from support.terminal import say, tell


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help=f"{solutions.KINDS}; with --model or a checker, the crate by default",
    )
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    parser.add_argument(
        "--generator",
        type=Path,
        metavar="FILE",
        help="a program that gets a seed and prints one input (default: the problem's generate.py)",
    )
    add_lang_flag(parser)
    add_judging_flags(parser)
    return parser.parse_intermixed_args()


def build_solution(name: str, scratch: Path, memory: int) -> Executable:
    source, *others = solutions.find([name])
    if others:
        raise ScriptError(f"{name} holds several solutions; name one")
    try:
        return compilers.build_unconfined(Project(source, scratch, memory=memory))
    except compilers.CompileError as error:
        say(str(error))
        raise ScriptError(f"CE: {name} does not compile") from error


def has_only_a_checker(flags: argparse.Namespace) -> bool:
    """Whether the crate is tested with no model, so that nothing gives the right answers."""
    return not flags.solution and not flags.model


def whose_answer(flags: argparse.Namespace) -> Sentence:
    if flags.model:
        return Sentence.MODELS_ANSWER
    return Sentence.RIGHT_ANSWER if flags.tests else Sentence.OUR_ANSWER


def random_inputs(
    problem: str, format: str, flags: argparse.Namespace, scratch: Path
) -> Iterator[bytes]:
    if flags.generator:
        program = compilers.build_trusted(flags.generator, scratch)
        return generator_program.inputs(program, str(flags.generator), flags.seed)
    generator = generators.load(problem, "inputs")
    return (text.encode() for text in generator.inputs(Random(flags.seed), format))


def trusted_model(problem: str, flags: argparse.Namespace, rules: Rules, scratch: Path) -> Model:
    """The model that answers the inputs, if the user has named none."""
    if has_only_a_checker(flags):
        return Model("no model", None, rules)
    if ours := model.of_problem(problem, rules, scratch):
        return ours
    raise MissingTool("cargo")


def prepare(
    problem: str, format: str, flags: argparse.Namespace, rules: Rules, scratch: Path
) -> StressTest:
    """Builds the solution and the model."""
    users_model = model_from(flags, rules, scratch)
    own_cases = cases_from(problem, flags, users_model) if flags.tests else []
    if flags.solution:
        program = build_solution(flags.solution, scratch, rules.limits.memory)
    else:
        program = compilers.build_crate(cargo.main_of(problem), scratch)
    if program.standard:
        say(write(Message(Sentence.IS_BUILT_WITH, standard=program.standard), flags.lang))
    return StressTest(
        problem,
        format,
        rules,
        program,
        CheckedBuild(program.crate.program, rules, scratch) if program.crate else None,
        users_model or trusted_model(problem, flags, rules, scratch),
        own_cases,
        flags.seconds,
    )


def finds_a_failure(problem: str, flags: argparse.Namespace, scratch: Path) -> bool:
    format, rules = format_from(problem, flags), rules_from(problem, flags, scratch)
    if has_only_a_checker(flags) and not rules.comparison.checker:
        raise ScriptError("name a SOLUTION to test, or a --model or a --checker for the crate")
    inputs = random_inputs(problem, format, flags, scratch)
    test = prepare(problem, format, flags, rules, scratch)
    result = search(test, inputs)
    if result.tried == 0:
        raise ScriptError(f"{problem}'s generator gave no input")
    StressReport(test, flags.seed, flags.lang, whose_answer(flags)).on(result)
    return result.failure is not None


def main() -> int:
    flags = parse_flags()
    [problem] = workspace.choose([flags.problem])
    with scratch_folder() as scratch:
        try:
            return 1 if finds_a_failure(problem, flags, scratch) else 0
        except ToolFailed as error:
            saved = saving.save_the_input(problem, error.case)
            message = str(error)
            is_of_the_checker = isinstance(error, CheckerFailed)
            if is_of_the_checker and has_only_a_checker(flags) and not error.case.name:
                message += "; its answer file was empty, because there is no --model"
            tell(message, error)
            say("\n" + write(saved, flags.lang))
            return 2
