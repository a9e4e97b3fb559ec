"""Builds a program, by the first of its language's recipes that works."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.errors import ScriptError
from support.run import process
from support.run.languages.recipe import Project
from support.run.languages.table import PYTHON, language_of
from support.run.process import MEMORY_LIMIT, Limits, Run
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write
from support.text import excerpt

COMPILE_SECONDS = 60.0
ERROR_LINE = re.compile(rb"^.*(?:\berror\b|undefined reference|multiple definition)", re.MULTILINE)
DEFINED_TWICE = re.compile(rb"multiple definition|duplicate (symbol|class)")


class CompileError(Exception):
    def __init__(self, report: Text, stderr: bytes = b"") -> None:
        super().__init__(write(report))
        self.report = report
        self.is_defined_twice = bool(DEFINED_TWICE.search(stderr))


@dataclass(frozen=True)
class Executable:
    command: Sequence[str]
    # How it was built, unless that was the first way that we try.
    standard: str = ""


def build(project: Project) -> Executable:
    """A file in none of our languages is run as it is."""
    language = language_of(project.main)
    if language is None:
        return Executable([str(project.main)])
    # A small limit for the program must not starve its compiler.
    limits = Limits(COMPILE_SECONDS, max(project.memory, MEMORY_LIMIT))
    failures: list[Run] = []
    for recipe in language.recipes(project):
        run = process.run(recipe.build_command, b"", limits)
        if run.broke_a_limit:
            raise CompileError(Message(Sentence.COMPILER_STOPPED, ending=run.ending))
        if run.status == 0:
            return Executable(recipe.run_command, recipe.standard if failures else "")
        failures.append(run)
    likeliest = min(failures, key=_unlikeliness)
    report = likeliest.stderr
    # Python says where the error is before it says what it is.
    if language != PYTHON and (first_error := ERROR_LINE.search(report)):
        report = report[first_error.start() :]
    raise CompileError(excerpt(report) or likeliest.ending, likeliest.stderr)


def _unlikeliness(failure: Run) -> tuple[bool, int]:
    """The author's standard is likely the one with the fewest errors that the compiler knows."""
    is_unknown_standard = b"unrecognized" in failure.stderr
    return is_unknown_standard, len(ERROR_LINE.findall(failure.stderr))


def build_trusted(source: Path, scratch: Path) -> Executable:
    """For a source that the script itself needs, and that is not there to be judged."""
    try:
        return build(Project(source, scratch))
    except CompileError as error:
        raise ScriptError(f"cannot compile {source}: {error}") from error
