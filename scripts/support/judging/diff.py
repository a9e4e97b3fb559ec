"""Shows where two outputs differ, with their white space visible."""

import itertools
import operator
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from support.judging import lookalikes
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output, printable

MAX_DIFFERENCES = 3
MAX_QUOTED = 60
# A list of all of a text's lines takes much memory, and to compare one line at a time is slow. So
# we split `PIECE_BYTES` of the text at a time, and compare `BATCH` lines or words at a time.
PIECE_BYTES = 1 << 18
BATCH = 1 << 12
LINE_END = re.compile(rb"\r\n?|\n")
WHITE_SPACE = re.compile(rb"\s")
VISIBLE = str.maketrans({" ": "·", "\t": "\\t", "\r": "\\r", "\n": "\\n"})

# A function that takes some lines or words of the answer and of the output, and gives the indexes
# of the wrong ones.
Rule = Callable[[Sequence[bytes], Sequence[bytes]], Iterable[int]]


@dataclass(frozen=True)
class Unit:
    """A line or a word, with the sentences that report a difference in one."""

    differs: Sentence
    no_more: Sentence
    # What a report adds to each quoted line or word.
    ending: bytes = b""


LINE = Unit(Sentence.LINE_DIFFERS, Sentence.NO_MORE_LINES)
TRIMMED_LINE = Unit(Sentence.LINE_DIFFERS, Sentence.NO_MORE_LINES, b"\n")
WORD = Unit(Sentence.WORD_DIFFERS, Sentence.NO_MORE_WORDS)


def split_lines(text: bytes) -> Iterator[bytes]:
    """The text's lines, each with its line end."""
    pieces = _pieces(text, LINE_END)
    return itertools.chain.from_iterable(piece.splitlines(keepends=True) for piece in pieces)


def split_words(text: bytes) -> Iterator[bytes]:
    return itertools.chain.from_iterable(piece.split() for piece in _pieces(text, WHITE_SPACE))


def _pieces(text: bytes, separator: re.Pattern[bytes]) -> Iterator[bytes]:
    """The text in pieces of about `PIECE_BYTES`. Each but the last ends with a `separator`."""
    start = 0
    while start < len(text):
        found = separator.search(text, start + PIECE_BYTES)
        end = found.end() if found else len(text)
        yield text[start:end]
        start = end


def unequal_places(expected: Sequence[bytes], found: Sequence[bytes]) -> Iterator[int]:
    """The indexes at which the two lists differ. Items past the shorter list's end are ignored."""
    return itertools.compress(itertools.count(), map(operator.ne, expected, found))


def differences(
    expected: Iterator[bytes], found: Iterator[bytes], unit: Unit, rule: Rule = unequal_places
) -> list[Text]:
    """A report of the first few lines or words in which the output differs from the answer."""
    shown: list[Text] = []
    for count, (number, wanted, printed) in enumerate(_wrong_pairs(expected, found, rule)):
        if count == MAX_DIFFERENCES:
            return [*shown, "..."]
        difference = Message(
            unit.differs,
            number=number,
            gap=" " * len(str(number)),
            expected=_quote(wanted, printed, unit),
            found=_quote(printed, wanted, unit),
        )
        shown.append(difference)
        if count == 0 and wanted and printed:
            shown += _codes_of_difference(wanted, printed)
    return shown


def _codes_of_difference(wanted: bytes, printed: bytes) -> list[Text]:
    place = _shared_length(wanted, printed)
    near = slice(max(0, place - MAX_QUOTED), place + MAX_QUOTED)
    codes = lookalikes.first_difference(wanted[near], printed[near])
    return [codes] if codes else []


def _wrong_pairs(
    expected: Iterator[bytes], found: Iterator[bytes], rule: Rule
) -> Iterator[tuple[int, bytes | None, bytes | None]]:
    """Each wrong line or word as its number from 1, the answer's text and the output's text.

    A text is None if the answer or the output has ended before that number.
    """
    for first in itertools.count(1, BATCH):
        wanted = list(itertools.islice(expected, BATCH))
        printed = list(itertools.islice(found, BATCH))
        if not wanted and not printed:
            return
        if wanted == printed:
            continue
        for place in rule(wanted, printed):
            yield first + place, wanted[place], printed[place]
        for place in range(len(printed), len(wanted)):
            yield first + place, wanted[place], None
        for place in range(len(wanted), len(printed)):
            yield first + place, None, printed[place]


def _shared_length(one: bytes, other: bytes) -> int:
    """How many bytes at the start are the same in both."""
    length = 0
    for step in (PIECE_BYTES, 1):
        while length < len(one) and one[length : length + step] == other[length : length + step]:
            length += step
    return min(length, len(one))


def _quote(text: bytes | None, other: bytes | None, unit: Unit) -> Text:
    """The part of `text` around its first difference from `other`."""
    if text is None:
        return unit.no_more
    line = text + unit.ending
    start = 0
    if len(line) > MAX_QUOTED:
        start = max(0, _shared_length(line, other or b"") - MAX_QUOTED // 2)
    end = start + MAX_QUOTED
    quoted = printable(from_output(line[start:end]).translate(VISIBLE))
    if start > 0:
        quoted = "..." + quoted
    if end < len(line):
        quoted += "..."
    return quoted
