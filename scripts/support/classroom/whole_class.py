"""Marks every student of a class, and then diagnoses the wrong programs."""

import contextlib
import functools
import shutil
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.classroom import marking, outside_causes
from support.classroom.best_build import Homework
from support.classroom.results import Result
from support.classroom.students import Student
from support.diagnosis import known_mistakes
from support.diagnosis.diagnose import Diagnosis, diagnose
from support.diagnosis.known_mistakes import KnownMistakes
from support.errors import ScriptError
from support.files import scratch_folder
from support.judging.rules import Verdict
from support.run import parallel
from support.sentences.english import Sentence
from support.sentences.message import Message, write
from support.terminal import tell


def mark(
    everyone: Sequence[Student], homework: Homework, format: str, may_shrink: bool, jobs: int
) -> list[Result]:
    with contextlib.ExitStack() as folders:
        tasks = [(student, folders.enter_context(scratch_folder())) for student in everyone]
        outcomes = parallel.run_all(functools.partial(_mark, homework), tasks, jobs, "marking")
        results = [outcome or Result(obstacle=Sentence.MARKING_KILLED) for outcome in outcomes]
        results = _with_doubts_about_loose_files(everyone, results)
        _check_the_checker_works(results)

        # The marks are final. What follows adds only notes and examples.
        wrong = [place for place, result in enumerate(results) if result.observer]
        if wrong:
            scratch = folders.enter_context(scratch_folder())
            known = known_mistakes.gather(
                homework.problem,
                format,
                homework.cases,
                answers=homework.answers,
                rules=homework.rules,
                scratch=scratch,
                jobs=jobs,
                wants_an_example=may_shrink,
            )
            work = functools.partial(_diagnose, known, may_shrink)
            diagnoses = parallel.run_all(
                work, [results[place] for place in wrong], jobs, "diagnosing"
            )
            for place, diagnosis in zip(wrong, diagnoses, strict=True):
                results[place] = replace(results[place], diagnosis=diagnosis or Diagnosis())
    return results


def _mark(homework: Homework, task: tuple[Student, Path]) -> Result:
    student, scratch = task
    result = marking.mark(homework, student, scratch)
    if not result.observer:  # A whole class's files need not be on the disk at once.
        shutil.rmtree(scratch, ignore_errors=True)
    return result


def _diagnose(known: KnownMistakes, may_shrink: bool, result: Result) -> Diagnosis | None:
    assert result.observer
    try:
        return diagnose(result.observer, known, may_shrink)
    except Exception as error:  # If a user's shrinker fails, the mark must stay.
        tell(f"no diagnosis for {result.file}: {error}", error)
        return None


def _check_the_checker_works(results: Sequence[Result]) -> None:
    obstacles = [result.obstacle for result in results if isinstance(result.obstacle, Message)]
    failures = [each for each in obstacles if each.sentence == Sentence.CHECKER_FAILED]
    verdicts = {each.record.verdict for result in results for each in result.assessments}
    if failures and not verdicts & {Verdict.AC, Verdict.WA}:
        raise ScriptError(f"no student got a verdict: {write(failures[0])}")


def _with_doubts_about_loose_files(
    everyone: Sequence[Student], results: list[Result]
) -> list[Result]:
    """If the class has a loose file with no main, a loose program may fail because it needs that
    file."""
    if not any(result.obstacle == Sentence.LOOSE_PART for result in results):
        return results
    checked = []
    for student, result in zip(everyone, results, strict=True):
        if student.is_loose and outside_causes.lacks_a_name(write(result.compile_error or "")):
            result = Result(result.file, obstacle=Sentence.LACKS_A_LOOSE_PART)
        checked.append(result)
    return checked
