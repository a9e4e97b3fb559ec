"""Judges solutions as a contest does: each one until its first failure."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support import spreadsheet
from support.errors import MissingTool
from support.files import scratch_folder
from support.judging import attempts
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
from support.problem import fixtures
from support.run import compilers
from support.terminal import progress, say
from support.text import excerpt, printable, sections, table

HEADER = ("solution", "verdict", "seconds", "first failing case")
# A wrong answer is shown with its input, up to this many bytes.
SHORT_INPUT = 400


@dataclass(frozen=True)
class Grade:
    name: str
    verdict: Verdict
    failing_case: str = ""
    standard: str = ""

    def cells(self) -> list[str]:
        return [self.name, self.verdict.code, f"{self.verdict.seconds:.3f}", self.failing_case]


def grade_all(sources: Sequence[Path], problem: str, rules: Rules) -> list[Grade]:
    """Shows each failure as it comes, and then the table."""
    cases = rules.cases(problem)
    top = os.path.commonpath([source.parent for source in sources])
    grades = []
    for source in sources:
        result = grade(str(source.relative_to(top)), source, cases, rules)
        grades.append(result)
        if result.standard:
            say(printable(f"{result.name}: built with {result.standard}"))
        if result.verdict.code != "AC":
            where = f" on {result.failing_case}" if result.failing_case else ""
            say(printable(f"{result.name}: {result.verdict.code}{where}"))
            say(result.verdict.detail + "\n", indent=4)
    say(table([HEADER, *(result.cells() for result in grades)]))
    return grades


def grade(name: str, source: Path, cases: Sequence[fixtures.Case], rules: Rules) -> Grade:
    """The time is that of the slowest case."""
    progress(f"{name}: compiling")
    with scratch_folder() as scratch:
        try:
            program = compilers.build([source], Path(scratch), rules.memory)
        except compilers.CompileError as error:
            return Grade(name, Verdict("CE", detail=str(error)))
        except (MissingTool, OSError) as error:
            return Grade(name, Verdict("SKIP", detail=printable(str(error))))
        slowest = 0.0
        for number, case in enumerate(cases, 1):
            progress(f"{name}: case {number} of {len(cases)}")
            verdict = attempts.judge(program.command, case, rules)
            slowest, detail = max(slowest, verdict.seconds), verdict.detail
            if verdict.code == "WA" and case.size <= SHORT_INPUT:
                detail += sections({"input": excerpt(case.given, SHORT_INPUT)})
            if verdict.code != "AC":
                return Grade(
                    name, Verdict(verdict.code, slowest, detail), case.name, program.standard
                )
    return Grade(name, Verdict("AC", slowest), "", program.standard)


def write_csv(grades: Sequence[Grade], path: Path) -> None:
    spreadsheet.write([HEADER, *(result.cells() for result in grades)], path)
