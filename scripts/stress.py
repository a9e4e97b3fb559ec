#!/usr/bin/env python3
"""Runs a solution against ours on random inputs, and shrinks the first one that it fails."""

import argparse
import hashlib
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random

from support import fixtures, generators, process, solutions, workspace
from support.generators import Generator
from support.solutions import Rules, Verdict
from support.terminal import ScriptError, count, excerpt, progress, run_script, say

MOST_LINES = 120


@dataclass(frozen=True)
class Failure:
    case: fixtures.Case
    verdict: Verdict


@dataclass
class Duel:
    ours: str
    theirs: Sequence[str]
    rules: Rules
    tried: int = 0

    def ask_ours(self, given: bytes, *flags: str) -> bytes:
        run = process.run([self.ours, *flags], given, fixtures.TIME_LIMIT)
        if run.status != 0:
            raise ScriptError(f"our program failed on {given[:200]!r}: {excerpt(run.stderr)}")
        return run.output

    def first_failure(
        self, texts: Iterable[str], deadline: float, code: str | None = None
    ) -> Failure | None:
        """The first of `texts` that they fail, with the verdict `code` if one is given."""
        for text in texts:
            if (left := deadline - time.monotonic()) <= 0:
                break
            self.tried += 1
            progress(
                f"{'shrinking' if code else 'searching'}: {self.tried} tried, {left:.0f} s left"
            )
            case = fixtures.Case("", text.encode(), self.ask_ours(text.encode()))
            verdict = solutions.judge(self.theirs, case, self.rules)
            if verdict.code != "AC" and code in (None, verdict.code):
                return Failure(case, verdict)
        return None

    def shrink(self, failure: Failure, generator: Generator, deadline: float) -> Failure:
        """Keeps the verdict the same, so that one mistake does not turn into another."""
        while True:
            texts = generator.smaller(failure.case.given.decode(), self.rules.format)
            smaller = self.first_failure(texts, deadline, failure.verdict.code)
            if smaller is None:
                return failure
            failure = smaller


def save(problem: str, case: fixtures.Case) -> Path:
    """Names the pair for its content, so that it never replaces an earlier find."""
    path = workspace.TARGET / "stress" / problem / hashlib.sha256(case.given).hexdigest()[:8]
    path.parent.mkdir(parents=True, exist_ok=True)
    path.with_suffix(".out").write_bytes(case.stdout)
    path.with_suffix(".in").write_bytes(case.given)
    return path.with_suffix(".in")


def report(failure: Failure, duel: Duel) -> None:
    case, verdict = failure.case, failure.verdict
    explanation = process.run([duel.ours, "--explain"], case.given, fixtures.TIME_LIMIT)
    sections = {
        "Input": excerpt(case.given, MOST_LINES),
        "Our answer": excerpt(case.stdout),
        "Your answer": excerpt(verdict.output) or "(nothing)",
        f"Verdict {verdict.code}": verdict.detail,
        "Why ours is right": excerpt(explanation.output or explanation.stderr, MOST_LINES),
    }
    for title, text in sections.items():
        say(f"\n{title}:")
        say(text, indent=4)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problem", metavar="PROBLEM")
    parser.add_argument("solution", metavar="SOLUTION", help=solutions.KINDS)
    parser.add_argument(
        "--seconds",
        type=solutions.seconds,
        default=30.0,
        help="how long to search, and then how long to shrink (default: 30)",
    )
    parser.add_argument("--seed", type=int, default=1, help="chooses the inputs (default: 1)")
    Rules.add_flags(parser)
    flags = parser.parse_args()
    [problem] = workspace.choose([flags.problem])
    rules = Rules.from_flags(problem, flags)
    generator = generators.load(problem)
    source, *others = solutions.find([flags.solution])
    if others:
        raise ScriptError(f"{flags.solution} holds several solutions; name one")

    with process.scratch_folder() as scratch:
        try:
            duel = Duel(workspace.build(problem), solutions.prepare(source, Path(scratch)), rules)
        except solutions.CompileError as error:
            say(str(error))
            raise ScriptError(f"CE: {flags.solution} does not compile") from error
        inputs = generator.inputs(Random(flags.seed), rules.format)
        failure = duel.first_failure(inputs, time.monotonic() + flags.seconds)
        outcome = failure.verdict.code if failure else "No difference"
        say(f"{outcome} after {count(duel.tried, 'input')} (seed {flags.seed}).")
        if failure is None:
            return 0
        failure = duel.shrink(failure, generator, time.monotonic() + flags.seconds)
    report(failure, duel)
    say(f"\nSaved as {workspace.shown(save(problem, failure.case))}, with its .out beside it.")
    return 1


if __name__ == "__main__":
    run_script(main)
