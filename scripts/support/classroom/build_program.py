"""Builds the program that was chosen among a student's files."""

from pathlib import Path

from support.classroom.choose_program import Choice, listed
from support.classroom.unmarkable import Unmarkable
from support.errors import MissingTool
from support.run import compilers
from support.run.compilers import CompileError, Executable
from support.run.languages.recipe import Project
from support.run.languages.table import is_header
from support.sentences.english import Sentence
from support.sentences.message import Message


def build(choice: Choice, folder: Path, scratch: Path, memory: int) -> Executable:
    header_folders = sorted({path.parent for path in folder.rglob("*") if is_header(path)})
    errors = []
    for parts in _sets_of_parts(choice):
        try:
            return compilers.build(Project(choice.main, scratch, parts, header_folders, memory))
        except CompileError as error:
            errors.append(error)
        except MissingTool as error:
            raise Unmarkable(Message(Sentence.NO_COMPILER, tool=error.tool)) from error
    # Two versions of one part are for the teacher to choose from, and no fault of the program.
    if len(choice.parts) > 1 and errors[0].is_defined_twice:
        files = listed([choice.main, *choice.parts], folder)
        raise Unmarkable(Message(Sentence.SEVERAL_VERSIONS, files=files))
    raise errors[0]


def _sets_of_parts(choice: Choice) -> list[list[Path]]:
    """A source with no main may be a part of the program, or only a draft that lay beside it."""
    nearby = [path for path in choice.parts if path.is_relative_to(choice.main.parent)]
    sets = [choice.parts]
    for fewer in (nearby, []):
        if fewer not in sets:
            sets.append(fewer)
    return sets
