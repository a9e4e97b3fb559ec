"""Shows which mutants of a plain solution pass the fixtures, and finds cases that defeat them."""

import argparse
import itertools
from dataclasses import dataclass
from random import Random

from commands.options import whole
from support import generators, workspace
from support.errors import ScriptError
from support.files import scratch_folder, shown
from support.generators import Generator
from support.problem import fixtures, mutants
from support.problem.cases import STATEMENT
from support.problem.shrinking import shrink
from support.run import cargo, compilers, process
from support.run.compilers import Executable
from support.terminal import progress, say
from support.text import count, excerpt, from_output, indented, sections

# How many simpler inputs are tried for each new case.
SHRINK_TRIES = 300


@dataclass(frozen=True)
class Survey:
    """The mutants of one problem, against the fixtures of one format."""

    program: Executable
    problem: str
    format: str

    def check(self, tries: int | None) -> bool:
        cases = fixtures.in_format(self.problem, self.format)
        _, *wrong = mutants.ask(self.program, cases[0].given)
        harmless = {mutant.name for mutant in wrong if self.format in mutant.harmless_in}
        alive = {mutant.name for mutant in wrong}
        for case in cases:
            alive -= self._defeated_by(case.given, case.answer)
        if tries and alive - harmless:
            alive = self._add_cases(alive, tries)

        summary = f"{len(wrong) - len(alive)} of {len(wrong)} mutants are defeated"
        say(f"{self.problem}, {self.format}: {summary}, and {len(alive & harmless)} cannot be")
        for name in sorted(alive.symmetric_difference(harmless)):
            fault = "passes" if name in alive else "is defeated, but said to be harmless"
            say(indented(f"{name} {fault}"))
        return alive == harmless

    def _defeated_by(self, given: bytes, expected: bytes | None = None) -> set[str]:
        right, *wrong = mutants.ask(self.program, given)
        if expected is not None and right.answer.split() != from_output(expected).split():
            details = sections({"Input": excerpt(given)})
            raise ScriptError("the plain solution disagrees with the answer to an input", details)
        return {mutant.name for mutant in wrong if mutant.answer != right.answer}

    def _add_cases(self, alive: set[str], tries: int) -> set[str]:
        """Adds the input that defeats the most mutants in `alive`, for as long as one defeats any.

        Gives the mutants that are left.
        """
        generator = generators.load(self.problem, "inputs")
        ours = cargo.build(self.problem)
        defeats = {}
        texts = itertools.islice(generator.inputs(Random(1), self.format), tries)
        for number, text in enumerate(texts):
            progress(f"{self.problem}, {self.format}: {number} of {tries}")
            defeats[text] = self._defeated_by(text.encode())

        while any(defeated & alive for defeated in defeats.values()):
            best = max(defeats, key=lambda text: (len(defeats[text] & alive), -len(text)))
            defeated = defeats[best] & alive
            given = self._shrink(best, defeated, generator).encode()
            answer = process.run([ours], given).output
            alive = alive - self._defeated_by(given, answer)
            self._save(given, answer, defeated)
        return alive

    def _shrink(self, text: str, defeated: set[str], generator: Generator) -> str:
        def defeats_them(smaller: str) -> bool:
            return defeated <= self._defeated_by(smaller.encode())

        return shrink(text, generator, self.format, defeats_them, range(SHRINK_TRIES))

    def _save(self, given: bytes, answer: bytes, defeated: set[str]) -> None:
        folder = workspace.fixtures_of(self.problem)
        if self.format != STATEMENT:
            folder /= self.format
        path = folder / f"defeats-{min(defeated)}.in".replace("_", "-")
        with path.open("xb") as file:  # The x refuses to replace a case.
            file.write(given)
        path.with_suffix(".out").write_bytes(answer)
        say(f"{shown(path)} defeats {count(len(defeated), 'more mutant')}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("problems", nargs="*", metavar="PROBLEM", help="default: all that have mutants")
    add("--search", type=whole, metavar="COUNT", help="keep the best of COUNT inputs")
    flags = parser.parse_args()
    problems = workspace.choose(flags.problems)
    if not flags.problems:
        problems = [problem for problem in problems if mutants.source_of(problem).exists()]
    passed = []
    for problem in problems:
        with scratch_folder() as scratch:
            program = compilers.build_trusted(mutants.source_of(problem), scratch)
            for format in fixtures.formats(problem):
                passed.append(Survey(program, problem, format).check(flags.search))
    return 0 if passed and all(passed) else 1
