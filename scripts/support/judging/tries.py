"""The other ways to run a program that has failed, since it may work on its author's computer."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.files import copy_folder
from support.judging.assessment import Loss
from support.judging.records import InputForm, Record, as_it_is, run_on
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run.compilers import Executable
from support.run.languages.c_family import ANSI_FLAG, is_in_ansi
from support.run.languages.recipe import STAND_INS, Project
from support.run.languages.source_text import code_of
from support.run.languages.table import CPP, JAVA, C, Language, is_header, language_of
from support.sentences.english import Sentence

FLUSHES_STDIN = re.compile(r"\bfflush\s*\(\s*stdin\b")
NEW_READER = re.compile(r"\bnew\s+[\w.]+\s*\(\s*System\s*\.\s*in\b")
# What Java says when a Scanner, or a BufferedReader's null, shows that no input is left.
FOUND_NO_INPUT = re.compile(rb"NoSuchElementException|NullPointerException|FormatException.*null")


@dataclass(frozen=True)
class OtherInput:
    """Another form of a case's input, such as with Enter after it. It is tried on a failed case."""

    may_help: Callable[[Record], bool]
    # Gives the input in this form, or None if the case has no such form.
    input_of: InputForm
    # If a program is right only on this form of the input, it has this fault. If the field is None,
    # the case counts as passed.
    loss: Loss | None = None


@dataclass(frozen=True)
class OtherBuild:
    """Another way to build a program. That build runs all the cases, and the best mark counts."""

    languages: Sequence[Language]
    # Takes the sources and the wrong runs. Gives the sources that are a reason to try this build.
    causes: Callable[[Sequence[Path], Sequence[Record]], list[Path]]
    change: Callable[[Project], Project]
    loss: Loss | None = None
    # If the compiler cannot build in this way, the student gets no mark and this note. If the field
    # is None, the first build's mark counts.
    obstacle: Sentence | None = None


def _always(record: Record) -> bool:
    return True


def _never_ended(record: Record) -> bool:
    return record.run.timed_out or record.run.flooded


def _with_enter(case: Case) -> bytes:
    """With Enter after the input, a last `while (getchar() != '\\n');` can end."""
    return case.given + b"\n" * 5


def _in_ansi(sources: Sequence[Path], wrong: Sequence[Record]) -> list[Path]:
    return [path for path in sources if is_in_ansi(path)]


def _from_ansi(project: Project) -> Project:
    return replace(project, flags=[*project.flags, ANSI_FLAG])


def _flushing_stdin(sources: Sequence[Path], wrong: Sequence[Record]) -> list[Path]:
    return [path for path in sources if wrong and FLUSHES_STDIN.search(code_of(path))]


def _with_windows_fflush(project: Project) -> Project:
    header = copy_folder(STAND_INS, project.scratch) / "fflush.h"
    return replace(project, flags=[*project.flags, "-include", str(header)])


def _making_readers(sources: Sequence[Path], wrong: Sequence[Record]) -> list[Path]:
    """The sources that make a reader of System.in, if the program seems to make several readers.

    It seems so if the code has two `new Scanner`. It also does if the program ran out of input,
    because one `new Scanner` in a loop makes many.
    """
    makers = [path for path in sources for _ in NEW_READER.finditer(code_of(path))]
    ran_out = any(FOUND_NO_INPUT.search(record.run.stderr) for record in wrong)
    return makers if wrong and (len(makers) > 1 or ran_out) else []


def _at_a_keyboard(project: Project) -> Project:
    return replace(project, launcher=STAND_INS / "StandInKeyboard.java")


ENTER = OtherInput(_never_ended, _with_enter, Loss.WAITING)
# They are tried in this order. Each build keeps the changes of the builds before it.
TRIES: list[OtherInput | OtherBuild] = [
    OtherInput(_always, Case.without_our_line_end),
    ENTER,
    OtherBuild([C, CPP], _in_ansi, _from_ansi, obstacle=Sentence.SAVED_AS_ANSI),
    OtherBuild([C, CPP], _flushing_stdin, _with_windows_fflush, Loss.FFLUSH),
    OtherBuild([JAVA], _making_readers, _at_a_keyboard, Loss.SECOND_READER),
]
OTHER_INPUTS = [each for each in TRIES if isinstance(each, OtherInput)]
OTHER_BUILDS = [each for each in TRIES if isinstance(each, OtherBuild)]


def sources_for(build: OtherBuild, sources: Sequence[Path]) -> list[Path]:
    return [path for path in sources if language_of(path) in build.languages or is_header(path)]


def forms_of(case: Case) -> list[InputForm]:
    """The forms of the case's input that count as fair: a program passes if it is right on one."""
    others = [other.input_of for other in OTHER_INPUTS if other.loss is None]
    return [as_it_is, *(form for form in others if form(case))]


def judged(program: Executable, case: Case, rules: Rules) -> Record:
    """The record that a judge goes by: of the run that passes the case, or else of the first."""
    records = []
    for form in forms_of(case):
        records.append(run_on(program, case, rules, form))
        if records[-1].verdict == Verdict.AC:
            return records[-1]
    return records[0]
