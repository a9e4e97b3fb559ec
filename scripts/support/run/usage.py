"""What the processes of a run use, and how they are ended. Only Linux tells us enough."""

import contextlib
import functools
import math
import os
import re
import select
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from support.run import libc
from support.terminal import tell

try:
    import resource

    CAN_MEASURE = sys.platform == "linux" and Path("/proc/self/stat").exists()
except ImportError:
    CAN_MEASURE = False

PR_SET_CHILD_SUBREAPER = 36
ADDR_NO_RANDOMIZE = 0x0040000
MARGIN = 4 << 20


class _Stat(NamedTuple):
    """What /proc/PID/stat says of a process."""

    parent: int
    # Its CPU time, with that of its children that have ended.
    seconds: float
    resident_bytes: int


def warn_of_missing_limits(memory: int) -> None:
    if not CAN_MEASURE:
        tell("this system has no limits for CPU time, memory or stack; going by the clock")
    elif (stack := _stack_size(memory)) < memory:
        tell(f"this system allows a stack of only {stack >> 20} MiB")


def fix_the_addresses() -> None:
    """For all that we start from now on, as `setarch -R` does.

    An unset variable often holds an address, and Linux would change those on every run.
    """
    if sys.platform == "linux":
        with contextlib.suppress(OSError):
            present = libc.call("personality", 0xFFFFFFFF)  # That value only asks.
            libc.call("personality", present | ADDR_NO_RANDOMIZE)
            return
    tell("this system keeps addresses random, so a program with an unset variable may vary")


@functools.cache
def _stack_size(memory: int) -> int:
    # Each thread reserves a stack of this size too, which fails if the machine is smaller.
    machine = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize()
    _, hard = resource.getrlimit(resource.RLIMIT_STACK)
    size = min(memory, machine * 3 // 4)
    return size if hard == resource.RLIM_INFINITY else min(size, hard)


@contextlib.contextmanager
def limits_for_a_child(stack: int | None) -> Iterator[None]:
    """Sets the limits on the stack and on core dumps. A child that starts in this block inherits
    them. To set them in the child, Python would have to fork the whole script, which takes longer
    than most runs.

    There is no limit on the address space, since that would keep Java from starting.
    """
    if not CAN_MEASURE:
        yield
        return
    wanted = {resource.RLIMIT_CORE: 0}
    if stack is not None:
        wanted[resource.RLIMIT_STACK] = _stack_size(stack)
    before = {kind: resource.getrlimit(kind) for kind in wanted}
    try:
        for kind, (_, hard) in before.items():
            resource.setrlimit(kind, (wanted[kind], hard))
        yield
    finally:
        for kind, limits in before.items():
            resource.setrlimit(kind, limits)


class ProcessTree:
    """All our descendants from now on, with their CPU seconds and their peak resident bytes."""

    def __init__(self, memory: float = math.inf) -> None:
        """`memory` is the limit that the peak will be compared with."""
        self.child: subprocess.Popen[bytes] | None = None
        self.seconds = 0.0
        self.peak = 0
        self._ended_seconds = 0.0
        self._inherited = 0
        if CAN_MEASURE:
            # A process that leaves its group and loses its parent becomes our child.
            with contextlib.suppress(OSError):
                libc.prctl(PR_SET_CHILD_SUBREAPER, 1)
            # A child inherits our peak. So a peak that is near ours says nothing about the child.
            self._inherited = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 + MARGIN
            if self._inherited > memory:  # Then our peak could hide a peak past the limit.
                self._inherited = _fresh_peak() + MARGIN

    def is_running(self) -> bool:
        if CAN_MEASURE:
            self._collect()
        elif self.child:
            self.child.poll()
        return self.child is not None and self.child.returncode is None

    def wait(self, seconds: float) -> None:
        """Waits until the child ends, but for at most `seconds`."""
        if self.child is None:
            return
        try:
            handle = os.pidfd_open(self.child.pid)
        except (AttributeError, OSError):  # Only a recent Linux tells us when a child ends.
            time.sleep(min(seconds, 0.001))
            return
        try:
            watch = select.poll()
            watch.register(handle)
            watch.poll(1000 * seconds)
        finally:
            os.close(handle)

    def measure(self) -> None:
        if CAN_MEASURE:
            stats = _descendants().values()
            self.seconds = self._ended_seconds + sum(stat.seconds for stat in stats)
            self.peak = max(self.peak, sum(stat.resident_bytes for stat in stats))

    def end(self) -> None:
        if self.child and sys.platform != "win32":
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(self.child.pid, signal.SIGKILL)
        while CAN_MEASURE and self._collect():
            for pid in _descendants():
                with contextlib.suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
        if self.child:
            self.child.kill()
            self.child.wait()

    def _collect(self) -> bool:
        """Counts the processes that have ended, and says if any is left."""
        while True:
            try:
                pid, status, used = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if pid == 0:  # The others are still running.
                return True
            self._ended_seconds += used.ru_utime + used.ru_stime
            self.seconds = max(self.seconds, self._ended_seconds)
            peak = used.ru_maxrss * 1024
            if peak > self._inherited:
                self.peak = max(self.peak, peak)
            if self.child and pid == self.child.pid:
                self.child.returncode = os.waitstatus_to_exitcode(status)


def _fresh_peak() -> int:
    """Our own peak in bytes, after asking Linux to forget all but our present size."""
    with contextlib.suppress(OSError):
        Path("/proc/self/clear_refs").write_text("5")  # See `man 5 proc`.
    peak = re.search(rb"VmHWM:\s*(\d+) kB", Path("/proc/self/status").read_bytes())
    return int(peak[1]) * 1024 if peak else _stat("self").resident_bytes


def _stat(pid: str) -> _Stat:
    # This is done for every process of the machine, and `open` would take several times as long.
    handle = os.open(f"/proc/{pid}/stat", os.O_RDONLY)
    try:
        line = os.read(handle, 4096)
    finally:
        os.close(handle)
    # The program's name comes first, in brackets, and may hold anything. See `man 5 proc`.
    fields = line.rpartition(b")")[2].split()
    ticks = sum(map(int, fields[11:15]))
    return _Stat(
        parent=int(fields[1]),
        seconds=ticks / os.sysconf("SC_CLK_TCK"),
        resident_bytes=int(fields[21]) * resource.getpagesize(),
    )


def _descendants() -> dict[int, _Stat]:
    stats = {}
    for name in os.listdir("/proc"):
        if name.isdigit():
            with contextlib.suppress(OSError, IndexError):  # It has ended since.
                stats[int(name)] = _stat(name)
    descendants = {}
    parents = [os.getpid()]
    while parents:
        parent = parents.pop()
        for pid, stat in stats.items():
            if stat.parent == parent:
                descendants[pid] = stat
                parents.append(pid)
    return descendants
