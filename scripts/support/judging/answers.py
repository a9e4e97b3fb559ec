"""Compares a solution's output with the right answer, without a list of all its lines."""

import re
from collections.abc import Iterator

from support.judging.diff import LINE, WORD, differences, split_lines
from support.sentences.message import Text


def faults(expected: bytes, found: bytes, by_tokens: bool) -> list[Text]:
    """Where `found` is wrong: nowhere, if it is right."""
    if expected == found:
        return []
    if by_tokens:
        return differences(_words(expected), _words(found), WORD)
    return differences(_trimmed_lines(expected), _trimmed_lines(found), LINE)


def _words(output: bytes) -> Iterator[bytes]:
    return (word[0] for word in re.finditer(rb"\S+", output))


def _trimmed_lines(output: bytes) -> Iterator[bytes]:
    """Without white space at the end of a line, or blank lines at the end."""
    return (line.rstrip() + b"\n" for line in split_lines(output.rstrip()))
