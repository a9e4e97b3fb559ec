"""Times each program and its submitted file against baselines, and prints the ratios."""

import argparse
import functools
import hashlib
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from operator import truediv
from pathlib import Path
from random import Random

from support import generators, workspace
from support.errors import ScriptError
from support.files import scratch_folder
from support.generators import Input, Program, Row
from support.judging.rules import seconds
from support.run import cargo, compilers, tools
from support.terminal import progress, say
from support.text import table

from . import bundle

CACHE = workspace.TARGET / "bench"
STOPWATCH = workspace.ROOT / "scripts/bench/stopwatch.c"
MIN_ROUNDS = 11
HEADER = ("work", "baseline", "ms", "target", "binary", "bundle", "peak MiB", "")

# A command, and the file that it reads.
Job = tuple[tuple[str, ...], Path]


@dataclass(frozen=True)
class Measure:
    # One for each round.
    seconds: Sequence[float]
    peak_mib: float


class Bench:
    """The programs and inputs of one run, all kept in `scratch`."""

    def __init__(self, scratch: Path, seconds: float) -> None:
        self.scratch = scratch
        self.seconds = seconds
        self.compiled = functools.cache(self._compile)
        self.made = functools.cache(self._make)

    def run_problem(self, problem: str) -> list[list[str]]:
        generator = generators.load(problem, "REFERENCE", "BENCHMARKS")
        source = bundle.bundle(problem)
        ours = [(cargo.build(problem),), self._compile_bundle(problem, source)]
        no_bulk_read = functools.cache(lambda: self._without_bulk_read(problem, source))
        lines = []
        for row in generator.BENCHMARKS:
            name = ", ".join(filter(None, [f"{problem}: {row.work.name}", row.note]))
            work = self._respace(row)
            checks = {work: self.made(row.work)}
            if isinstance(row.baseline, Input):
                other = self.made(row.baseline)
                checks[other] = other
                baselines = [(command, other) for command in ours]
            elif row.baseline == generators.NO_BULK_READ:
                baselines = [(command, work) for command in no_bulk_read()]
            else:
                baselines = [(self._command(row.baseline), work)] * len(ours)
            progress(f"{name}: checking the answers")
            for given, clean in checks.items():
                expected = self._reference_answer(generator.REFERENCE, clean)
                for command in ours:
                    if output_of(command, given, self.scratch) != expected:
                        raise ScriptError(f"{name}: wrong answer from {command[0]}")
            jobs = [(command, work) for command in ours]
            measures = self._take_turns(name, [*baselines, *jobs])
            lines.append(describe(name, row, measures[: len(ours)], measures[len(ours) :]))
        return lines

    def _take_turns(self, name: str, jobs: Sequence[Job]) -> list[Measure]:
        samples: dict[Job, list[list[float]]] = {job: [] for job in jobs}
        stopwatch = self.compiled(STOPWATCH)
        rounds, deadline = 0, time.monotonic() + self.seconds
        while rounds < MIN_ROUNDS or time.monotonic() < deadline:
            rounds += 1
            progress(f"{name}: round {rounds}")
            for (command, given), taken in samples.items():
                report = output_of([*stopwatch, str(given), *command], given, self.scratch)
                taken.append([float(number) for number in report.split()])
        columns = (zip(*samples[job], strict=True) for job in jobs)
        return [Measure(times, max(kib) / 1024) for times, kib in columns]

    def _reference_answer(self, reference: Path, given: Path) -> bytes:
        """A plain method is slow on these sizes, so its answers are kept between runs."""
        saved = CACHE / hashlib.sha256(reference.read_bytes() + given.read_bytes()).hexdigest()
        if not saved.exists():
            CACHE.mkdir(parents=True, exist_ok=True)
            part = saved.with_suffix(".part")
            part.write_bytes(output_of(self.compiled(reference), given, self.scratch))
            part.replace(saved)
        return saved.read_bytes()

    def _make(self, work: Input) -> Path:
        progress(f"generating {work.name}")
        path = self._new_folder() / "input"
        path.write_bytes(work.make(Random(work.name)).encode())
        return path

    def _respace(self, row: Row) -> Path:
        if not row.respacing:
            return self.made(row.work)
        old, new = (it.encode() for it in row.respacing)
        path = self.scratch / "respaced"
        path.write_bytes(self.made(row.work).read_bytes().replace(old, new))
        return path

    def _command(self, program: Program) -> tuple[str, ...]:
        if isinstance(program.runs, Path):
            return self.compiled(program.runs)
        return (tools.require(program.runs[0]), *program.runs[1:])

    def _compile(self, source: Path) -> tuple[str, ...]:
        progress(f"compiling {source.name}")
        return tuple(compilers.prepare(source, self._new_folder()))

    def _compile_bundle(self, problem: str, source: str) -> tuple[str, ...]:
        draft = self._new_folder() / f"{problem}.rs"
        draft.write_bytes(source.encode())
        return (bundle.build(draft, bundle.DEFAULT_COMPILER),)

    def _without_bulk_read(self, problem: str, source: str) -> list[tuple[str, ...]]:
        copy = self._new_folder()
        shutil.copytree(workspace.ROOT / "crates", copy / "crates")
        for name in ("Cargo.toml", "Cargo.lock"):
            shutil.copy(workspace.ROOT / name, copy)
        digits = copy / "crates/io-util/src/digits.rs"
        digits.write_text(switch_bulk_read_off(digits.read_text()))
        flags = [f"--manifest-path={copy}/Cargo.toml", f"--target-dir={copy}/target"]
        bundled = self._compile_bundle(problem, switch_bulk_read_off(source))
        return [(cargo.build(problem, *flags),), bundled]

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self.scratch))


def switch_bulk_read_off(source: str) -> str:
    changed, count = re.subn(r"fn ready_digits\b[^{]*\{", r"\g<0> if true { return 0; }", source)
    if count != 1:
        raise ScriptError("cannot find the bulk read, to switch it off")
    return changed


def output_of(command: Sequence[str], given: Path, folder: Path) -> bytes:
    with given.open("rb") as stdin:
        done = subprocess.run(command, stdin=stdin, stdout=subprocess.PIPE, cwd=folder, check=False)
    if done.returncode != 0:
        raise ScriptError(f"{' '.join(command)} ended with status {done.returncode}")
    return done.stdout


def describe(name: str, row: Row, bases: Sequence[Measure], ours: Sequence[Measure]) -> list[str]:
    # A shared machine changes its pace from second to second, so compare within each round.
    pairs = zip(ours, bases, strict=True)
    ratios = [statistics.median(map(truediv, it.seconds, base.seconds)) for it, base in pairs]
    peak = max(it.peak_mib for it in ours)
    is_met = max(ratios) <= row.target and peak <= (row.max_mib or peak)
    return [
        name,
        "the clean file" if row.respacing else row.baseline.name,
        f"{statistics.median(bases[0].seconds) * 1000:.2f}",
        f"{row.target:g}x" + (f", {row.max_mib:g} MiB" if row.max_mib else ""),
        *(f"{ratio:.2f}x" for ratio in ratios),
        f"{peak:.1f}",
        "" if is_met else "MISSED",
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument(
        "--seconds", type=seconds, default=2.0, help="time for each row (default: 2)"
    )
    flags = parser.parse_args()
    lines = []
    for problem in workspace.choose(flags.problems):
        with scratch_folder() as scratch:
            lines += Bench(Path(scratch), flags.seconds).run_problem(problem)
    say(table([HEADER, *lines]))
    return 0
