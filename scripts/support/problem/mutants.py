"""A problem's mutants: one plain solution, with a switch for each mistake.

scripts/docs/setting.md says what `tools/mutants.c` prints.
"""

from pathlib import Path
from typing import NamedTuple

from support.errors import ScriptError
from support.run.compilers import Executable
from support.sentences.message import write
from support.text import about_a_run, from_output
from support.workspace import fixtures_of


class Mutant(NamedTuple):
    """One mutant, and what it answers to one input."""

    name: str
    # The formats in which no input shows its mistake.
    harmless_in: list[str]
    # With single spaces between its words.
    answer: str
    # What a student who makes its mistake is told, if anything.
    english: str
    spanish: str


def source_of(problem: str) -> Path:
    return fixtures_of(problem) / "tools/mutants.c"


def ask(mutants: Executable, given: bytes) -> list[Mutant]:
    """Each mutant's answer to that input. The right solution comes first."""
    run = mutants.run(given)
    if run.status != 0:
        raise ScriptError(
            f"the mutants failed: {write(run.ending)}", about_a_run(given, run.stderr)
        )
    found = []
    for line in from_output(run.output).splitlines():
        cells = line.split("\t")
        if len(cells) < 3:
            raise ScriptError(f"a line of the mutants has fewer than three cells: {line!r}")
        name, formats, answer, english, spanish = [*cells, "", ""][:5]
        found.append(Mutant(name, formats.split(), " ".join(answer.split()), english, spanish))
    return found
