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
    """Another form of the input. It is tried on each failed case."""

    may_help: Callable[[Record], bool]
    # What the program gets in place of the case's input. A case may have no such form.
    input_of: InputForm
    # The fault of form, for a case that is right only with this input. With None, it counts as
    # passed.
    loss: Loss | None = None


@dataclass(frozen=True)
class OtherBuild:
    """Another way to build. It is run on all the cases, and counts if it gets a better mark."""

    languages: Sequence[Language]
    # Takes the sources and the wrong runs. Gives the sources that are a reason to try this build.
    causes: Callable[[Sequence[Path], Sequence[Record]], list[Path]]
    change: Callable[[Project], Project]
    loss: Loss | None = None
    # Why there is no mark if the compiler cannot build so. With None, the first build stands.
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
    """One `new Scanner` may run many times, so a program that ran out of input counts too."""
    makers = [path for path in sources for _ in NEW_READER.finditer(code_of(path))]
    ran_out = any(FOUND_NO_INPUT.search(record.run.stderr) for record in wrong)
    return makers if wrong and (len(makers) > 1 or ran_out) else []


def _at_a_keyboard(project: Project) -> Project:
    return replace(project, launcher=STAND_INS / "StandInKeyboard.java")


ENTER = OtherInput(_never_ended, _with_enter, Loss.WAITING)
# In their order. Each build keeps the changes of those before it.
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
    """The forms of the case's input on which a program may pass it."""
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
