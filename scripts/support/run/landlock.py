"""Linux's Landlock, which keeps a thread and its children to the paths that we list.

`man 7 landlock` explains the calls and their numbers.
"""

import contextlib
import ctypes
import functools
import os
import stat
import struct
from collections.abc import Iterable
from pathlib import Path

from support.run import libc

CREATE_RULESET, ADD_RULE, RESTRICT_SELF = 444, 445, 446
PATH_BENEATH = 1

# The rights over a path are bits. Those that are not named here make or remove a file.
EXECUTE, WRITE_FILE, READ_FILE, READ_FOLDER = 1, 2, 4, 8
MOVE, TRUNCATE = 1 << 13, 1 << 14
READ = EXECUTE | READ_FILE | READ_FOLDER
EVERYTHING = (1 << 15) - 1
OF_A_FILE = EXECUTE | WRITE_FILE | READ_FILE | TRUNCATE
SCOPE_OF_SIGNALS = 2

# The first version of Landlock that knows each of these. We use nothing that came later.
KNOWS_MOVE, KNOWS_TRUNCATE, KNOWS_SIGNALS = 2, 3, 6
NEWEST = KNOWS_SIGNALS


@functools.cache
def version() -> int:
    """The newest version that works here. If none does, this raises the kernel's error.

    We try each version, because some kernels report a newer one than they support.
    """
    for number in range(NEWEST, 1, -1):
        with contextlib.suppress(OSError):
            os.close(_new_ruleset(number))
            return number
    os.close(_new_ruleset(1))
    return 1


def restrict_this_thread(readable: Iterable[Path], writable: Iterable[Path]) -> None:
    """A folder stands for all that lies below it."""
    ruleset = _new_ruleset(version())
    try:
        for path in readable:
            _add_rule(ruleset, path, READ)
        for path in writable:
            _add_rule(ruleset, path, _known_rights(version()))
        libc.call("syscall", RESTRICT_SELF, ruleset, 0)
    finally:
        os.close(ruleset)


def _known_rights(version: int) -> int:
    rights = EVERYTHING
    if version < KNOWS_MOVE:
        rights &= ~MOVE
    if version < KNOWS_TRUNCATE:
        rights &= ~TRUNCATE
    return rights


def _new_ruleset(version: int) -> int:
    """A ruleset that refuses all that this version can refuse. The network is left to seccomp."""
    network = 0
    scopes = SCOPE_OF_SIGNALS if version >= KNOWS_SIGNALS else 0
    refused = struct.pack("=QQQ", _known_rights(version), network, scopes)
    return libc.call("syscall", CREATE_RULESET, refused, ctypes.c_size_t(len(refused)), 0)


def _add_rule(ruleset: int, path: Path, rights: int) -> None:
    handle = os.open(path, os.O_PATH)
    try:
        if not stat.S_ISDIR(os.fstat(handle).st_mode):
            rights &= OF_A_FILE
        libc.call("syscall", ADD_RULE, ruleset, PATH_BENEATH, struct.pack("=Qi", rights, handle), 0)
    finally:
        os.close(handle)
