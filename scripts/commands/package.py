"""Writes each problem as a zip that a course's judge imports: target/package/JUDGE/PROBLEM.zip."""

import argparse
from collections.abc import Sequence

from commands import options
from support import workspace
from support.errors import ScriptError
from support.files import replace_file, shown
from support.judging import checker
from support.judging.comparison import Comparison
from support.judging.rules import DEFAULT_TIME_LIMIT
from support.packages import dmoj, kattis, omegaup, package
from support.packages.package import Judging
from support.packages.web_page import web_page
from support.problem import fixtures, statement
from support.problem.cases import STATEMENT
from support.terminal import say
from support.text import count, indented, printable

FOLDER = workspace.TARGET / "package"
JUDGES = {"kattis": kattis.files, "omegaup": omegaup.files, "dmoj": dmoj.files}


def write_package(problem: str, judge: str, judging: Judging) -> None:
    path = FOLDER / judge / f"{problem}.zip"
    files = JUDGES[judge](problem, judging)
    replace_file(path, package.zipped(files))
    cases = package.cases(problem)
    say(f"{shown(path)} is ready: {count(len(cases), 'case')}")
    if judge == "omegaup" and (advice := omegaup.advice(problem)):
        say(indented(advice))
    if judge == "kattis" and judging.time_limit:
        say(
            indented("DOMjudge gets your time limit. Kattis sets the limit itself, at 1 s or more.")
        )
    if judge != "kattis" and (judging.time_limit or judging.memory_mib):
        say(indented("The package holds no limits. Set those of tools/options.txt on the site."))


def write_handouts(problem: str, seconds: float) -> None:
    for language, text in package.statements(problem).items():
        path = FOLDER / "statement" / f"{problem}.{language}.html"
        replace_file(path, web_page({language: text}, seconds).encode())
        say(f"{shown(path)} is ready")
        for number, kind in statement.unsupported_lines(text):
            line = f"crates/{problem}/statement/{language}.md:{number}"
            say(indented(f"{line}: {kind} is not supported, and is shown as it is written"))


def write_all(problem: str, judges: Sequence[str]) -> bool:
    for old_handout in FOLDER.glob(f"statement/{problem}.*.html"):
        old_handout.unlink()
    for judge in judges:
        (FOLDER / judge / f"{problem}.zip").unlink(missing_ok=True)
    own = options.of_problem(problem)
    judging = Judging(
        Comparison(own.tokens, own.tolerance, own.within), own.time_limit, own.memory_limit
    )
    if checker.of_problem(problem):
        say(f"{problem} has no package: it has a checker, and our packages hold none")
        return False
    written = []
    for judge in judges:
        try:
            write_package(problem, judge, judging)
            written.append(judge)
        except (ScriptError, OSError) as error:
            say(printable(f"{problem} has no {judge} package: {error}"))
    if written:
        fixtures.say_what_is_left_out(problem, STATEMENT)
    # DMOJ's folder holds no statement, so a problem may go there without one.
    has_statements = (workspace.crate_of(problem) / "statement").exists()
    if written and has_statements:
        try:
            write_handouts(problem, judging.time_limit or DEFAULT_TIME_LIMIT)
        except (ScriptError, OSError) as error:
            say(printable(f"{problem} has no handouts: {error}"))
            return False
    return len(written) == len(judges)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument("--for", dest="judge", choices=JUDGES, help="default: all")
    flags = parser.parse_args()
    judges = [flags.judge] if flags.judge else list(JUDGES)
    succeeded = [write_all(problem, judges) for problem in workspace.choose(flags.problems)]
    return 0 if all(succeeded) else 1
