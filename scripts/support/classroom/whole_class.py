"""Marks every student of a class, and then diagnoses the wrong programs."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.classroom import outside_causes
from support.classroom.diagnosing import with_diagnoses
from support.classroom.marking import Marker
from support.classroom.results import Result
from support.classroom.students import Student
from support.diagnosis import known_mistakes
from support.diagnosis.known_mistakes import KnownMistakes
from support.errors import ScriptError
from support.files import scratch_folder
from support.judging import model
from support.judging.model import Model
from support.run import parallel
from support.sentences.english import Sentence
from support.sentences.message import write
from support.terminal import tell


def mark(
    everyone: Sequence[Student], marker: Marker, format: str, has_own_cases: bool, jobs: int
) -> list[Result]:
    outcomes = parallel.run_all(marker.mark, everyone, jobs, "marking")
    results = [outcome or Result(obstacle=Sentence.MARKING_KILLED) for outcome in outcomes]
    results = _with_doubts_about_loose_files(everyone, results)
    if not any(result.wrong for result in results):
        return results
    bare = KnownMistakes(marker.problem, format, marker.rules, marker.cases)
    with scratch_folder() as scratch:
        known = _gathered(bare, has_own_cases, scratch, jobs)
        return with_diagnoses(everyone, results, marker, known, not has_own_cases, jobs)


def _with_doubts_about_loose_files(
    everyone: Sequence[Student], results: list[Result]
) -> list[Result]:
    """If the class has a loose file with no main, a loose program may fail for the lack of it."""
    if not any(result.obstacle == Sentence.LOOSE_PART for result in results):
        return results
    checked = []
    for student, result in zip(everyone, results, strict=True):
        if student.is_loose and outside_causes.lacks_a_name(write(result.compile_error or "")):
            result = Result(result.file, obstacle=Sentence.LACKS_A_LOOSE_PART)
        checked.append(result)
    return checked


def _gathered(bare: KnownMistakes, has_own_cases: bool, scratch: Path, jobs: int) -> KnownMistakes:
    """With no more than `bare`, a diagnosis still gives the line where a program goes wrong."""
    try:
        ours = _our_model(bare, scratch)
        if has_own_cases and not known_mistakes.is_answered_by(ours, bare.cases):
            return bare
        return known_mistakes.gather(replace(bare, model=ours), scratch, jobs)
    except Exception as error:  # A user's generator may fail in any way, and must cost no mark.
        tell(f"no note will name a mistake: {error}")
        return bare


def _our_model(bare: KnownMistakes, scratch: Path) -> Model | None:
    try:
        return model.of_problem(bare.problem, bare.rules, scratch)
    except ScriptError:  # The teacher's Rust may be too old for the crate.
        return model.of_right_solution(bare.problem, bare.rules, scratch)
