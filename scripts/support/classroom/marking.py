"""Marks one student: unpacks the files, chooses and builds the program, and runs it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.classroom import build_program, choose_program, outside_causes
from support.classroom.build_program import Built
from support.classroom.choose_program import MOST_NAMED, Candidate, Choice, listed
from support.classroom.results import Result
from support.classroom.sources import sources_in
from support.classroom.students import Student
from support.classroom.unmarkable import Unmarkable
from support.classroom.unpack import unpack
from support.files import read_text, scratch_folder
from support.judging.observer import Observer
from support.judging.records import Loss, Record
from support.judging.rules import Rules
from support.judging.verdicts import Verdict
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

    def mark(self, student: Student, scratch: Path) -> Result:
        """The student's files and the built program stay in `scratch`, for the diagnosis."""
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
            return Result(file, obstacle=Message(Sentence.MACHINE_FAILED, cause=cause_of(error)))
        passed_over = listed([other.main for other in choice.passed_over], folder)
        return replace(result, file=file, passed_over=passed_over)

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

        observer = self._observe(built, folder)
        records = observer.records
        if not all(record.is_accepted for record in records):
            outside_causes.check_runs(records)
            self._check_failure_is_own(choice, folder, observer)
        main, error_as_it_is = choice.chosen.main, built.error_without_stand_ins
        if error_as_it_is:
            records = [_lost_to_windows(record, Verdict.CE) for record in records]
        has_void_main = bool(re.search(r"\bvoid\s+main\b", read_text(main)))
        return Result(
            standard=built.executable.standard,
            records=records,
            compile_error=error_as_it_is.report if error_as_it_is else None,
            has_void_main=has_void_main and language_of(main) in (C, CPP),
            observer=observer if any(record.is_wrong for record in records) else None,
        )

    def _build(self, candidate: Candidate, folder: Path, scratch: Path) -> Built:
        memory = self.rules.limits.memory
        return build_program.build(candidate, folder, scratch, memory, self.is_forgiving)

    def _observe(self, built: Built, folder: Path) -> Observer:
        return Observer(built.executable, sources_in(folder), self.cases, self.rules)

    def _check_failure_is_own(
        self, choice: Choice, folder: Path, observer: Observer | None
    ) -> None:
        """Raises `Unmarkable` if our choice or this machine may be at fault."""
        main = choice.chosen.main
        if choice.rivals:
            names = {"file": listed([main], folder), "others": listed(choice.rivals, folder)}
            raise Unmarkable(Message(Sentence.RIVAL_VERSION, **names))
        if observer and observer.answers_something:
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
                observer = self._observe(self._build(candidate, folder, scratch), folder)
            except (CompileError, Unmarkable):
                return False
        right = [record for record in observer.records if not record.is_wrong]
        return observer.answers_something and 2 * len(right) > len(self.cases)


def _lost_to_windows(record: Record, strict_verdict: Verdict) -> Record:
    """`record` is of a build with the stand-ins, which no judge has."""
    loss = None if record.is_wrong else Loss.WINDOWS
    return replace(record, strict_verdict=strict_verdict, loss=loss)
