"""Builds and runs one program, as it is and in each other way that may be fairer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.classroom import data_files, outside_causes, windows
from support.classroom.choose_program import Candidate, listed
from support.classroom.results import Result, Unmarkable
from support.classroom.sources import c_files_in, sources_in
from support.errors import MissingTool
from support.judging import tries
from support.judging.assessment import Assessment, Help, Loss, Outcome
from support.judging.observer import observe
from support.judging.rules import Rules, Verdict
from support.judging.tries import OtherBuild
from support.judging.values.answer_text import AnswerText
from support.problem.cases import Case
from support.run import compilers
from support.run.compilers import CompileError, Executable
from support.run.confinement import Reach
from support.run.languages.c_family import ANSI_FLAG, refuses_the_ansi_flag
from support.run.languages.recipe import Project
from support.run.languages.table import CPP, C, is_header, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message

DEFINED_TWICE = re.compile(r"multiple definition|duplicate (symbol|class)")


class _CannotConvert(Exception):
    """The compiler cannot read a source as ANSI, so its error says nothing about the program."""


@dataclass(frozen=True)
class Homework:
    """The cases and the rules by which a whole class is marked."""

    problem: str
    cases: Sequence[Case]
    answers: AnswerText
    rules: Rules
    forgiven_percent: float


@dataclass(frozen=True)
class Builds:
    """The builds of one program. The student's files are in `folder`."""

    candidate: Candidate
    folder: Path
    homework: Homework

    def best(self, scratch: Path) -> Result:
        homework, best = self.homework, self.result(scratch)
        sources = sources_in(self.folder)
        language = language_of(self.candidate.main)
        kept: list[OtherBuild] = []
        for number, build in enumerate(tries.OTHER_BUILDS):
            if best.verdict == Verdict.AC or language not in build.languages:
                continue
            wrong = [each.record for each in best.wrong]
            causes = build.causes(tries.sources_for(build, sources), wrong)
            if not causes:
                continue
            if other := self._other_result(scratch / f"try{number}", [*kept, build], best):
                kept.append(build)
                # If both earn the same, `max` takes the first, which needs no forgiving.
                rivals = [best, _lost_to(build.loss, other, best)] if build.loss else [other, best]
                best = max(rivals, key=self._merit)
            elif build.obstacle and best.earned(homework.forgiven_percent) < len(homework.cases):
                raise Unmarkable(Message(build.obstacle, files=listed(causes, self.folder)))
        return best

    def _other_result(
        self, scratch: Path, builds: Sequence[OtherBuild], so_far: Result
    ) -> Result | None:
        """The result of a build with these changes, or None if the changes make the build fail."""
        try:
            other = self.result(scratch, builds)
        except _CannotConvert:
            return None
        except Unmarkable:
            if so_far.assessments:
                return None
            raise
        return None if so_far.assessments and not other.assessments else other

    def result(self, scratch: Path, builds: Sequence[OtherBuild] = ()) -> Result:
        scratch.mkdir(exist_ok=True)
        homework, rules = self.homework, self.homework.rules
        main, is_forgiving = self.candidate.main, homework.forgiven_percent > 0
        project = Project(
            main,
            scratch,
            memory=rules.limits.memory,
            reach=Reach(readable=(self.folder,)),
            hand_in=self.folder,
            data=data_files.of_program(main, self.folder, [homework.problem, rules.file_stem]),
        )
        for build in builds:
            project = build.change(project)
        try:
            program, as_it_is = _build(project, self.candidate, self.folder, is_forgiving)
        except CompileError as error:
            if ANSI_FLAG in project.flags and refuses_the_ansi_flag(error.stderr):
                raise _CannotConvert from error
            return Result(compile_error=error.report)
        sources = sources_in(self.folder)
        observer = observe(program, sources, homework.cases, answers=homework.answers, rules=rules)
        assessments = observer.assessments
        if as_it_is:
            stand_in = Help(Loss.WINDOWS, verdict_without=Verdict.CE)
            assessments = [each.with_stand_in(stand_in) for each in assessments]
        is_in_doubt = is_forgiving and _needs_the_teacher(assessments, len(homework.cases))
        # A program that only prints prompts has the right values on each case whose answer is
        # empty. If it gets no other case right, it earns nothing for those.
        if not observer.answers_something:
            assessments = [each.unforgiven(is_in_doubt) for each in assessments]
        return Result(
            is_in_doubt=is_in_doubt,
            standard=program.standard,
            assessments=assessments,
            compile_error=as_it_is.report if as_it_is else None,
            observer=observer,
        )

    def _merit(self, result: Result) -> tuple[float, int, int]:
        """The key to compare results by. The mark comes first, so another build never lowers it."""
        earned = result.earned_at_best(self.homework.forgiven_percent)
        return earned, result.passed, result.lost_to_form


def _needs_the_teacher(assessments: Sequence[Assessment], cases: int) -> bool:
    """Whether most cases are doubtful, or some may be right in another way and none is wrong."""
    outcomes = [each.outcome for each in assessments]
    may_be_right = any(each.is_reworded for each in assessments) and Outcome.WRONG not in outcomes
    return may_be_right or 2 * outcomes.count(Outcome.DOUBTFUL) > cases


def _lost_to(loss: Loss, result: Result, as_it_is: Result) -> Result:
    """`result`, in which each case that only this build gets right counts as lost to form.

    `result` is from a build that imitates the student's computer, as with the `fflush(stdin)` of
    Windows. `as_it_is` is from the plain build, which is what a judge would run.
    """
    before = {each.case: each for each in as_it_is.assessments}
    assessments = []
    for new in result.assessments:
        old = before.get(new.case)
        if old and not old.is_wrong and not new.is_wrong:
            assessments.append(old)
        else:
            stand_in = Help(loss, verdict_without=old.strict_verdict if old else Verdict.SKIP)
            assessments.append(new.with_stand_in(stand_in))
    return replace(result, assessments=assessments)


def _build(
    project: Project, candidate: Candidate, folder: Path, is_forgiving: bool
) -> tuple[Executable, CompileError | None]:
    """The built program, and the error of the plain build.

    The error is None, unless the program builds only with our versions of Windows's headers.
    """
    c_files = c_files_in(folder)
    header_folders = sorted({path.parent for path in c_files if is_header(path)})
    projects = [
        replace(project, parts=parts, header_folders=header_folders)
        for parts in _sets_of_parts(candidate)
    ]
    try:
        return _first_that_builds(projects), None
    except CompileError as error:
        first_error = last_error = error

    if windows.may_help(projects[0], first_error):
        ways = [way for project in projects for way in windows.with_stand_ins(project, c_files)]
        try:
            return _first_that_builds(ways), first_error
        except CompileError as error:
            last_error = error
    lacks_a_name = outside_causes.lacks_a_name(last_error.stderr)
    if is_forgiving and lacks_a_name and windows.uses_more(c_files):
        raise Unmarkable(Sentence.NEEDS_MORE_OF_WINDOWS)

    # Two sources that define the same name may be versions of one file. The teacher must choose.
    if len(candidate.parts) > 1 and DEFINED_TWICE.search(last_error.stderr):
        names = listed([candidate.main, *candidate.parts], folder)
        raise Unmarkable(Message(Sentence.SEVERAL_VERSIONS, files=names))
    outside_causes.check_javas_main(candidate.main, last_error.stderr)
    outside_causes.check_own_library(folder, last_error.stderr)
    outside_causes.check_nothing_is_missing(last_error.stderr)
    raise last_error


def _first_that_builds(projects: list[Project]) -> Executable:
    errors = []
    for project in projects:
        try:
            return compilers.build(project)
        except CompileError as error:
            errors.append(error)
        except MissingTool as error:
            raise Unmarkable(Message(Sentence.NO_COMPILER, tool=error.tool)) from error
    raise errors[0]


def _sets_of_parts(candidate: Candidate) -> list[list[Path]]:
    """The sets of other sources to try with the main one, in order.

    A C source with no main may be a part of the program, or only a draft that lay beside it.
    """
    sets = [candidate.parts]
    if language_of(candidate.main) in (C, CPP):
        nearby = [path for path in candidate.parts if path.is_relative_to(candidate.main.parent)]
        for other in (nearby, [], [*candidate.parts, *candidate.included]):
            if other not in sets:
                sets.append(other)
    return sets
