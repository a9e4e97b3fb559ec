"""The C library, for what Python's own does not offer."""

import ctypes
import functools
import os

# The mode of `fallocate` that frees a part of a file, and keeps the file's size.
PUNCH_HOLE_AND_KEEP_SIZE = 0x02 | 0x01


@functools.cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)


def call(function: str, *arguments: object) -> int:
    """What the function returns. Its failure is raised as an OSError."""
    result: int = getattr(_library(), function)(*arguments)
    if result == -1:
        raise OSError(ctypes.get_errno(), os.strerror(ctypes.get_errno()))
    return result


def prctl(option: int, first: int, second: int = 0) -> None:
    """Linux refuses some options unless the unused arguments are 0, in all their 64 bits."""
    call("prctl", option, *map(ctypes.c_ulong, (first, second, 0, 0)))


def punch_a_hole(descriptor: int, start: int, length: int) -> None:
    """Frees the disk space of a part of a file, which then reads as zeros. Only Linux can."""
    span = map(ctypes.c_long, (start, length))
    call("fallocate", descriptor, PUNCH_HOLE_AND_KEEP_SIZE, *span)
