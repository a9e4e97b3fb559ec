"""Keeps a student's program, and its compiler, away from other people's files and processes.

Once `turn_on` is called, `process.run` confines whatever it starts, unless that is `TRUSTED`.
"""

import contextlib
import errno
import functools
import os
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from support.errors import ScriptError
from support.run import environment, landlock, libc, seccomp
from support.workspace import ROOT

# The subfolders of a compiler's or a runtime's installation that a program may read. We do not
# allow the whole installation, because the teacher's own files may lie in it.
INSTALLED = (
    *("bin", "lib", "lib32", "lib64", "libexec", "include", "*-linux-gnu"),
    *("pyvenv.cfg", "conf/security", "conf/*.properties"),
)
SYSTEM = (
    *(top + part for top in ("", "usr/", "usr/local/") for part in INSTALLED),
    *("usr/share", "usr/local/share", "nix/store", "proc", "sys"),
    # The rest of /etc may hold passwords.
    *("etc/ld.so.*", "etc/java*", "etc/*jdk*", "etc/python*", "etc/clang*", "etc/crypto-policies"),
    *("etc/passwd", "etc/nsswitch.conf", "etc/localtime", "etc/terminfo"),
)
DEVICES = ("/dev/null", "/dev/zero", "/dev/random", "/dev/urandom")

# The cause and the remedy, for each error that the kernel may give when we ask for Landlock.
WITHOUT_LANDLOCK: dict[int | None, str] = {
    errno.ENOSYS: (
        "this Linux has no Landlock (ENOSYS). In WSL, use WSL 2 and run `wsl --update`. "
        "Elsewhere, use a newer kernel that is built with Landlock, or another machine"
    ),
    errno.EOPNOTSUPP: (
        "this Linux has Landlock, but it is turned off (EOPNOTSUPP). "
        "Set the boot option `lsm=landlock,` followed by the list in /sys/kernel/security/lsm, "
        "and restart. Without that list, the option turns AppArmor or SELinux off"
    ),
}

PR_SET_DUMPABLE, PR_SET_SECUREBITS, PR_SET_NO_NEW_PRIVS = 4, 28, 38
ROOT_IS_NOT_SPECIAL = 1
# For `capset`: the version of its format and "this thread", and then six empty sets.
THIS_THREAD, NO_CAPABILITIES = (0x20080522).to_bytes(8, "little"), bytes(24)

Started = TypeVar("Started")


@dataclass(frozen=True)
class Reach:
    """What a program may use, besides the system's files and the folder that it runs in."""

    # Its compiler or runtime. It may also read the files that are installed with those.
    tools: tuple[Path, ...] = ()
    readable: tuple[Path, ...] = ()
    # Where it may write, if it is a compiler.
    output: Path | None = None
    is_trusted: bool = False

    @property
    def is_confined(self) -> bool:
        return bool(_private) and not self.is_trusted


ONLY_THE_SYSTEM = Reach()
TRUSTED = Reach(is_trusted=True)

# The teacher's files and folders, which no program may read. `turn_on` sets them.
_private: set[Path] = set()


def turn_on(private: Iterable[Path]) -> None:
    """Turns confinement on for the programs that this process and its workers start.

    No program may read the `private` paths, even if they lie among the system's files.
    """
    if obstacle := _obstacle():
        raise ScriptError(
            f"cannot confine the students' programs: {obstacle}. "
            "Or add --unconfined to run them with your own rights"
        )
    # Otherwise a program could read our memory, through the thread that starts it.
    libc.prctl(PR_SET_DUMPABLE, 0)
    always = [ROOT, Path.home(), Path.cwd(), Path(tempfile.gettempdir())]
    _private.update(path.resolve() for path in [*always, *private])
    _open_to_all()  # It is cached, so the workers inherit the list.


def _obstacle() -> str:
    """Why this system cannot confine a program, and the remedy. The text is empty if it can."""
    if sys.platform != "linux":
        return "this system is not Linux. Mark on Linux 5.13 or later or, on Windows, in WSL 2"
    if not seccomp.knows_this_processor():
        return "that needs x86-64 or ARM64, and a Python of 64 bits. Mark on such a machine"
    try:
        landlock.version()
    except OSError as error:
        return WITHOUT_LANDLOCK.get(error.errno) or _refusal(error)
    try:
        _confined_thread([], []).shutdown()
    except OSError as error:
        return _refusal(error)
    return ""


def _refusal(error: OSError) -> str:
    code = errno.errorcode.get(error.errno or 0, error.errno)
    return (
        f"this Linux refuses to do so ({code}: {error.strerror}). "
        "If this is a container, mark outside it; if not, on another machine"
    )


def start(
    popen: Callable[[Mapping[str, str] | None], Started],
    variables: Mapping[str, str] | None,
    reach: Reach,
    room: str,
) -> Started:
    """Calls `popen` with the variables that the program may have, and confines what it starts."""
    if not reach.is_confined:
        return popen(variables)
    variables = environment.without_the_users(variables or {})
    # The folder's full name differs from run to run, and would move the program's addresses.
    variables["TMPDIR"] = os.curdir
    if reach.output:
        variables |= environment.for_a_confined_compiler(reach.tools, reach.output)
    starting = _thread_for(reach, room, os.stat(room).st_ino).submit(popen, variables)
    try:
        return starting.result()
    finally:
        wait([starting])  # After Ctrl-C too, or the program could start once we have cleaned up.


@functools.lru_cache(maxsize=1)
def _thread_for(reach: Reach, room: str, identity_of_the_room: int) -> ThreadPoolExecutor:
    """Making a confined thread takes as long as a run, so we keep it until the program or its room
    changes."""
    readable = [*_open_to_all(), *_installed_with(reach.tools), *reach.readable]
    writable = [Path(path) for path in (*DEVICES, room, reach.output) if path]
    return _confined_thread(readable, writable)


def _confined_thread(readable: Sequence[Path], writable: Sequence[Path]) -> ThreadPoolExecutor:
    """Each limit holds for one thread and its children. To set them in the child itself, Python
    would have to fork the whole script, which takes longer than most runs."""

    def confine() -> None:
        libc.prctl(PR_SET_NO_NEW_PRIVS, 1)
        landlock.restrict_this_thread(readable, writable)
        # Otherwise Linux would give root's programs their capabilities again, and make their
        # addresses random.
        with contextlib.suppress(PermissionError):  # Only root may ask this, or needs to.
            libc.prctl(PR_SET_SECUREBITS, ROOT_IS_NOT_SPECIAL)
        libc.call("capset", THIS_THREAD, NO_CAPABILITIES)
        seccomp.restrict_this_thread(landlock.version() < landlock.KNOWS_TRUNCATE)

    thread = ThreadPoolExecutor(max_workers=1)
    thread.submit(confine).result()
    return thread


@functools.cache
def _open_to_all() -> list[Path]:
    system = [path for pattern in SYSTEM for path in Path("/").glob(pattern)]
    return _shareable([*system, *environment.library_folders()])


@functools.cache
def _installed_with(tools: tuple[Path, ...]) -> list[Path]:
    """A tool may be a link from one installation into another, as in a virtual environment."""
    paths = list(tools)
    for tool in [*tools, *(tool.resolve() for tool in tools)]:
        top = tool.parent.parent
        if tool.parent.name == "bin" and (top / "lib").is_dir():
            paths += [path for pattern in INSTALLED for path in top.glob(pattern)]
    return [path for path in _shareable(paths) if path not in _open_to_all()]


def _shareable(paths: Iterable[Path]) -> list[Path]:
    real = {path.resolve() for path in paths if os.path.exists(path)}
    return sorted(part for path in real for part in _without_the_private(path))


def _without_the_private(path: Path) -> Iterator[Path]:
    """Landlock's rules can only allow. So if a folder holds something private, we allow its other
    parts one by one."""
    if not any(private.is_relative_to(path) for private in _private):
        yield path
    elif path not in _private:
        for part in path.iterdir():
            if not part.is_symlink():
                yield from _without_the_private(part)
