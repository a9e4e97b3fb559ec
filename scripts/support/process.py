"""Runs one program at a time, within limits, and leaves none of its processes behind."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

OUTPUT_LIMIT = 32 << 20
POLL_SECONDS = 0.01
PR_SET_CHILD_SUBREAPER = 36


@dataclass(frozen=True)
class Run:
    status: int
    output: bytes
    stderr: bytes
    seconds: float
    timed_out: bool
    flooded: bool

    @property
    def ending(self) -> str:
        if self.timed_out:
            return f"still running after {self.seconds:.1f} s"
        if self.flooded:
            return f"wrote more than {OUTPUT_LIMIT >> 20} MiB"
        if self.status < 0:
            return f"killed by signal {-self.status} ({signal.strsignal(-self.status)})"
        return f"exit status {self.status}"


def scratch_folder() -> tempfile.TemporaryDirectory[str]:
    return tempfile.TemporaryDirectory(prefix="contest-", ignore_cleanup_errors=True)


def run(command: Sequence[str], given: bytes, time_limit: float, files: str | None = None) -> Run:
    """Runs `command` in a new folder, with `given` on its stdin.

    With `files`, the input is in FILES.in too, and text in FILES.out counts instead of stdout.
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
        if files:
            (folder / f"{files}.in").write_bytes(given)

        def flooded() -> bool:
            streams = sum(os.fstat(stream.fileno()).st_size for stream in (stdout, stderr))
            return streams + _size_of_files(folder) > OUTPUT_LIMIT + len(given)

        _adopt_orphans()
        child = None
        start = time.perf_counter()
        try:
            child = subprocess.Popen(
                command, stdin=stdin, stdout=stdout, stderr=stderr, cwd=folder,
                start_new_session=True,
            )  # fmt: skip
            while child.poll() is None and time.perf_counter() - start <= time_limit:
                if flooded():
                    break
                with contextlib.suppress(subprocess.TimeoutExpired):
                    child.wait(POLL_SECONDS)
            seconds = time.perf_counter() - start
        finally:
            _end_processes(child)
        output = (files and _saved_answer(folder / f"{files}.out")) or _read(stdout)
        return Run(child.wait(), output, _read(stderr), seconds, seconds > time_limit, flooded())


def _read(stream: IO[bytes]) -> bytes:
    stream.seek(0)
    return stream.read(OUTPUT_LIMIT)


def _saved_answer(path: Path) -> bytes:
    with contextlib.suppress(OSError):
        if path.is_file():
            with path.open("rb") as saved:
                return _read(saved)
    return b""


def _size_of_files(folder: Path) -> int:
    try:
        return sum(path.lstat().st_size for path in folder.iterdir())
    except OSError:  # The program removed a file, or its whole folder.
        return 0


def _adopt_orphans() -> None:
    """Makes a process that leaves its group and loses its parent our child, so we can find it."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def _end_processes(child: "subprocess.Popen[bytes] | None") -> None:
    if child:
        if sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.wait()
    if sys.platform == "linux":
        with contextlib.suppress(ChildProcessError):  # Raised once no child is left.
            while True:
                if os.waitpid(-1, os.WNOHANG) == (0, 0):
                    _kill_children()


def _kill_children() -> None:
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            _state, parent, *_ = stat.read_bytes().rpartition(b")")[2].split()
            if int(parent) == os.getpid():
                os.kill(int(stat.parent.name), signal.SIGKILL)
