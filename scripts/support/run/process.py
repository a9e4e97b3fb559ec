"""Runs one program at a time, within limits, and leaves none of its processes behind."""

import contextlib
import functools
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from support.files import scratch_folder
from support.run import usage
from support.workspace import ROOT

MEMORY_LIMIT = 2048 << 20
OUTPUT_LIMIT = 32 << 20
STDERR_KEPT = 1 << 20
WATCH_SECONDS = 0.03


@dataclass(frozen=True)
class Run:
    status: int
    output: bytes
    stderr: bytes
    # CPU time, where the system measures it.
    seconds: float
    timed_out: bool
    flooded: bool
    out_of_memory: bool = False
    clock_seconds: float = 0.0

    @property
    def ending(self) -> str:
        if self.flooded:
            return f"wrote more than {OUTPUT_LIMIT >> 20} MiB"
        if self.out_of_memory:
            return "went past the memory limit"
        if self.timed_out:
            return f"took {self.seconds:.2f} s, and {self.clock_seconds:.1f} s by the clock"
        if self.status < 0:
            return f"killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}"

    @property
    def broke_a_limit(self) -> bool:
        return self.timed_out or self.flooded or self.out_of_memory


def run(
    command: Sequence[str],
    given: bytes,
    time_limit: float,
    files: str | None = None,
    memory: int = MEMORY_LIMIT,
    output_limit: int = OUTPUT_LIMIT,
) -> Run:
    """Runs `command` in a new folder, with `given` on its stdin.

    With `files` it is a solution: the input is in FILES.in too, and text in FILES.out counts
    instead of stdout.
    """
    # The streams are files, so a child that keeps one open cannot make us wait.
    with (
        scratch_folder() as name,
        tempfile.TemporaryFile() as stdin,
        tempfile.TemporaryFile() as stdout,
        tempfile.TemporaryFile() as stderr,
    ):
        folder = Path(name)
        stdin.write(given)
        stdin.seek(0)
        offered = (folder / f"{files}.in").write_bytes(given) if files else 0
        variables = _variables_for_a_solution() if files else None
        set_limits = functools.partial(usage.set_limits, memory) if usage.CAN_MEASURE else None
        clock_limit = 3 * time_limit + 1 if usage.CAN_MEASURE else time_limit

        def flooded() -> bool:
            return _size(stdout) + _size_of_files(folder) > output_limit + offered

        family, start = usage.Family(), time.perf_counter()
        try:
            family.child = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder, env=variables,
                start_new_session=True, preexec_fn=set_limits,
            )  # fmt: skip
            watched = 0.0
            while family.is_running() and (clock := time.perf_counter() - start) <= clock_limit:
                if clock - watched > WATCH_SECONDS:
                    watched = clock
                    family.measure()
                    if family.seconds > time_limit or family.peak > memory or flooded():
                        break
                    # Debug output is no fault, but must not fill the disk.
                    stderr.truncate(min(_size(stderr), STDERR_KEPT))
                time.sleep(min(0.0002 + clock / 10, WATCH_SECONDS / 3))
            clock = time.perf_counter() - start
        finally:
            family.end()
        seconds = family.seconds if usage.CAN_MEASURE else clock
        saved = _saved_answer(folder / f"{files}.out", output_limit) if files else b""
        return Run(
            family.child.returncode,
            saved or _read(stdout, output_limit),
            _read(stderr, STDERR_KEPT),
            seconds,
            timed_out=seconds > time_limit or clock > clock_limit,
            flooded=flooded(),
            out_of_memory=family.peak > memory,
            clock_seconds=clock,
        )


def _variables_for_a_solution() -> dict[str, str]:
    """Without those that tell where the script is, and so where the answers are."""
    return {
        name: value
        for name, value in os.environ.items()
        if name not in ("PWD", "OLDPWD", "_")
        and (name.endswith("PATH") or not Path(value).is_relative_to(ROOT))
    }


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size


def _read(stream: IO[bytes], most: int) -> bytes:
    stream.seek(0)
    return stream.read(min(_size(stream), most))


def _saved_answer(path: Path, most: int) -> bytes:
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as saved:
                return _read(saved, most)
    return b""


def _size_of_files(folder: Path) -> int:
    total = 0
    for parent, _, names in os.walk(folder):
        for name in names:
            with contextlib.suppress(OSError):  # The program has removed it since.
                total += os.lstat(os.path.join(parent, name)).st_size
    return total
