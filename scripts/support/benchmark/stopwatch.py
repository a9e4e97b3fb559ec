"""Times commands in turns, so that a machine that changes its pace treats them alike."""

import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from support.errors import ScriptError
from support.run import compilers
from support.terminal import progress
from support.workspace import ROOT

SOURCE = ROOT / "scripts/bench/stopwatch.c"
MIN_ROUNDS = 11

Command = tuple[str, ...]


@dataclass(frozen=True)
class Job:
    command: Command
    given: Path

    def output(self) -> bytes:
        """Unlike a solution, a job has no limits, and reads a file that is there already."""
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
    def __init__(self, scratch: Path) -> None:
        self._command = compilers.build_trusted(SOURCE, scratch).command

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
