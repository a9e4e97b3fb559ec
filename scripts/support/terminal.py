"""Prints results, error messages and progress."""

import contextlib
import shutil
import sys
from pathlib import Path

from support.errors import ScriptError
from support.text import printable


def say(text: str = "") -> None:
    progress("")
    print(text, flush=True)


def tell(message: str, cause: Exception | None = None) -> None:
    """The details of a `ScriptError` that is the `cause` go below the message."""
    progress("")
    # If stderr is a closed pipe, the work should still go on.
    with contextlib.suppress(BrokenPipeError):
        print(f"{Path(sys.argv[0]).name}: {printable(message)}", file=sys.stderr)
        if isinstance(cause, ScriptError) and cause.details:
            print(cause.details, file=sys.stderr)


def progress(status: str) -> None:
    """Shows `status` in place of the last one, on a terminal only."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r\x1b[K{printable(status)[:width]}", end="", file=sys.stderr, flush=True)
