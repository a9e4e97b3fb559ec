"""Runs our programs on all their fixtures, or judges other people's solutions."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from commands.flags import add_judging_flags, cases_from, model_from, problem_from
from commands.options import rules_from
from support import spreadsheet, workspace
from support.errors import ScriptError
from support.files import replace_file, scratch_folder
from support.judging import contest, own_program, solutions
from support.judging.checked_build import CheckedBuild
from support.judging.contest import Judgement
from support.judging.rules import Rules, Verdict
from support.problem import fixtures
from support.problem.cases import Case
from support.run import cargo, compilers
from support.run.compilers import Executable
from support.sentences.message import Text, write
from support.terminal import progress, say
from support.text import excerpt, indented, printable, sections, table

USAGE = "%(prog)s [PROBLEM ...] [options]\n       %(prog)s PROBLEM SOLUTION ... [options]"
HEADER = ("solution", "verdict", "seconds", "first failing case")
# A failure is shown with its input, up to this many bytes.
SHORT_INPUT = 400


def judge_ours(problems: Sequence[str], flags: argparse.Namespace, scratch: Path) -> bool:
    # A wrong file of options should stop the script before the first build.
    all_rules = {problem: rules_from(problem, flags, scratch) for problem in problems}
    passed, failures = 0, []
    for problem, rules in all_rules.items():
        if len(problems) > 1 and not fixtures.has_any(problem):  # Its samples may be still to come.
            failures.append(f"{problem}, which has no case in fixtures/{problem}")
        elif program := built(problem, scratch):
            cases = fixtures.everything(problem)
            failed = failed_fixtures(problem, program, cases, rules, scratch)
            passed += len(cases) - len(failed)
            failures += failed
        else:
            failures.append(f"{problem}, which does not compile")
    say()
    for name in failures:
        say(f"failed: {name}")
    say(f"{passed} passed, {len(failures)} failed")
    return passed > 0 and not failures


def built(problem: str, scratch: Path) -> Executable | None:
    """The crate's program. If it does not compile, this says so and gives None."""
    try:
        return compilers.build_crate(cargo.main_of(problem), scratch)
    except cargo.BuildFailed as error:
        say(f"{problem}: CE: {error}")
        return None


def failed_fixtures(
    problem: str, program: Executable, cases: Sequence[Case], rules: Rules, scratch: Path
) -> list[str]:
    """Prints a line for each case, and gives the names of those that fail."""
    failures, checked = [], CheckedBuild(cargo.main_of(problem), rules, scratch)
    for number, case in enumerate(cases, 1):
        name = printable(f"{problem}/{case.name}")
        progress(f"{number} of {len(cases)}: {name}")
        run = own_program.run_within_limits(program, case, rules)
        fault = own_program.fault(case, run, rules.comparison)
        say(f"{'FAIL' if fault else 'ok':4} {run.seconds * 1000:7.1f} ms  {name}")
        if fault:
            say(indented(fault + short_input(case)))
            if note := checked.note_on(case):
                say(indented(write(note)))
            failures.append(name)
    return failures


def short_input(case: Case) -> str:
    """A section with the case's input. It is empty if the input is long."""
    if case.size > SHORT_INPUT:
        return ""
    return sections({"input": excerpt(case.given, SHORT_INPUT)})


def judge_others(
    problem: str,
    names: Sequence[str],
    flags: argparse.Namespace,
    scratch: Path,
    own: Executable | None = None,
) -> bool:
    """`own` is the crate's program, if the one name is that of its binary."""
    rules = rules_from(problem, flags, scratch)
    cases = cases_from(problem, flags, model_from(flags, rules, scratch))
    sources = solutions.find(names)
    if flags.csv:
        if flags.csv.exists() and any(flags.csv.samefile(source) for source in sources):
            raise ScriptError(f"--csv would overwrite the solution {flags.csv}")
        spreadsheet.check_path(flags.csv)

    top = os.path.commonpath([source.parent for source in sources])
    rows: list[Sequence[str]] = [HEADER]
    accepted = 0
    for source in sources:
        name = str(source.relative_to(top))
        if own:
            judgement = contest.judge_built(own, name, cases, rules)
        else:
            judgement = contest.judge(source, cases, rules)
        note = None
        if judgement.crate and judgement.failing_case:
            note = CheckedBuild(judgement.crate, rules, scratch).note_on(judgement.failing_case)
        report(name, judgement, note)
        failing_case = judgement.failing_case.name if judgement.failing_case else ""
        rows.append([name, judgement.verdict.name, f"{judgement.seconds:.3f}", failing_case])
        if judgement.verdict == Verdict.AC:
            accepted += 1
    say(table(rows))
    if flags.csv:
        replace_file(flags.csv, spreadsheet.as_csv(rows))
    say(f"\n{accepted} of {len(sources)} accepted")
    return accepted == len(sources)


def report(name: str, judgement: Judgement, note: Text | None) -> None:
    """Prints the details that the table has no room for."""
    if judgement.standard:
        say(printable(f"{name}: built with {judgement.standard}"))
    if judgement.verdict == Verdict.AC:
        return
    case, detail = judgement.failing_case, judgement.detail
    where = f" on {case.name}" if case else ""
    if case:
        detail += short_input(case)
    if note:
        detail += "\n" + write(note)
    say(printable(f"{name}: {judgement.verdict.name}{where}"))
    say(indented(detail) + "\n")


def names_a_solution(names: Sequence[str]) -> bool:
    """Whether the names are a problem and its solutions, and not a list of problems."""
    # After a problem's bare name, a crate's folder is a folder of solutions like any other.
    has_folders = names[0] not in workspace.problems() and workspace.crate_at(names[0])
    for name in names[1:]:
        if name not in workspace.problems() and not (has_folders and workspace.crate_at(name)):
            if not Path(name).exists():
                raise ScriptError(f"{name}: no such problem, file or folder")
            return True
    # In `judge.py casilla casilla`, the second name is a folder of solutions, if that exists.
    return any(name == names[0] and Path(name).exists() for name in names[1:])


def judge(flags: argparse.Namespace, scratch: Path) -> bool:
    names = flags.names
    if len(names) > 1 and names_a_solution(names):
        return judge_others(problem_from(names[0], flags), names[1:], flags, scratch)
    problems = workspace.choose(names)
    given = {option for option, value in vars(flags).items() if value}
    if given <= {"names", "within", "tolerance", "checker"}:
        return judge_ours(problems, flags, scratch)
    if len(problems) > 1 and given & {"tests", "model", "csv"}:
        raise ScriptError("--tests, --model and --csv are for one problem; name it")
    # With an option such as --time-limit, we judge the crate as we do any other solution: only on
    # the cases that a judge may send, until its first failure, and with a table of verdicts.
    accepted = []
    for problem in problems:
        if program := built(problem, scratch):
            accepted.append(judge_others(problem, program.command, flags, scratch, program))
        else:
            accepted.append(False)
    return all(accepted)


def main() -> int:
    parser = argparse.ArgumentParser(usage=USAGE, description=__doc__)
    parser.add_argument(
        "names",
        nargs="*",
        metavar="PROBLEM, SOLUTION",
        help=f"a solution is {solutions.KINDS}, or a folder of them",
    )
    add_judging_flags(parser)
    parser.add_argument("--csv", type=Path, metavar="FILE", help="also write the table to FILE")
    flags = parser.parse_intermixed_args()
    with scratch_folder() as scratch:
        return 0 if judge(flags, scratch) else 1
