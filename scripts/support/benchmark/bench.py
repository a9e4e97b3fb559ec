"""Builds the programs and the inputs of a benchmark's row, checks the answers, and times them."""

import functools
import hashlib
import re
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

from support.bundle.checking import submitted_file
from support.errors import ScriptError
from support.files import read_text, replace_file
from support.generators import NO_BULK_READ, Input, Row
from support.run import cargo, compilers
from support.run.tools import require
from support.terminal import progress
from support.workspace import ROOT, TARGET

STOPWATCH = ROOT / "scripts/bench/stopwatch.c"
MIN_ROUNDS = 11
SAVED_ANSWERS = TARGET / "bench"
BULK_READ = "crates/io-util/src/bulk/mod.rs"

Command = tuple[str, ...]


@dataclass(frozen=True)
class Job:
    command: Command
    given: Path

    def output(self) -> bytes:
        """What the command prints. It has no limits, and reads a file that exists already."""
        with self.given.open("rb") as stdin:
            done = subprocess.run(
                self.command, stdin=stdin, stdout=subprocess.PIPE, cwd=self.given.parent
            )
        if done.returncode != 0:
            raise ScriptError(f"{' '.join(self.command)} ended with status {done.returncode}")
        return done.stdout


@dataclass
class Measure:
    # One for each round.
    seconds: list[float] = field(default_factory=list)
    peak_mib: float = 0.0


class Stopwatch:
    """Times commands in turns, so that a change in the machine's speed affects them all."""

    def __init__(self, scratch: Path) -> None:
        self._command = compilers.build_trusted(STOPWATCH, scratch).command

    def take_turns(self, name: str, jobs: Sequence[Job], seconds: float) -> dict[Job, Measure]:
        measures = {job: Measure() for job in jobs}
        deadline = time.monotonic() + seconds
        rounds = 0
        while rounds < MIN_ROUNDS or time.monotonic() < deadline:
            rounds += 1
            progress(f"{name}: round {rounds}")
            for job, measure in measures.items():
                timed = Job((*self._command, str(job.given), *job.command), job.given)
                taken, kib = timed.output().split()
                measure.seconds.append(float(taken))
                measure.peak_mib = max(measure.peak_mib, int(kib) / 1024)
        return measures


@dataclass(frozen=True)
class Timing:
    ours: Measure
    baseline: Measure

    @property
    def ratio(self) -> float:
        """A shared machine's speed changes from second to second, so compare within a round."""
        rounds = zip(self.ours.seconds, self.baseline.seconds, strict=True)
        return statistics.median(ours / baseline for ours, baseline in rounds)


class Bench:
    """One crate's programs and inputs. Each is made once, and kept in `scratch`."""

    def __init__(
        self, crate: str, binary: str, bundle: str, reference: Path, scratch: Path
    ) -> None:
        self._crate = crate
        self._reference = reference
        self._scratch = scratch
        self._commands: dict[Path, Command] = {}
        self._inputs: dict[Input, Path] = {}
        self._stopwatch = Stopwatch(scratch)
        self._bundle = bundle
        self._ours = [(binary,), self._build_bundle(self._bundle)]

    def compare(self, name: str, row: Row, seconds: float) -> list[Timing]:
        """One for the binary, and one for the bundle."""
        work = self._work(row)
        progress(f"{name}: checking the answers")
        self._check(name, work, self._input(row.work))
        if isinstance(row.baseline, Input) and row.baseline != row.work:
            self._check(name, self._input(row.baseline), self._input(row.baseline))

        ours = [Job(command, work) for command in self._ours]
        baselines = self._baselines(row, work)
        measures = self._stopwatch.take_turns(name, [*baselines, *ours], seconds)
        pairs = zip(ours, baselines, strict=True)
        return [Timing(measures[job], measures[baseline]) for job, baseline in pairs]

    def _baselines(self, row: Row, work: Path) -> list[Job]:
        if isinstance(row.baseline, Input):
            return [Job(command, self._input(row.baseline)) for command in self._ours]
        if row.baseline == NO_BULK_READ:
            return [Job(command, work) for command in self._without_bulk_read]
        if isinstance(row.baseline.runs, Path):
            command = self._compiled(row.baseline.runs)
        else:
            tool, *flags = row.baseline.runs
            command = (require(tool), *flags)
        return [Job(command, work) for _ in self._ours]

    def _check(self, name: str, given: Path, clean: Path) -> None:
        """A plain method is slow on these sizes, so its answers are kept between runs."""
        key = hashlib.sha256(self._reference.read_bytes() + clean.read_bytes()).hexdigest()
        saved = SAVED_ANSWERS / key
        if not saved.exists():
            replace_file(saved, Job(self._compiled(self._reference), clean).output())
        for command in self._ours:
            if Job(command, given).output() != saved.read_bytes():
                raise ScriptError(f"{name}: wrong answer from {command[0]}")

    def _work(self, row: Row) -> Path:
        clean = self._input(row.work)
        if not row.respacing:
            return clean
        old, new = row.respacing
        path = self._scratch / "respaced"
        path.write_bytes(clean.read_bytes().replace(old.encode(), new.encode()))
        return path

    def _input(self, work: Input) -> Path:
        if work not in self._inputs:
            progress(f"generating {work.name}")
            self._inputs[work] = self._new_folder() / "input"
            self._inputs[work].write_bytes(work.make(Random(work.name)).encode())
        return self._inputs[work]

    def _compiled(self, source: Path) -> Command:
        if source not in self._commands:
            progress(f"compiling {source.name}")
            program = compilers.build_trusted(source, self._scratch)
            self._commands[source] = tuple(program.command)
        return self._commands[source]

    def _build_bundle(self, source: str) -> Command:
        draft = self._new_folder() / f"{self._crate}.rs"
        draft.write_bytes(source.encode())
        return (submitted_file.build(draft, submitted_file.DEFAULT_COMPILER),)

    @functools.cached_property
    def _without_bulk_read(self) -> list[Command]:
        copy = self._new_folder()
        shutil.copytree(ROOT / "crates", copy / "crates")
        for name in ("Cargo.toml", "Cargo.lock"):
            shutil.copy(ROOT / name, copy)
        replace_file(copy / BULK_READ, _switch_bulk_read_off(read_text(ROOT / BULK_READ)).encode())
        program = cargo.main_of(self._crate)._replace(folder=copy / "crates" / self._crate)
        binary = (cargo.build_with(program, "--release", f"--target-dir={copy}/target"),)
        return [binary, self._build_bundle(_switch_bulk_read_off(self._bundle))]

    def _new_folder(self) -> Path:
        return Path(tempfile.mkdtemp(dir=self._scratch))


def _switch_bulk_read_off(source: str) -> str:
    changed, count = re.subn(r"fn ready_digits\b[^{]*\{", r"\g<0> if true { return 0; }", source)
    if count != 1:
        raise ScriptError("cannot find the bulk read, to switch it off")
    return changed
