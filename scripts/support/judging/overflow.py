"""Finds where a crate's arithmetic overflows. In a judge's build, the number silently wraps."""

import re
import tempfile
from pathlib import Path

from support.judging.rules import Rules
from support.problem.cases import Case
from support.run import cargo
from support.run.cargo import CrateProgram
from support.run.compilers import Executable
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output, printable
from support.workspace import ROOT

PANIC = re.compile(r"panicked at .+:\d+:\d+:\n(?P<fault>attempt to [a-z ]+ with overflow)")
# In the panic's first line, and in each call of its backtrace.
PLACE = re.compile(r"(?:panicked|^ +) at (?P<file>.+):(?P<line>\d+):\d+", re.MULTILINE)
# The files of std, and of the crates from a registry.
NOT_THE_USERS = re.compile(r"/library/(?:core|alloc|std)/|/registry/src/")


class OverflowCheck:
    """A second build of a program, with overflow checks. It never decides a verdict."""

    def __init__(self, program: CrateProgram, rules: Rules, scratch: Path) -> None:
        self._rules = rules
        folder = Path(tempfile.mkdtemp(dir=scratch))
        try:
            binary = cargo.build_a_copy(program, folder, "--profile=checked").binary
        except cargo.BuildFailed:  # Only the note is lost.
            self._program = None
        else:
            self._program = Executable([binary], variables={"RUST_BACKTRACE": "1"}, scratch=folder)

    def note_on(self, case: Case) -> Text | None:
        """Names the line that overflows on the case's input. It is None if no line does."""
        if self._program is None:
            return None
        rules = self._rules
        run = self._program.run(
            case.given, rules.limits_for(case), rules.file_stem, rules.variables
        )
        stderr = from_output(run.kept_stderr)
        if not (panic := PANIC.search(stderr)):
            return None
        # After an overflow in `sum` or `pow`, the user wants the line that has called it.
        places = list(PLACE.finditer(stderr, panic.start()))
        own = [
            place for place in places if not NOT_THE_USERS.search(Path(place["file"]).as_posix())
        ]
        place = (own or places)[0]
        file = ROOT / place["file"]
        name = printable(str(file.relative_to(ROOT) if file.is_relative_to(ROOT) else file))
        return Message(
            Sentence.STOPS_AT_OVERFLOW, file=name, line=place["line"], fault=panic["fault"]
        )
