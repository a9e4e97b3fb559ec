"""Shows where two outputs differ, with their white space visible."""

import itertools
import operator
import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output, printable

MAX_DIFFERENCES = 3
MAX_QUOTED = 60
VISIBLE = str.maketrans({" ": "·", "\t": "\\t", "\r": "\\r", "\n": "\\n"})


@dataclass(frozen=True)
class Unit:
    """What is compared, and what we say of it."""

    differs: Sentence
    no_more: Sentence


LINE = Unit(Sentence.LINE_DIFFERS, Sentence.NO_MORE_LINES)
WORD = Unit(Sentence.WORD_DIFFERS, Sentence.NO_MORE_WORDS)


def split_lines(text: bytes) -> Iterator[bytes]:
    """`splitlines(True)`, one line at a time: a list of short lines is many times their size."""
    return (line[0] for line in re.finditer(rb"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))


def differences(
    expected: Iterable[bytes],
    found: Iterable[bytes],
    unit: Unit,
    is_same: Callable[[bytes, bytes], bool] = operator.eq,
) -> list[Text]:
    """The first few places where the two differ."""
    shown: list[Text] = []
    for number, (wanted, printed) in enumerate(itertools.zip_longest(expected, found), 1):
        if wanted is not None and printed is not None and is_same(wanted, printed):
            continue
        if len(shown) == MAX_DIFFERENCES:
            return [*shown, "..."]
        difference = Message(
            unit.differs,
            number=number,
            gap=" " * len(str(number)),
            expected=unit.no_more if wanted is None else _quote(wanted, printed or b""),
            found=unit.no_more if printed is None else _quote(printed, wanted or b""),
        )
        shown.append(difference)
    return shown


def _quote(line: bytes, other: bytes) -> str:
    """The part of `line` around its first difference from `other`."""
    start = 0
    if len(line) > MAX_QUOTED:
        agreed = len(os.path.commonprefix([line, other]))
        start = max(0, agreed - MAX_QUOTED // 2)
    end = start + MAX_QUOTED
    quoted = printable(from_output(line[start:end]).translate(VISIBLE))
    if start > 0:
        quoted = "..." + quoted
    if end < len(line):
        quoted += "..."
    return quoted
