import itertools
import os
import re
from collections.abc import Iterable, Iterator

from support.text import printable

MAX_DIFFERENCES = 3
MAX_QUOTED = 60
VISIBLE = str.maketrans({" ": "·", "\t": "\\t", "\r": "\\r", "\n": "\\n"})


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
