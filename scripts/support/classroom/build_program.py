"""Builds the program that was chosen among a student's files."""

import re
from dataclasses import dataclass, replace
from pathlib import Path

from support.classroom import outside_causes, windows
from support.classroom.choose_program import Candidate, listed
from support.classroom.sources import c_files_in
from support.classroom.unmarkable import Unmarkable
from support.errors import MissingTool
from support.run import compilers
from support.run.compilers import CompileError, Executable
from support.run.languages.recipe import Project
from support.run.languages.table import CPP, C, is_header, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message

DEFINED_TWICE = re.compile(r"multiple definition|duplicate (symbol|class)")


@dataclass(frozen=True)
class Built:
    executable: Executable
    # Why it does not build as it is, if it took the stand-ins for Windows.
    error_without_stand_ins: CompileError | None = None


def build(project: Project, candidate: Candidate, folder: Path, is_forgiving: bool) -> Built:
    """`project` still lacks the parts and the headers."""
    c_files = c_files_in(folder)
    header_folders = sorted({path.parent for path in c_files if is_header(path)})
    projects = [
        replace(project, parts=parts, header_folders=header_folders)
        for parts in _sets_of_parts(candidate)
    ]
    try:
        return Built(_first_that_builds(projects))
    except CompileError as error:
        first_error = last_error = error

    if windows.may_help(projects[0], first_error):
        ways = [way for project in projects for way in windows.with_stand_ins(project, c_files)]
        try:
            return Built(_first_that_builds(ways), first_error)
        except CompileError as error:
            last_error = error
    if (
        is_forgiving
        and windows.uses_more(c_files)
        and outside_causes.lacks_a_name(last_error.stderr)
    ):
        raise Unmarkable(Sentence.NEEDS_MORE_OF_WINDOWS)

    # Two versions of one part are for the teacher to choose from, and no fault of the program.
    if len(candidate.parts) > 1 and DEFINED_TWICE.search(last_error.stderr):
        names = listed([candidate.main, *candidate.parts], folder)
        raise Unmarkable(Message(Sentence.SEVERAL_VERSIONS, files=names))
    outside_causes.check_javas_main(candidate.main, last_error.stderr)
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
