"""Runs a solution against ours on random inputs, and shrinks the first one that it fails."""

import argparse
import hashlib
import time
from pathlib import Path
from random import Random

from commands.flags import add_judging_flags, cases_from, format_from, rules_from, seconds
from support import generators, workspace
from support.errors import ScriptError
from support.files import replace_file, scratch_folder, shown
from support.judging import solutions
from support.judging.attempts import Attempt
from support.judging.search import Search
from support.problem.cases import Case
from support.problem.explanation import MOST_LINES, explanation
from support.run import cargo, compilers
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.message import write_lines
from support.terminal import say
from support.text import count, excerpt, sections


def parse_flags() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("solution", metavar="SOLUTION", help=solutions.KINDS)
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    add_judging_flags(parser)
    return parser.parse_args()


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


def report(failure: Attempt, ours: str) -> None:
    case = failure.case
    texts = {
        "Input": excerpt(case.given, MOST_LINES),
        "Our answer": excerpt(case.answer) or "(nothing)",
        "Your answer": excerpt(failure.run.output) or "(nothing)",
        f"Verdict {failure.verdict.name}": write_lines(failure.detail),
        "Why ours is right": explanation(ours, case),
    }
    say(sections(texts))


def save(problem: str, case: Case) -> Path:
    """Names the pair for its content, so that it never replaces an earlier find."""
    name = hashlib.sha256(case.given).hexdigest()[:8]
    path = workspace.TARGET / "stress" / problem / f"{name}.in"
    replace_file(path.with_suffix(".out"), case.answer)
    replace_file(path, case.given)
    return path


def main() -> int:
    flags = parse_flags()
    [problem] = workspace.choose([flags.problem])
    format, rules = format_from(problem, flags), rules_from(problem, flags)
    generator = generators.load(problem, "inputs", "smaller")
    own_cases = cases_from(problem, flags) if flags.tests else []

    with scratch_folder() as scratch:
        program = build_solution(flags.solution, scratch, rules.limits.memory)
        search = Search(cargo.build(problem), program, rules)
        failure = search.first_failure(own_cases)
        if failure is None:
            texts = generator.inputs(Random(flags.seed), format)
            failure = search.first_failure(search.answered(texts, time.monotonic() + flags.seconds))
        if search.tried == 0:
            raise ScriptError(f"{problem}'s generator gave no input")
        outcome = failure.verdict.name if failure else "No difference"
        say(f"{outcome} after {count(search.tried, 'input')} (seed {flags.seed}).")
        if failure is None:
            return 0
        # The shrinker knows only the generator's own layout.
        if failure.case not in own_cases:
            failure = search.shrink(failure, generator, format, time.monotonic() + flags.seconds)
    report(failure, search.ours)
    say(f"\nSaved as {shown(save(problem, failure.case))}, with its .out beside it.")
    return 1
