"""What the processes of a run use, and how they are ended. Only Linux tells us enough."""

import contextlib
import ctypes
import os
import signal
import subprocess
import sys
from pathlib import Path

from support.terminal import tell

try:
    import resource

    CAN_MEASURE = sys.platform == "linux" and Path("/proc/self/stat").exists()
except ImportError:
    CAN_MEASURE = False

PR_SET_CHILD_SUBREAPER = 36
# Places in /proc/PID/stat, after the program's name.
PARENT, TICKS, PAGES = 1, slice(11, 15), 21


def warn_of_missing_limits(memory: int) -> None:
    if not CAN_MEASURE:
        tell("this system has no limits for CPU time, memory or stack; going by the clock")
    elif (stack := _stack_size(memory)) < memory:
        tell(f"this system allows a stack of only {stack >> 20} MiB")


def _stack_size(memory: int) -> int:
    # Each thread reserves a stack of this size too, which fails if the machine is smaller.
    machine = os.sysconf("SC_PHYS_PAGES") * resource.getpagesize()
    hard = resource.getrlimit(resource.RLIMIT_STACK)[1]
    return min(memory, machine * 3 // 4, memory if hard == resource.RLIM_INFINITY else hard)


def set_limits(memory: int) -> None:
    """Runs in the child. A limit on its address space would keep Java from starting."""
    resource.setrlimit(resource.RLIMIT_STACK, (_stack_size(memory),) * 2)
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


class Family:
    """All our descendants from now on, with their CPU seconds and their peak resident bytes."""

    def __init__(self) -> None:
        self.child: subprocess.Popen[bytes] | None = None
        self.seconds = self._ended_seconds = 0.0
        self.peak = self._inherited = 0
        if CAN_MEASURE:
            # A process that leaves its group and loses its parent becomes our child.
            ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            # A child starts as a copy of us, so a peak near our own size says nothing about it.
            self._inherited = _stat("self")[PAGES] * resource.getpagesize() + (4 << 20)

    def is_running(self) -> bool:
        if CAN_MEASURE:
            self._collect()
        elif self.child:
            self.child.poll()
        return self.child is not None and self.child.returncode is None

    def measure(self) -> None:
        if CAN_MEASURE:
            stats = _descendants().values()
            ticks = sum(sum(stat[TICKS]) for stat in stats)
            self.seconds = self._ended_seconds + ticks / os.sysconf("SC_CLK_TCK")
            self.peak = max(self.peak, sum(it[PAGES] for it in stats) * resource.getpagesize())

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
        with contextlib.suppress(ChildProcessError):
            while (ended := os.wait4(-1, os.WNOHANG))[0]:
                pid, status, used = ended
                self._ended_seconds += used.ru_utime + used.ru_stime
                self.seconds = max(self.seconds, self._ended_seconds)
                if used.ru_maxrss << 10 > self._inherited:
                    self.peak = max(self.peak, used.ru_maxrss << 10)
                if self.child and pid == self.child.pid:
                    self.child.returncode = os.waitstatus_to_exitcode(status)
            return True
        return False


def _stat(pid: str) -> list[int]:
    _state, *numbers = Path(f"/proc/{pid}/stat").read_bytes().rpartition(b")")[2].split()
    return [0, *map(int, numbers)]


def _descendants() -> dict[int, list[int]]:
    stats = {}
    for pid in filter(str.isdigit, os.listdir("/proc")):
        with contextlib.suppress(OSError, ValueError):
            stats[int(pid)] = _stat(pid)
    found = [os.getpid()]
    for parent in found:
        found += [pid for pid, stat in stats.items() if stat[PARENT] == parent]
    return {pid: stats[pid] for pid in found[1:]}
