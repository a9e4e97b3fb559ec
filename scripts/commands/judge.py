"""Runs our programs on all their fixtures, or judges other people's solutions."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from support import spreadsheet, workspace
from support.errors import ScriptError
from support.judging import contest, solutions
from support.judging.rules import Rules
from support.problem import fixtures
from support.run import cargo, process
from support.terminal import progress, say
from support.text import printable

USAGE = "%(prog)s [PROBLEM ...]\n       %(prog)s PROBLEM SOLUTION ... [options]"


def judge_ours(problems: Sequence[str]) -> bool:
    failures, total = [], 0
    for problem in problems:
        cases = fixtures.everything(problem)
        binary = cargo.build(problem)
        total += len(cases)
        for number, case in enumerate(cases, 1):
            name = printable(f"{problem}/{case.name}")
            progress(f"{number} of {len(cases)}: {name}")
            run = process.run([binary], case.given, fixtures.TIME_LIMIT)
            fault = case.fault(run)
            say(f"{'FAIL' if fault else 'ok':4} {run.seconds * 1000:7.1f} ms  {name}")
            if fault:
                say(fault, indent=4)
                failures.append(name)
    say()
    for name in failures:
        say(f"failed: {name}")
    say(f"{total - len(failures)} passed, {len(failures)} failed")
    return total > 0 and not failures


def judge_others(problem: str, names: Sequence[str], flags: argparse.Namespace) -> bool:
    rules = Rules.from_flags(problem, flags)
    sources = solutions.find(names)
    if flags.csv:
        if flags.csv.exists() and any(map(flags.csv.samefile, sources)):
            raise ScriptError(f"--csv would overwrite the solution {flags.csv}")
        spreadsheet.check_path(flags.csv)
    grades = contest.grade_all(sources, problem, rules)
    if flags.csv:
        contest.write_csv(grades, flags.csv)
    accepted = sum(grade.verdict.code == "AC" for grade in grades)
    say(f"\n{accepted} of {len(grades)} accepted")
    return accepted == len(grades)


def main() -> int:
    parser = argparse.ArgumentParser(usage=USAGE, description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="PROBLEM, SOLUTION",
        help=f"a solution is {solutions.KINDS}, or a folder of them",
    )
    Rules.add_flags(parser)
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the table to FILE")
    flags = parser.parse_intermixed_args()
    first, later = flags.names[:1], flags.names[1:]
    others = [it for it in later if it not in workspace.problems()]
    # The problem's own name a second time can only mean a folder of solutions, if there is one.
    others += [it for it in first if it in later and Path(it).exists()]
    if others and not Path(others[0]).exists():
        raise ScriptError(f"{others[0]}: no such problem, file or folder")
    if others or (flags.tests and first and not later):
        [problem] = workspace.choose(first)
        return int(not judge_others(problem, later or [cargo.build(problem)], flags))
    problems = workspace.choose(flags.names)
    if any(value for name, value in vars(flags).items() if name != "names"):
        raise ScriptError("the options apply to a SOLUTION, and none is named")
    return int(not judge_ours(problems))
