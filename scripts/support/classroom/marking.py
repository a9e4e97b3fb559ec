"""Marks one student: unpacks the files, chooses and builds the program, and runs it."""

import re
import shutil
from dataclasses import replace
from pathlib import Path

from support.classroom import choose_program, outside_causes, platforms
from support.classroom.best_build import Builds, Homework
from support.classroom.choose_program import Candidate, Choice, listed
from support.classroom.results import Result, Unmarkable
from support.classroom.sources import all_files_in
from support.classroom.students import Student
from support.classroom.unpack import unpack
from support.diagnosis import exceptions
from support.files import read_text, scratch_folder
from support.judging.assessment import Loss, Outcome
from support.judging.checker import CheckerFailed
from support.judging.observer import Observer
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, cause_of
from support.terminal import tell
from support.text import MOST_NAMED


def mark(homework: Homework, student: Student, scratch: Path) -> Result:
    """The student's files and the built program stay in `scratch`, for the diagnosis."""
    folder = scratch / "files"
    file = ""
    try:
        unpack(student.files, folder, scratch)
        choice = _choose(homework, student, folder)
        file = choice.chosen.main.relative_to(folder).as_posix()
        result = _mark_choice(homework, choice, folder, scratch)
    except Unmarkable as unmarkable:
        return Result(file, obstacle=unmarkable.reason)
    except CheckerFailed as error:
        tell(f"{student.name}: {error}", error)
        names = {"checker": error.checker, "case": error.case.name}
        return Result(file, obstacle=Message(Sentence.CHECKER_FAILED, **names))
    except OSError as error:
        return Result(file, obstacle=Message(Sentence.MACHINE_FAILED, cause=cause_of(error)))
    passed_over = listed([other.main for other in choice.passed_over], folder)
    return replace(result, file=file, passed_over=passed_over)


def _choose(homework: Homework, student: Student, folder: Path) -> Choice:
    renamed = platforms.second_names(all_files_in(folder)) if student.is_from_canvas else {}
    try:
        choice = choose_program.choose(folder, homework.problem, student.is_loose, renamed)
    except Unmarkable:
        outside_causes.check_encodings(folder)  # A source in UTF-16 may be the real cause.
        raise
    # We copy only after choosing, or each copy would count as another program.
    for path, second_name in renamed.items():
        shutil.copyfile(path, second_name)
    return choice


def _mark_choice(homework: Homework, choice: Choice, folder: Path, scratch: Path) -> Result:
    result = Builds(choice.chosen, folder, homework).best(scratch)
    observer = result.observer
    if observer is None or any(each.outcome != Outcome.ACCEPTED for each in observer.assessments):
        outside_causes.check_runs(result.assessments)
        _check_failure_is_own(homework, choice, folder, observer)
        if observer:
            outside_causes.check_sources(observer)
    main = choice.chosen.main
    has_void_main = bool(re.search(r"\bvoid\s+main\b", read_text(main)))
    lost = result.with_outcome(Outcome.LOST_TO_FORM)
    late = [each for each in lost if each.loss == Loss.EXIT_STATUS]
    exception = exceptions.finding(late, observer.sources) if observer else None
    return replace(
        result,
        late_exception=exception.note if exception else None,
        has_void_main=has_void_main and language_of(main) in (C, CPP),
        observer=observer if result.wrong and not result.is_in_doubt else None,
    )


def _check_failure_is_own(
    homework: Homework, choice: Choice, folder: Path, observer: Observer | None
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
        outside_causes.check_machine(language, homework.rules)
    for other in choice.passed_over[:MOST_NAMED]:
        if _solves_most(homework, other, folder):
            names = {"file": listed([main], folder), "other": listed([other.main], folder)}
            raise Unmarkable(Message(Sentence.ANOTHER_ANSWERS, **names))


def _solves_most(homework: Homework, candidate: Candidate, folder: Path) -> bool:
    with scratch_folder() as scratch:
        try:
            result = Builds(candidate, folder, homework).result(scratch)
        except Unmarkable:
            return False
    solves_most = 2 * (result.passed + result.lost_to_form) > len(homework.cases)
    return solves_most and bool(result.observer and result.observer.answers_something)
