"""Writes each problem as a zip that a course's judge imports: target/package/JUDGE/PROBLEM.zip."""

import argparse

from support import workspace
from support.errors import ScriptError
from support.export import kattis, omegaup, package
from support.files import replace_file, shown
from support.terminal import say
from support.text import count, printable

FOLDER = workspace.TARGET / "package"
JUDGES = {"kattis": kattis.files, "omegaup": omegaup.files}


def write_package(problem: str, judge: str) -> None:
    path = FOLDER / judge / f"{problem}.zip"
    path.unlink(missing_ok=True)
    files = JUDGES[judge](problem)
    replace_file(path, package.zipped(files))
    cases = package.cases(problem)
    say(f"{shown(path)} is ready: {count(len(cases), 'case')}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument("--for", dest="judge", choices=JUDGES, help="default: all")
    flags = parser.parse_args()
    judges = [flags.judge] if flags.judge else list(JUDGES)
    status = 0
    for problem in workspace.choose(flags.problems):
        for judge in judges:
            try:
                write_package(problem, judge)
            except ScriptError as error:
                say(printable(f"{problem} has no {judge} package: {error}"))
                status = 1
    return status
