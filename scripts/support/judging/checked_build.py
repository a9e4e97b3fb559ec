"""Finds the line of a crate at which a number overflows, or a `debug_assert!` is false.

A judge's build has neither check: the number silently wraps, and the assertion is skipped.
"""

import re
from functools import cached_property
from pathlib import Path

from support.files import read_text
from support.judging.rules import Rules
from support.problem.cases import Case
from support.run import cargo
from support.run.cargo import Built, CrateProgram
from support.run.compilers import Executable
from support.run.process import Run
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output, printable
from support.workspace import ROOT

PANIC = re.compile(r"panicked at (?P<file>.+):(?P<line>\d+):\d+:\n(?P<fault>.*)")
# In the panic's first line, and in each call of its backtrace.
PLACE = re.compile(r"(?:panicked|^ +) at (?P<file>.+):(?P<line>\d+):\d+", re.MULTILINE)
OVERFLOW = re.compile(r"attempt to [a-z ]+ with overflow")
DEBUG_ASSERT = re.compile(r"\bdebug_assert(_eq|_ne)?\s*!")
# The second flag lets both builds share the crates from a registry, which may be slow to compile.
NO_ASSERTIONS = [
    "--config=profile.checked.debug-assertions=false",
    '--config=profile.checked.package."*".debug-assertions=true',
]


class CheckedBuild:
    """A second build of a program, with both checks. It never decides a verdict."""

    def __init__(self, program: CrateProgram, rules: Rules, scratch: Path) -> None:
        self._program = program
        self._rules = rules
        self._scratch = scratch

    def note_on(self, case: Case) -> Text | None:
        """Names the line at which a check fails on the case's input. It is None if none fails."""
        if built := self._with_assertions:
            run = self._run(built, case)
            note = _note_on(run, built)
            is_telling = run.has_read_stdin and (note or run.status == 0)
            if is_telling or not self._has_code_for_debugging:
                return note
        # The code for debugging may have read a local file, in place of the case's input.
        if built := self._without_assertions:
            return _note_on(self._run(built, case), built)
        return None

    @cached_property
    def _with_assertions(self) -> Built | None:
        return self._build()

    @cached_property
    def _without_assertions(self) -> Built | None:
        return self._build(*NO_ASSERTIONS)

    @cached_property
    def _has_code_for_debugging(self) -> bool:
        folders = self._with_assertions.own_folders if self._with_assertions else []
        sources = (path for folder in folders for path in folder.rglob("*.rs") if path.is_file())
        return any(b"debug_assertions" in source.read_bytes() for source in sources)

    def _build(self, *flags: str) -> Built | None:
        try:
            return cargo.build_a_copy(self._program, self._scratch, "--profile=checked", *flags)
        except cargo.BuildFailed:  # Only the note is lost.
            return None

    def _run(self, built: Built, case: Case) -> Run:
        rules = self._rules
        program = Executable([built.binary], variables={"RUST_BACKTRACE": "1"})
        return program.run(case.given, rules.limits_for(case), rules.file_stem, rules.variables)


def _note_on(run: Run, built: Built) -> Text | None:
    stderr = from_output(run.kept_stderr)
    if not (panic := PANIC.search(stderr)):
        return None
    if OVERFLOW.fullmatch(panic["fault"]):
        sentence = Sentence.STOPS_AT_OVERFLOW
    elif DEBUG_ASSERT.search(_source_line(panic)):
        sentence = Sentence.STOPS_AT_ASSERTION
    else:
        return None

    # After an overflow in `sum` or `pow`, the user wants the line that has called it.
    places = PLACE.finditer(stderr, panic.start())
    own = (place for place in places if any(map(_file(place).is_relative_to, built.own_folders)))
    place = next(own, panic)
    file = _file(place)
    name = printable(str(file.relative_to(ROOT) if file.is_relative_to(ROOT) else file))
    return Message(sentence, file=name, line=place["line"], fault=printable(panic["fault"]))


def _file(place: re.Match[str]) -> Path:
    return (ROOT / place["file"]).resolve()


def _source_line(place: re.Match[str]) -> str:
    """The text of that line. It is empty if we do not have the file, as for one of std."""
    lines = read_text(_file(place)).split("\n") if _file(place).is_file() else []
    number = int(place["line"])
    return lines[number - 1] if number <= len(lines) else ""
