"""Runs one student's program on every case."""

import hashlib
import os
import re
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from support.classroom import archives, choose_program
from support.classroom.students import Student
from support.errors import ScriptError
from support.files import scratch_folder
from support.judging import answers
from support.judging.attempts import judge
from support.judging.rules import Rules
from support.problem.fixtures import Case
from support.problem.known_solutions import Sample
from support.run import compilers
from support.run.compilers import CompileError
from support.text import excerpt

# A program that times out on this many first cases is run no further.
HOPELESS = 3
FOLDERS = re.compile(r"""(?<![\w./\\:])(?:[A-Z]:)?[/\\](?:[^\s/\\"':*]+[/\\])+""")


@dataclass(frozen=True)
class Attempt:
    case: Case
    code: str
    detail: str
    output: str
    # Equal for two outputs with the same values. A run that was cut off has none.
    values: bytes | None
    has_right_values: bool
    status: int


@dataclass(frozen=True)
class Result:
    file: str = ""
    standard: str = ""
    attempts: list[Attempt] = field(default_factory=list)
    compile_error: str = ""
    # Why there is no mark, if there is none.
    obstacle: str = ""

    @property
    def failures(self) -> list[Attempt]:
        return [it for it in self.attempts if it.code != "AC"]

    @property
    def passed(self) -> int:
        return len(self.attempts) - len(self.failures)


@dataclass(frozen=True)
class Marker:
    problem: str
    cases: Sequence[Case]
    rules: Rules

    def mark(self, student: Student) -> Result:
        with scratch_folder() as name:
            scratch, file = Path(name), ""
            folder = scratch / "files"
            try:
                archives.unpack(student.files, folder, scratch)
                main, helpers = choose_program.choose(folder, self.problem)
                file = main.relative_to(folder).as_posix()
                program = choose_program.build(folder, main, helpers, scratch, self.rules.memory)
            except archives.Unmarkable as reason:
                return Result(file, obstacle=without_folders(str(reason), scratch))
            except CompileError as error:
                return Result(file, compile_error=without_folders(str(error), scratch))
            return Result(file, program.standard, self._attempts(program.command, scratch))

    def run_sample(self, sample: Sample) -> list[Attempt]:
        with scratch_folder() as name:
            try:
                return self._attempts(compilers.prepare(sample.path, Path(name)), Path(name))
            except ScriptError:
                return []

    def _attempts(self, command: Sequence[str], scratch: Path) -> list[Attempt]:
        attempts = []
        for case in self.cases:
            verdict, expected = judge(command, case, self.rules), case.stdout
            values = answers.values(verdict.output, expected)
            has_ended = verdict.code not in ("TLE", "MLE") and verdict.status >= 0
            attempts.append(
                Attempt(
                    case,
                    verdict.code,
                    without_folders(verdict.detail, scratch),
                    without_folders(excerpt(verdict.output), scratch),
                    hashlib.sha256(repr(values).encode()).digest() if has_ended else None,
                    has_ended and values == answers.values(expected, expected),
                    verdict.status,
                )
            )
            if [it.code for it in attempts] == ["TLE"] * HOPELESS:
                break
        return attempts


def without_folders(text: str, scratch: Path) -> str:
    """Compilers and tracebacks name the teacher's folders, which are not for the student to see."""
    text = text.replace(f"{scratch / 'files'}{os.sep}", "")
    # These may have spaces in them, at which the pattern would stop.
    for known in (scratch.parent, Path(sys.base_prefix), Path.home()):
        if known.name:
            text = re.sub(rf"(?<![\w/]){re.escape(str(known))}\b", "/folder", text)
    return FOLDERS.sub("", text)
