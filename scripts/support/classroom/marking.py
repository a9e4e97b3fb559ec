"""Runs one student's program on every case."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.classroom import build_program, choose_program
from support.classroom.privacy import without_folders
from support.classroom.results import CaseResult, Result
from support.classroom.students import Student
from support.classroom.unmarkable import Unmarkable
from support.classroom.unpack import unpack
from support.errors import ScriptError
from support.files import scratch_folder
from support.judging.attempts import Attempt, attempts
from support.judging.rules import Rules
from support.judging.values import values_in
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.problem.known_solutions import KnownSolution
from support.run import compilers
from support.run.compilers import CompileError, Executable
from support.sentences.message import write_lines
from support.text import excerpt

# A program that times out on this many first cases is run no further.
HOPELESS = 3


@dataclass(frozen=True)
class Marker:
    problem: str
    cases: Sequence[Case]
    rules: Rules

    def mark(self, student: Student) -> Result:
        with scratch_folder() as scratch:
            folder = scratch / "files"
            file = ""
            try:
                unpack(student.files, folder, scratch)
                choice = choose_program.choose(folder, self.problem)
                file = choice.main.relative_to(folder).as_posix()
                program = build_program.build(choice, folder, scratch, self.rules.limits.memory)
            except Unmarkable as unmarkable:
                return Result(file, obstacle=unmarkable.reason)
            except CompileError as error:
                return Result(file, compile_error=without_folders(str(error), scratch))
            return Result(file, program.standard, self._run(program, scratch))

    def run_known(self, solution: KnownSolution) -> list[CaseResult]:
        with scratch_folder() as scratch:
            try:
                return self._run(compilers.build_trusted(solution.path, scratch), scratch)
            except ScriptError:
                return []

    def _run(self, program: Executable, scratch: Path) -> list[CaseResult]:
        results = []
        for attempt in attempts(program, self.cases, self.rules):
            results.append(_summary(attempt, scratch))
            were_all_slow = all(result.verdict == Verdict.TLE for result in results)
            if were_all_slow and len(results) == HOPELESS:
                break
        return results


def _summary(attempt: Attempt, scratch: Path) -> CaseResult:
    run, answer = attempt.run, attempt.case.answer
    values = values_in(run.output, answer)
    has_ended = attempt.verdict not in (Verdict.TLE, Verdict.MLE) and run.status >= 0
    return CaseResult(
        attempt.case,
        attempt.verdict,
        detail=without_folders(write_lines(attempt.detail), scratch),
        output=without_folders(excerpt(run.output), scratch),
        fingerprint=hashlib.sha256(" ".join(values).encode()).digest() if has_ended else None,
        has_right_values=has_ended and values == values_in(answer, answer),
        status=run.status,
    )
