"""Grades a set of solutions on the fixtures, as a table and as a spreadsheet."""

import csv
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import fixtures, process, solutions
from .solutions import Rules, Verdict
from .terminal import printable, progress, say, table

HEADER = ("solution", "verdict", "seconds", "first failing case")


@dataclass(frozen=True)
class Grade:
    name: str
    verdict: Verdict
    failing_case: str = ""

    def cells(self) -> list[str]:
        return [self.name, self.verdict.code, f"{self.verdict.seconds:.3f}", self.failing_case]


def grade_all(sources: Sequence[Path], problem: str, rules: Rules) -> list[Grade]:
    """Shows each failure as it comes, and then the table."""
    cases = fixtures.in_format(problem, rules.format)
    top = os.path.commonpath([source.parent for source in sources])
    grades = []
    for source in sources:
        grade = _grade(str(source.relative_to(top)), source, cases, rules)
        grades.append(grade)
        if grade.verdict.code != "AC":
            where = f" on {grade.failing_case}" if grade.failing_case else ""
            say(printable(f"{grade.name}: {grade.verdict.code}{where}"))
            say(grade.verdict.detail + "\n", indent=4)
    say(table([HEADER, *(grade.cells() for grade in grades)]))
    return grades


def _grade(name: str, source: Path, cases: Sequence[fixtures.Case], rules: Rules) -> Grade:
    """Stops at the first failure, like a contest judge. The time is the slowest case's."""
    progress(f"{name}: compiling")
    with process.scratch_folder() as scratch:
        try:
            command = solutions.prepare(source, Path(scratch))
        except solutions.CompileError as error:
            return Grade(name, Verdict("CE", detail=str(error)))
        slowest = 0.0
        for number, case in enumerate(cases, 1):
            progress(f"{name}: case {number} of {len(cases)}")
            verdict = solutions.judge(command, case, rules)
            slowest = max(slowest, verdict.seconds)
            if verdict.code != "AC":
                return Grade(name, Verdict(verdict.code, slowest, verdict.detail), case.name)
    return Grade(name, Verdict("AC", slowest))


def write_csv(grades: Sequence[Grade], path: Path) -> None:
    # Without the byte order mark, Excel garbles a name such as Núñez.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        # Quotes keep a cell whole in a spreadsheet that also splits at semicolons.
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(HEADER)
        writer.writerows(map(_as_text, grade.cells()) for grade in grades)


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking `cell` for a formula."""
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
