"""Marks one student: unpacks the files, chooses and builds the program, and runs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.classroom import build_program, choose_program, outside_causes, trial
from support.classroom.build_program import Built
from support.classroom.choose_program import MOST_NAMED, Candidate, Choice, listed
from support.classroom.results import CaseResult, Result
from support.classroom.sources import sources_in
from support.classroom.students import Student
from support.classroom.trial import Trial
from support.classroom.unmarkable import Unmarkable
from support.classroom.unpack import unpack
from support.diagnosis.example import Example
from support.files import read_text, scratch_folder
from support.judging.rules import Rules
from support.problem.cases import Case
from support.run.compilers import CompileError
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, cause_of


@dataclass(frozen=True)
class Marker:
    problem: str
    cases: Sequence[Case]
    rules: Rules
    is_forgiving: bool

    def mark(self, student: Student) -> Result:
        with scratch_folder() as scratch:
            folder = scratch / "files"
            file = ""
            try:
                unpack(student.files, folder, scratch)
                choice = self._choose(student, folder)
                file = choice.chosen.main.relative_to(folder).as_posix()
                result = self._mark_choice(choice, folder, scratch)
            except Unmarkable as unmarkable:
                return Result(file, obstacle=unmarkable.reason)
            except OSError as error:
                cause = cause_of(error)
                return Result(file, obstacle=Message(Sentence.MACHINE_FAILED, cause=cause))
            passed_over = listed([other.main for other in choice.passed_over], folder)
            return replace(result, file=file, passed_over=passed_over)

    def build_again(self, student: Student, scratch: Path) -> tuple[Built, Path]:
        """The program that was marked, and the folder of the student's files."""
        folder = scratch / "files"
        unpack(student.files, folder, scratch)
        return self._build(self._choose(student, folder).chosen, folder, scratch), folder

    def _choose(self, student: Student, folder: Path) -> Choice:
        try:
            return choose_program.choose(folder, self.problem, student.is_loose)
        except Unmarkable:
            outside_causes.check_encodings(folder)  # That would be the real cause.
            raise

    def _mark_choice(self, choice: Choice, folder: Path, scratch: Path) -> Result:
        try:
            built = self._build(choice.chosen, folder, scratch)
        except CompileError as error:
            self._check_failure_is_own(choice, folder, None)
            return Result(compile_error=error.report)

        outcome = self._run(built, folder)
        if not outcome.is_flawless:
            outside_causes.check_runs(outcome.attempts)
            self._check_failure_is_own(choice, folder, outcome)
        main, error_as_it_is = choice.chosen.main, built.error_without_stand_ins
        has_void_main = bool(re.search(r"\bvoid\s+main\b", read_text(main)))
        return Result(
            standard=built.executable.standard,
            cases=_case_results(outcome),
            compile_error=error_as_it_is.report if error_as_it_is else None,
            has_void_main=has_void_main and language_of(main) in (C, CPP),
        )

    def _build(self, candidate: Candidate, folder: Path, scratch: Path) -> Built:
        memory = self.rules.limits.memory
        return build_program.build(candidate, folder, scratch, memory, self.is_forgiving)

    def _run(self, built: Built, folder: Path) -> Trial:
        return trial.run(built.executable, sources_in(folder), self.cases, self.rules)

    def _check_failure_is_own(self, choice: Choice, folder: Path, outcome: Trial | None) -> None:
        """Raises `Unmarkable` if our choice or this machine may be at fault."""
        main = choice.chosen.main
        if choice.rivals:
            names = {"file": listed([main], folder), "others": listed(choice.rivals, folder)}
            raise Unmarkable(Message(Sentence.RIVAL_VERSION, **names))
        if outcome and outcome.answers_something:
            return
        outside_causes.check_encodings(folder)
        if language := language_of(main):
            outside_causes.check_machine(language, self.rules)
        for other in choice.passed_over[:MOST_NAMED]:
            if self._solves_most(other, folder):
                names = {"file": listed([main], folder), "other": listed([other.main], folder)}
                raise Unmarkable(Message(Sentence.ANOTHER_ANSWERS, **names))

    def _solves_most(self, candidate: Candidate, folder: Path) -> bool:
        with scratch_folder() as scratch:
            try:
                outcome = self._run(self._build(candidate, folder, scratch), folder)
            except (CompileError, Unmarkable):
                return False
        return outcome.answers_something and 2 * len(outcome.right_cases) > len(self.cases)


def _case_results(outcome: Trial) -> list[CaseResult]:
    return [
        CaseResult(
            Example.of(attempt), attempt.run.broke_a_limit, outcome.losses.get(attempt.case.name)
        )
        for attempt in outcome.attempts
    ]
