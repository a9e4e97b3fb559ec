"""Runs a solution against ours on random inputs, and shrinks the first one that it fails."""

import argparse
import hashlib
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from support import generators, workspace
from support.errors import ScriptError
from support.files import scratch_folder, shown
from support.generators import Generator
from support.judging import attempts, solutions
from support.judging.rules import Rules, seconds
from support.judging.verdicts import Verdict
from support.problem import fixtures
from support.problem.fixtures import Case
from support.run import cargo, compilers, process
from support.terminal import progress, say
from support.text import count, excerpt, sections


@dataclass(frozen=True)
class Failure:
    case: Case
    verdict: Verdict


@dataclass
class Duel:
    ours: str
    theirs: Sequence[str]
    rules: Rules
    tried: int = 0

    def ask_ours(self, given: bytes) -> bytes:
        run = process.run([self.ours], given, fixtures.TIME_LIMIT)
        if run.status != 0:
            raise ScriptError(f"our program failed on {given[:200]!r}: {excerpt(run.stderr)}")
        return run.output

    def first_failure(self, cases: Iterable[Case], code: str | None = None) -> Failure | None:
        """The first of `cases` that they fail, with the verdict `code` if one is given."""
        for case in cases:
            self.tried += 1
            progress(f"{'shrinking' if code else 'searching'}: {self.tried} tried")
            verdict = attempts.judge(self.theirs, case, self.rules)
            if verdict.code != "AC" and code in (None, verdict.code):
                return Failure(case, verdict)
        return None

    def answered(self, texts: Iterable[str], deadline: float) -> Iterator[Case]:
        """The first of `texts`, however late it is, and more until the deadline."""
        for text in texts:
            yield Case("", text.encode(), self.ask_ours(text.encode()))
            if time.monotonic() > deadline:
                return

    def shrink(self, failure: Failure, generator: Generator, deadline: float) -> Failure:
        """Keeps the verdict the same, so that one mistake does not turn into another."""
        while time.monotonic() <= deadline:
            texts = generator.smaller(failure.case.given.decode(), self.rules.format)
            smaller = self.first_failure(self.answered(texts, deadline), failure.verdict.code)
            if smaller is None:
                break
            failure = smaller
        return failure


def save(problem: str, case: Case) -> Path:
    """Names the pair for its content, so that it never replaces an earlier find."""
    path = workspace.TARGET / "stress" / problem / hashlib.sha256(case.given).hexdigest()[:8]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".out").write_bytes(case.stdout)
    path.with_suffix(".in").write_bytes(case.given)
    return path.with_suffix(".in")


def report(failure: Failure, duel: Duel) -> None:
    case, verdict = failure.case, failure.verdict
    texts = {
        "Input": excerpt(case.given, fixtures.MOST_LINES),
        "Our answer": excerpt(case.stdout) or "(nothing)",
        "Your answer": excerpt(verdict.output) or "(nothing)",
        f"Verdict {verdict.code}": verdict.detail,
        "Why ours is right": fixtures.explanation(duel.ours, case),
    }
    say(sections(texts))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("solution", metavar="SOLUTION", help=solutions.KINDS)
    parser.add_argument(
        "--seconds",
        type=seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    Rules.add_flags(parser)
    flags = parser.parse_args()
    [problem] = workspace.choose([flags.problem])
    rules = Rules.from_flags(problem, flags)
    generator = generators.load(problem, "inputs", "smaller")
    own_cases = rules.cases(problem) if rules.tests else []
    source, *others = solutions.find([flags.solution])
    if others:
        raise ScriptError(f"{flags.solution} holds several solutions; name one")

    with scratch_folder() as scratch:
        try:
            program = compilers.build([source], Path(scratch), rules.memory)
        except compilers.CompileError as error:
            say(str(error))
            raise ScriptError(f"CE: {flags.solution} does not compile") from error
        if program.standard:
            say(f"Built with {program.standard}.")
        duel = Duel(cargo.build(problem), program.command, rules)
        inputs = generator.inputs(Random(flags.seed), rules.format)
        failure = duel.first_failure(own_cases) or duel.first_failure(
            duel.answered(inputs, time.monotonic() + flags.seconds)
        )
        if not duel.tried:
            raise ScriptError(f"{problem}'s generator gave no input")
        outcome = failure.verdict.code if failure else "No difference"
        say(f"{outcome} after {count(duel.tried, 'input')} (seed {flags.seed}).")
        if failure is None:
            return 0
        # The shrinker knows only the generator's own layout.
        if failure.case not in own_cases:
            failure = duel.shrink(failure, generator, time.monotonic() + flags.seconds)
    report(failure, duel)
    say(f"\nSaved as {shown(save(problem, failure.case))}, with its .out beside it.")
    return 1
