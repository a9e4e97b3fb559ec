"""Builds and runs one program, as it is and in each other way that may be fairer."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.classroom import build_program, data_files
from support.classroom.choose_program import Candidate, listed
from support.classroom.results import Result
from support.classroom.sources import sources_in
from support.classroom.unmarkable import Unmarkable
from support.judging import tries
from support.judging.observer import Observer
from support.judging.records import Loss, Record
from support.judging.rules import Rules
from support.judging.tries import OtherBuild
from support.judging.values.answer_text import AnswerText
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import CompileError
from support.run.confinement import Reach
from support.run.languages.recipe import Project
from support.run.languages.table import language_of
from support.sentences.message import Message, write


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
        kept: list[OtherBuild] = []
        for number, build in enumerate(tries.OTHER_BUILDS):
            if (
                best.verdict == Verdict.AC
                or language_of(self.candidate.main) not in build.languages
            ):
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
        homework = self.homework
        main, is_forgiving = self.candidate.main, homework.forgiven_percent > 0
        project = Project(
            main,
            scratch,
            memory=homework.rules.limits.memory,
            reach=Reach(readable=(self.folder,)),
            hand_in=self.folder,
            data=data_files.of_program(
                main, self.folder, [homework.problem, homework.rules.file_stem]
            ),
        )
        for build in builds:
            project = build.change(project)
        try:
            built = build_program.build(project, self.candidate, self.folder, is_forgiving)
        except CompileError as error:
            return Result(compile_error=error.report)
        observer = Observer(
            built.executable,
            sources_in(self.folder),
            homework.cases,
            homework.answers,
            homework.rules,
        )
        records, as_it_is = observer.records, built.error_without_stand_ins
        if as_it_is:
            records = [_lost(record, Loss.WINDOWS, Verdict.CE) for record in records]
        doubtful = sum(record.is_doubtful for record in records)
        is_in_doubt = is_forgiving and 2 * doubtful > len(homework.cases)
        if not observer.answers_something:
            records = [_not_for_silence(record, is_in_doubt) for record in records]
        return Result(
            is_in_doubt=is_in_doubt,
            standard=built.executable.standard,
            records=records,
            compile_error=as_it_is.report if as_it_is else None,
            observer=observer,
        )

    def _merit(self, result: Result) -> tuple[float, int, int]:
        """The mark comes first, so it never falls."""
        return (
            result.earned_at_best(self.homework.forgiven_percent),
            result.passed,
            result.lost_to_form,
        )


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
