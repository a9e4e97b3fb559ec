"""Builds and runs one program, as it is and, if that may be fairer, as Windows would have it."""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.classroom import build_program, windows
from support.classroom.choose_program import Candidate, listed
from support.classroom.results import Result
from support.classroom.sources import c_files_in, sources_in
from support.classroom.unmarkable import Unmarkable
from support.judging.observer import Observer
from support.judging.records import Loss, Record
from support.judging.rules import Rules
from support.judging.values.answer_text import AnswerText
from support.judging.verdicts import Verdict
from support.problem.cases import Case
from support.run.compilers import CompileError
from support.run.languages.c_family import ANSI_FLAG, is_in_ansi
from support.run.languages.table import CPP, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, write


@dataclass(frozen=True)
class Builds:
    """Of one program among a student's files, which lie in `folder`."""

    candidate: Candidate
    folder: Path
    cases: Sequence[Case]
    answers: AnswerText
    rules: Rules
    forgiven_percent: float

    def best(self, scratch: Path) -> Result:
        best = self.result(scratch)
        if best.verdict == Verdict.AC or language_of(self.candidate.main) not in (C, CPP):
            return best
        files = c_files_in(self.folder)
        flags = []
        if in_ansi := [path for path in files if is_in_ansi(path)]:
            other = self.result(scratch / "ansi", [ANSI_FLAG])
            if not _lacks_the_flag(other, best):
                flags = [ANSI_FLAG]
                best = max(other, best, key=self._merit)
            elif best.earned(self.forgiven_percent) < len(self.cases):
                names = listed(in_ansi, self.folder)
                raise Unmarkable(Message(Sentence.SAVED_AS_ANSI, files=names))
        if best.wrong and any(windows.flushes_stdin(path) for path in files):
            with contextlib.suppress(Unmarkable):  # The program has built without that stand-in.
                flags += windows.fflush_flags(scratch / "fflush")
                other = self.result(scratch / "fflush", flags)
                best = max(best, _lost_to_fflush(other, best), key=self._merit)
        return best

    def result(self, scratch: Path, flags: Sequence[str] = ()) -> Result:
        scratch.mkdir(exist_ok=True)
        memory, is_forgiving = self.rules.limits.memory, self.forgiven_percent > 0
        try:
            built = build_program.build(
                self.candidate, self.folder, scratch, memory, is_forgiving, flags
            )
        except CompileError as error:
            return Result(compile_error=error.report)
        observer = Observer(
            built.executable, sources_in(self.folder), self.cases, self.answers, self.rules
        )
        records, as_it_is = observer.records, built.error_without_stand_ins
        if as_it_is:
            records = [_lost(record, Loss.WINDOWS, Verdict.CE) for record in records]
        doubtful = sum(record.is_doubtful for record in records)
        is_in_doubt = is_forgiving and 2 * doubtful > len(self.cases)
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
        return result.earned_at_best(self.forgiven_percent), result.passed, result.lost_to_form


def _not_for_silence(record: Record, is_in_doubt: bool) -> Record:
    """A program that answers nothing is not forgiven where the answer is to print nothing."""
    if record.is_accepted or record.is_wrong:
        return record
    return replace(record, has_right_values=False, is_doubtful=is_in_doubt)


def _lacks_the_flag(with_flag: Result, without: Result) -> bool:
    """Whether the flag is why the program does not build."""
    if with_flag.records:
        return False
    return bool(without.records) or "charset" in write(with_flag.compile_error or "")


def _lost_to_fflush(result: Result, as_it_is: Result) -> Result:
    """`result` is of a build with the stand-in. What only that gets right is lost to form."""
    before = {record.case: record for record in as_it_is.records}
    records = []
    for record in result.records:
        old = before.get(record.case)
        if old and not old.is_wrong and not record.is_wrong:
            records.append(old)
        else:
            records.append(_lost(record, Loss.FFLUSH, old.strict_verdict if old else Verdict.SKIP))
    return replace(result, records=records)


def _lost(record: Record, loss: Loss, strict_verdict: Verdict) -> Record:
    """`record` is of a build with stand-ins, which no judge has."""
    return record if record.is_wrong else replace(record, strict_verdict=strict_verdict, loss=loss)
