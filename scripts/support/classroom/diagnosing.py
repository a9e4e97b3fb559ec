"""Diagnoses the wrong programs of a class, once all the marks are settled."""

import functools
from collections.abc import Sequence
from dataclasses import replace

from support.classroom.marking import Marker
from support.classroom.results import Result
from support.classroom.sources import sources_in
from support.classroom.students import Student
from support.diagnosis.diagnose import WrongProgram, diagnose
from support.diagnosis.example import Example
from support.diagnosis.known_mistakes import KnownMistakes
from support.files import scratch_folder
from support.judging.records import attempts
from support.judging.verdicts import Verdict
from support.run import parallel
from support.terminal import tell


def with_diagnoses(
    everyone: Sequence[Student],
    results: Sequence[Result],
    marker: Marker,
    knowledge: KnownMistakes,
    wants_examples: bool,
    jobs: int,
) -> list[Result]:
    work = functools.partial(_with_diagnosis, marker, knowledge, wants_examples)
    diagnosed = parallel.run_all(
        work, list(zip(everyone, results, strict=True)), jobs, "diagnosing"
    )
    return [new or old for new, old in zip(diagnosed, results, strict=True)]


def _with_diagnosis(
    marker: Marker, knowledge: KnownMistakes, wants_example: bool, task: tuple[Student, Result]
) -> Result:
    student, result = task
    if not result.wrong:
        return result
    with scratch_folder() as scratch:
        try:
            built, folder = marker.build_again(student, scratch)
            is_slow = any(failure.broke_a_limit for failure in result.failures)
            cases = [failure.example.case for failure in result.wrong if not failure.broke_a_limit]
            again = attempts(built.executable, cases, marker.rules)
            failures = [attempt for attempt in again if attempt.verdict != Verdict.AC]
            wrong = WrongProgram(
                built.project, built.executable, sources_in(folder), failures, is_slow
            )
            diagnosis = diagnose(wrong, knowledge, wants_example)
        except Exception as error:  # A user's shrinker may fail in any way, and must cost no mark.
            tell(f"no diagnosis for {student.name}: {error}")
            return result
    example = Example.of(diagnosis.example) if diagnosis.example else None
    return replace(result, diagnosis=diagnosis.notes, tiny_example=example)
