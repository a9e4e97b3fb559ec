"""Shows which mutants of a plain solution pass the fixtures, and finds cases that defeat them."""

import argparse
import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from support import generators, workspace
from support.errors import ScriptError
from support.files import scratch_folder, shown
from support.judging.rules import whole
from support.problem import fixtures
from support.run import cargo, compilers, process
from support.terminal import progress, say
from support.text import count


@dataclass
class Family:
    """A problem's `tools/mutants.c`. The manual says what it prints."""

    command: Sequence[str]

    def answers(self, given: bytes) -> list[list[str]]:
        run = process.run(self.command, given, fixtures.TIME_LIMIT)
        if run.status != 0:
            raise ScriptError(f"the mutants failed on {given[:200]!r}: {run.ending}")
        return [line.split("\t") for line in run.output.decode().splitlines()]

    def defeated_by(self, given: bytes, expected: bytes | None = None) -> set[str]:
        (_, _, right), *mutants = self.answers(given)
        if expected is not None and right.split() != expected.decode().split():
            raise ScriptError(f"the plain solution disagrees with the answer to {given[:200]!r}")
        return {name for name, _, answer in mutants if answer.split() != right.split()}


def search(family: Family, problem: str, format: str, alive: set[str], tries: int) -> None:
    """Keeps the input that defeats the most of the `alive`, shrunk, until none defeats any."""
    generator, ours = generators.load(problem, "inputs", "smaller"), cargo.build(problem)
    found = {}
    for number, text in enumerate(itertools.islice(generator.inputs(Random(1), format), tries)):
        progress(f"{problem}, {format}: {number} of {tries}")
        found[text] = family.defeated_by(text.encode())
    while alive & set().union(*found.values()):
        text = max(found, key=lambda it: (len(found[it] & alive), -len(it)))
        defeated, step = found[text] & alive, text
        while step:
            text, steps = step, itertools.islice(generator.smaller(step, format), 200)
            step = next((it for it in steps if defeated <= family.defeated_by(it.encode())), "")
        answer = process.run([ours], text.encode(), fixtures.TIME_LIMIT).output
        alive -= family.defeated_by(text.encode(), answer)
        folder = fixtures.folder(problem) / ("" if format == fixtures.STATEMENT else format)
        path = folder / f"defeats-{min(defeated)}.in".replace("_", "-")
        with path.open("xb") as file:
            file.write(text.encode())
        path.with_suffix(".out").write_bytes(answer)
        say(f"{shown(path)} defeats {count(len(defeated), 'more mutant')}")


def check(family: Family, problem: str, format: str, tries: int | None) -> bool:
    cases = fixtures.in_format(problem, format)
    _, *mutants = family.answers(cases[0].given)
    alive = {name for name, _, _ in mutants}
    for case in cases:
        alive -= family.defeated_by(case.given, case.stdout)
    harmless = {name for name, formats, _ in mutants if format in formats.split()}
    if tries and alive - harmless:
        search(family, problem, format, alive, tries)
    summary = f"{len(mutants) - len(alive)} of {len(mutants)} mutants are defeated"
    say(f"{problem}, {format}: {summary}, and {len(alive & harmless)} cannot be")
    for name in sorted(alive ^ harmless):
        fault = "passes" if name in alive else "is defeated, but said to be harmless"
        say(f"{name} {fault}", indent=4)
    return alive == harmless


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help="default: all that have mutants")
    add("--search", type=whole, metavar="COUNT", help="keep the best of COUNT inputs")
    flags = parser.parse_args()
    passed = []
    for problem in workspace.choose(flags.problems):
        source = fixtures.folder(problem) / "tools/mutants.c"
        if flags.problems or source.exists():
            with scratch_folder() as scratch:
                family = Family(compilers.prepare(source, Path(scratch)))
                for format in fixtures.formats(problem):
                    passed.append(check(family, problem, format, flags.search))
    return int(not (passed and all(passed)))
