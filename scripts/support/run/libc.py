"""The C library, for what Python's own does not offer."""

import ctypes
import functools
import os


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
