"""Tries a solution on random inputs, and shrinks the first one that it fails."""

import argparse
import hashlib
import shutil
import time
from pathlib import Path
from random import Random

from commands.flags import (
    add_judging_flags,
    cases_from,
    format_from,
    model_from,
    rules_from,
    seconds,
)
from support import generators, workspace
from support.errors import ScriptError
from support.files import replace_file, scratch_folder, shown
from support.judging import solutions
from support.judging.attempts import Attempt
from support.judging.explanation import MOST_LINES, explainer, explanation
from support.judging.model import Model
from support.judging.rules import Rules
from support.judging.search import Search
from support.problem import known_solutions
from support.problem.cases import Case
from support.run import cargo, compilers
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.message import write_lines
from support.terminal import say
from support.text import count, excerpt, sections


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument(
        "solution",
        nargs="?",
        metavar="SOLUTION",
        help=f"{solutions.KINDS}; with --model, the crate by default",
    )
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    add_judging_flags(parser)
    return parser.parse_intermixed_args()


def build_solution(name: str, scratch: Path, memory: int) -> Executable:
    source, *others = solutions.find([name])
    if others:
        raise ScriptError(f"{name} holds several solutions; name one")
    try:
        program = compilers.build(Project(source, scratch, memory=memory))
    except compilers.CompileError as error:
        say(str(error))
        raise ScriptError(f"CE: {name} does not compile") from error
    if program.standard:
        say(f"Built with {program.standard}.")
    return program


def our_model(problem: str, rules: Rules, scratch: Path) -> Model:
    right = known_solutions.right_one(problem)
    if right and not shutil.which("cargo"):
        return Model(right.name, compilers.build_trusted(right, scratch), rules)
    return Model("our program", Executable([cargo.build(problem)]), rules)


def report(failure: Attempt, why: str) -> None:
    case = failure.case
    texts = {
        "Input": excerpt(case.given, MOST_LINES),
        "Our answer": excerpt(case.answer) or "(nothing)",
        "Your answer": excerpt(failure.run.output) or "(nothing)",
        f"Verdict {failure.verdict.name}": write_lines(failure.detail),
        "Why ours is right": why,
    }
    say(sections(texts))


def save(problem: str, case: Case) -> Path:
    """Names the pair for its content, so that it never replaces an earlier find."""
    name = hashlib.sha256(case.given).hexdigest()[:8]
    path = workspace.TARGET / "stress" / problem / f"{name}.in"
    replace_file(path.with_suffix(".out"), case.answer)
    replace_file(path, case.given)
    return path


def stress(problem: str, flags: argparse.Namespace, scratch: Path) -> Attempt | None:
    """Reports the failure, if it finds one."""
    format, rules = format_from(problem, flags), rules_from(problem, flags, scratch)
    generator = generators.load(problem, "inputs")
    users_model = model_from(flags, rules, scratch)
    own_cases = cases_from(problem, flags, users_model) if flags.tests else []
    if flags.solution:
        program = build_solution(flags.solution, scratch, rules.limits.memory)
    else:
        program = Executable([cargo.build(problem)])

    search = Search(users_model or our_model(problem, rules, scratch), program, rules)
    failure = search.first_failure(own_cases)
    if failure is None:
        texts = generator.inputs(Random(flags.seed), format)
        failure = search.first_failure(search.answered(texts, time.monotonic() + flags.seconds))
    if search.tried == 0:
        raise ScriptError(f"{problem}'s generator gave no input")
    outcome = failure.verdict.name if failure else "No difference"
    say(f"{outcome} after {count(search.tried, 'input')} (seed {flags.seed}).")
    if failure is None:
        return None
    # The shrinker knows only the generator's own layout.
    if hasattr(generator, "smaller") and failure.case not in own_cases:
        failure = search.shrink(failure, generator, format, time.monotonic() + flags.seconds)
    report(failure, explanation(explainer(problem), failure.case, rules))
    return failure


def main() -> int:
    flags = parse_flags()
    [problem] = workspace.choose([flags.problem])
    if not flags.solution and not flags.model:
        raise ScriptError("name a SOLUTION to test, or a --model to test the crate against")
    with scratch_folder() as scratch:
        failure = stress(problem, flags, scratch)
    if failure is None:
        return 0
    say(f"\nSaved as {shown(save(problem, failure.case))}, with its .out beside it.")
    return 1
