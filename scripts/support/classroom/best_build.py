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
from support.judging.observer import Observer
from support.judging.records import Loss, Record
from support.judging.rules import Rules, Verdict
from support.judging.tries import OtherBuild
from support.judging.values.answer_text import AnswerText
from support.problem.cases import Case
from support.run import compilers
from support.run.compilers import CompileError, Executable
from support.run.confinement import Reach
from support.run.languages.recipe import Project
from support.run.languages.table import CPP, C, is_header, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, write

DEFINED_TWICE = re.compile(r"multiple definition|duplicate (symbol|class)")


@dataclass(frozen=True)
class Homework:
    """What a whole class is marked by."""

    problem: str
    cases: Sequence[Case]
    answers: AnswerText
    rules: Rules
    forgiven_percent: float


@dataclass(frozen=True)
class Builds:
    """Of one program among a student's files, which lie in `folder`."""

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
            causes = build.causes(tries.sources_for(build, sources), best.wrong)
            if not causes:
                continue
            if other := self._other_result(scratch / f"try{number}", [*kept, build], best):
                kept.append(build)
                # In a tie, the one that needs no forgiving wins.
                rivals = [best, _lost_to(build.loss, other, best)] if build.loss else [other, best]
                best = max(rivals, key=self._merit)
            elif build.obstacle and best.earned(homework.forgiven_percent) < len(homework.cases):
                raise Unmarkable(Message(build.obstacle, files=listed(causes, self.folder)))
        return best

    def _other_result(
        self, scratch: Path, builds: Sequence[OtherBuild], so_far: Result
    ) -> Result | None:
        """The result of building in these ways, unless that is why the program does not build."""
        try:
            other = self.result(scratch, builds)
        except Unmarkable:
            if so_far.records:
                return None
            raise
        is_our_fault = so_far.records or "charset" in write(other.compile_error or "")
        return None if is_our_fault and not other.records else other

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
            return Result(compile_error=error.report)
        sources = sources_in(self.folder)
        observer = Observer(program, sources, homework.cases, homework.answers, rules)
        records = observer.records
        if as_it_is:
            records = [_lost(record, Loss.WINDOWS, Verdict.CE) for record in records]
        doubtful = sum(record.is_doubtful for record in records)
        is_in_doubt = is_forgiving and 2 * doubtful > len(homework.cases)
        if not observer.answers_something:
            records = [_not_for_silence(record, is_in_doubt) for record in records]
        return Result(
            is_in_doubt=is_in_doubt,
            standard=program.standard,
            records=records,
            compile_error=as_it_is.report if as_it_is else None,
            observer=observer,
        )

    def _merit(self, result: Result) -> tuple[float, int, int]:
        """The mark comes first, so it never falls."""
        earned = result.earned_at_best(self.homework.forgiven_percent)
        return earned, result.passed, result.lost_to_form


def _not_for_silence(record: Record, is_in_doubt: bool) -> Record:
    """A program that answers nothing is not forgiven where the answer is to print nothing."""
    if record.is_accepted or record.is_wrong:
        return record
    return replace(record, has_right_values=False, is_doubtful=is_in_doubt)


def _lost_to(loss: Loss, result: Result, as_it_is: Result) -> Result:
    """`result` is of a build with a stand-in. What only that gets right is lost to form."""
    before = {record.case: record for record in as_it_is.records}
    records = []
    for record in result.records:
        old = before.get(record.case)
        if old and not old.is_wrong and not record.is_wrong:
            records.append(old)
        else:
            records.append(_lost(record, loss, old.strict_verdict if old else Verdict.SKIP))
    return replace(result, records=records)


def _lost(record: Record, loss: Loss, strict_verdict: Verdict) -> Record:
    """`record` is of a build with stand-ins, which no judge has."""
    return record if record.is_wrong else replace(record, strict_verdict=strict_verdict, loss=loss)


def _build(
    project: Project, candidate: Candidate, folder: Path, is_forgiving: bool
) -> tuple[Executable, CompileError | None]:
    """The program and, if it took the stand-ins for Windows, why it does not build without."""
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

    # Two versions of one part are for the teacher to choose from, and no fault of the program.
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
    """A C source with no main may be a part of the program, or only a draft that lay beside it."""
    sets = [candidate.parts]
    if language_of(candidate.main) in (C, CPP):
        nearby = [path for path in candidate.parts if path.is_relative_to(candidate.main.parent)]
        for other in (nearby, [], [*candidate.parts, *candidate.included]):
            if other not in sets:
                sets.append(other)
    return sets
