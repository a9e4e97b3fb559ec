"""Runs one program at a time, within limits, and leaves none of its processes behind."""

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from support.run import confinement, libc, usage
from support.run.confinement import ONLY_THE_SYSTEM, Reach
from support.run.room import Room, check_the_disk, empty_room
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, Translated
from support.text import start_and_end

MEMORY_LIMIT = 2048 << 20
OUTPUT_LIMIT = 32 << 20
# How much we keep from the start of stderr, and how much from the end of a longer one.
STDERR_KEPT = 1 << 20
STDERR_END_KEPT = 1 << 14
MEASURE_EVERY_SECONDS = 0.03


@dataclass(frozen=True)
class Limits:
    seconds: float
    memory: int = MEMORY_LIMIT
    output: int = OUTPUT_LIMIT
    # A solution's stack may take all its memory, as on a judge. Each thread reserves as much, so a
    # compiler, which starts many, keeps the stack that we have ourselves.
    has_large_stack: bool = True

    @property
    def clock_seconds(self) -> float:
        """The limit by the clock. If we can limit CPU time, it only stops a program that waits."""
        return 3 * self.seconds + 1 if usage.CAN_MEASURE else self.seconds


def memory_limit(mib: int | None) -> int:
    """The limit in bytes. With no `mib`, it is the default limit."""
    return mib << 20 if mib else MEMORY_LIMIT


# The limits for a program that we trust, such as a model. They only stop a program that hangs.
GENEROUS = Limits(20.0)


@dataclass(frozen=True)
class Run:
    status: int
    output: bytes
    stderr: bytes
    # CPU time, where the system measures it.
    seconds: float = 0.0
    clock_seconds: float = 0.0
    timed_out: bool = False
    flooded: bool = False
    out_of_memory: bool = False
    # How many bytes the program was allowed to write. `flooded` says whether it wrote more.
    output_limit: int = OUTPUT_LIMIT
    # The last bytes of stderr, if it was too long to keep whole.
    stderr_end: bytes = b""
    has_read_stdin: bool = False

    @property
    def kept_stderr(self) -> bytes:
        """All that we have of stderr: its start, and the end of a very long one."""
        return self.stderr + self.stderr_end

    @property
    def shown_stderr(self) -> str:
        """Its start and its end, for a report."""
        return start_and_end(self.kept_stderr.rstrip())

    @property
    def ending(self) -> Text:
        if self.flooded:
            return Message(Sentence.WROTE_TOO_MUCH, mib=self.output_limit >> 20)
        if self.out_of_memory:
            return Sentence.OUT_OF_MEMORY
        if self.timed_out:
            return Message(
                Sentence.OUT_OF_TIME, seconds=self.seconds, clock_seconds=self.clock_seconds
            )
        if self.status < 0:
            number = -self.status
            # The system describes a signal in English, so Spanish gets its symbol.
            symbols = {known.value: known.name for known in signal.Signals}
            name = Translated(signal.strsignal(number) or "?", symbols.get(number, "?"))
            return Message(Sentence.KILLED_BY_SIGNAL, number=number, name=name)
        return Message(Sentence.EXIT_STATUS, status=self.status)

    @property
    def broke_a_limit(self) -> bool:
        return self.timed_out or self.flooded or self.out_of_memory


@dataclass(frozen=True)
class _Surroundings:
    """Where a program runs. Its streams are files and not pipes, so we need not wait for a child
    process that keeps one open."""

    room: Room
    stdin: IO[bytes]
    stdout: IO[bytes]
    stderr: IO[bytes]

    def bytes_written(self) -> int:
        return _size(self.stdout) + self.room.bytes_written()


def run(
    command: Sequence[str],
    given: bytes,
    limits: Limits = GENEROUS,
    *,
    file_stem: str | None = None,
    variables: Mapping[str, str] | None = None,
    scratch: Path | None = None,
    reach: Reach = ONLY_THE_SYSTEM,
    files: Mapping[str, Path] | None = None,
) -> Run:
    """Runs `command` in a folder that holds only copies of `files`, with `given` on its stdin.

    With `file_stem`, the input is in STEM.in too, and text in STEM.out counts instead of stdout.
    For a program that runs many times, pass a `scratch` folder, which is faster. `reach` counts
    only once confinement is turned on.
    """
    check_the_disk()
    with (
        empty_room(scratch) as room,
        _stream(room, reach) as stdout,
        _stream(room, reach) as stderr,
        _stream(room, reach, buffering=-1) as stdin,
    ):
        surroundings = _Surroundings(room, stdin, stdout, stderr)
        stdin.write(given)
        stdin.seek(0)
        for name, path in (files or {}).items():
            room.offer(name, path.read_bytes())
        if file_stem:
            room.offer(f"{file_stem}.in", given)

        tree = usage.ProcessTree(limits.memory)
        try:
            child = tree.child = _start(command, surroundings, limits, variables, reach)
            clock_seconds = _watch(tree, surroundings, limits)
        finally:
            tree.end()
        # The files of this run still exist, so a program that filled the disk shows here.
        check_the_disk()

        seconds = tree.seconds if usage.CAN_MEASURE else clock_seconds
        saved = room.read(f"{file_stem}.out", limits.output) if file_stem else b""
        return Run(
            child.returncode,
            saved or _read(stdout, limits.output),
            _read(stderr, STDERR_KEPT),
            seconds,
            clock_seconds,
            timed_out=seconds > limits.seconds or clock_seconds > limits.clock_seconds,
            flooded=surroundings.bytes_written() > limits.output,
            out_of_memory=tree.peak > limits.memory,
            output_limit=limits.output,
            stderr_end=_end_of(stderr),
            # The program's stdin and ours share one position in the file.
            has_read_stdin=os.lseek(stdin.fileno(), 0, os.SEEK_CUR) > 0,
        )


def _stream(room: Room, reach: Reach, buffering: int = 0) -> IO[bytes]:
    """A file with no name. A program that opens /dev/stdin opens this file again, so it must be in
    a folder that a confined program may use."""
    folder = room.outside if reach.is_confined else None
    return tempfile.TemporaryFile(buffering=buffering, dir=folder)


def _start(
    command: Sequence[str],
    surroundings: _Surroundings,
    limits: Limits,
    variables: Mapping[str, str] | None,
    reach: Reach,
) -> subprocess.Popen[bytes]:
    def popen(variables: Mapping[str, str] | None) -> subprocess.Popen[bytes]:
        return subprocess.Popen(
            command,
            stdin=surroundings.stdin,
            stdout=surroundings.stdout,
            stderr=surroundings.stderr,
            cwd=surroundings.room.folder,
            env=variables,
            start_new_session=True,
        )

    with usage.limits_for_a_child(limits.memory if limits.has_large_stack else None):
        return confinement.start(popen, variables, reach, surroundings.room.outside)


def _watch(tree: usage.ProcessTree, surroundings: _Surroundings, limits: Limits) -> float:
    """Waits until the program ends or breaks a limit, and gives the time by the clock."""
    start = last_measured = time.perf_counter()
    while tree.is_running():
        now = time.perf_counter()
        if now - start > limits.clock_seconds:
            break
        if now - last_measured > MEASURE_EVERY_SECONDS:
            last_measured = now
            tree.measure()
            if tree.seconds > limits.seconds or tree.peak > limits.memory:
                break
            if surroundings.bytes_written() > limits.output:
                break
            check_the_disk()
            _drop_the_middle(surroundings.stderr)
        tree.wait(MEASURE_EVERY_SECONDS / 3)
    return time.perf_counter() - start


def _drop_the_middle(stderr: IO[bytes]) -> None:
    """Debug output is allowed, but must not fill the disk. The program may still be writing."""
    length = _size(stderr) - STDERR_KEPT - STDERR_END_KEPT
    if length <= 0:
        return
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            libc.punch_a_hole(stderr.fileno(), STDERR_KEPT, length)
            return
    # This loses the end too, unless the program goes on to write a new one.
    stderr.truncate(STDERR_KEPT)


def _end_of(stderr: IO[bytes]) -> bytes:
    """The last bytes after the first `STDERR_KEPT`. A part that was dropped reads as zeros."""
    stderr.seek(max(STDERR_KEPT, _size(stderr) - STDERR_END_KEPT))
    return stderr.read(STDERR_END_KEPT).lstrip(b"\0")


def _size(stream: IO[bytes]) -> int:
    return os.fstat(stream.fileno()).st_size


def _read(stream: IO[bytes], most: int) -> bytes:
    stream.seek(0)
    return stream.read(min(_size(stream), most))
