"""What the scripts show a person: safe text, diffs, tables, progress and last words."""

import itertools
import os
import re
import shutil
import signal
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NoReturn

MAX_DIFFERENCES = 3
MAX_QUOTED = 60
VISIBLE = str.maketrans({" ": "·", "\t": "\\t", "\r": "\\r", "\n": "\\n"})


class ScriptError(Exception):
    """A reason why a script cannot do its job, worded for its user."""


def run_script(main: Callable[[], int]) -> NoReturn:
    """Exits with what `main` returns, with 2 if it cannot do its job, or with 130 if stopped."""
    stop_on_signals()
    if hasattr(sys.stdout, "reconfigure"):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        sys.exit(main())
    except BrokenPipeError:
        os._exit(1)  # A normal exit would try the closed pipe again, and complain.
    except (ScriptError, OSError) as error:
        tell(str(error))
        sys.exit(2)
    except KeyboardInterrupt:
        tell("stopped")
        sys.exit(130)


def stop_on_signals() -> None:
    """An exception, unlike a fatal signal, lets `finally` blocks end the child processes."""
    names = ["SIGTERM", "SIGHUP", "SIGQUIT"]
    # A job in the background is meant to ignore Ctrl-C.
    names += ["SIGINT"] * (signal.getsignal(signal.SIGINT) != signal.SIG_IGN)
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]

    def stop(*_: object) -> None:
        for number in numbers:  # A second signal must not cut the cleaning short.
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    for number in numbers:
        signal.signal(number, stop)


def printable(text: str) -> str:
    """`text` on one line, with all that could drive a terminal escaped."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)


def say(text: str = "", indent: int = 0) -> None:
    progress("")
    print(textwrap.indent(text, " " * indent), flush=True)


def tell(message: str) -> None:
    progress("")
    print(f"{Path(sys.argv[0]).name}: {printable(message)}", file=sys.stderr)


def progress(status: str) -> None:
    """Shows `status` in place of the last one, on a terminal only."""
    if sys.stderr.isatty():
        width = shutil.get_terminal_size().columns - 1
        print(f"\r\x1b[K{printable(status)[:width]}", end="", file=sys.stderr, flush=True)


def excerpt(output: bytes, most_lines: int = 20) -> str:
    """The first lines of what a program printed."""
    lines = output[: 1 << 16].decode(errors="backslashreplace").splitlines()
    shown = [printable(line.expandtabs()[:400]) for line in lines[:most_lines]]
    return "\n".join(shown + ["..."] * (len(lines) > most_lines or len(output) > 1 << 16))


def split_lines(text: bytes) -> Iterator[bytes]:
    """`splitlines(True)`, one line at a time: a list of short lines is many times their size."""
    return (line[0] for line in re.finditer(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def diff(expected: bytes, found: bytes) -> str:
    """The first lines that differ, with their white space visible."""
    return differences(split_lines(expected), split_lines(found), "line")


def differences(expected: Iterable[bytes], found: Iterable[bytes], unit: str) -> str:
    every = (
        f"{unit} {number}: expected {_quote(wanted, got, unit)}\n"
        f"{' ' * len(f'{unit} {number}:')}    found {_quote(got, wanted, unit)}"
        for number, (wanted, got) in enumerate(itertools.zip_longest(expected, found), 1)
        if wanted != got
    )
    first = list(itertools.islice(every, MAX_DIFFERENCES))
    return "\n".join(first + ["..."] * any(every))


def _quote(line: bytes | None, other: bytes | None, unit: str) -> str:
    """The part of `line` around its first difference from `other`."""
    if line is None:
        return f"(no more {unit}s)"
    agreed = len(os.path.commonprefix([line, other or b""]))
    start = max(0, agreed - MAX_QUOTED // 2) if len(line) > MAX_QUOTED else 0
    text = line[start : start + MAX_QUOTED].decode(errors="backslashreplace")
    before, after = "..." * (start > 0), "..." * (start + MAX_QUOTED < len(line))
    return before + printable(text.translate(VISIBLE)) + after


def table(rows: Sequence[Sequence[str]]) -> str:
    """Lines of aligned columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sections(texts: dict[str, str]) -> str:
    """Each text that is not empty, indented below its title."""
    return "\n".join(
        f"\n{it}:\n{textwrap.indent(text, ' ' * 4)}" for it, text in texts.items() if text
    )
