"""Compares a solution's output with the right answer, without a list of all its lines."""

import hashlib
import re
from collections.abc import Iterator

from support.judging.diff import differences, split_lines

# A word or a number, without the punctuation around it.
VALUE = re.compile(r"(?:(?<!\w)-)?\w+(?:\.\d+)?")
# An output longer than this is not searched for values.
MOST_SEARCHED = 1 << 20


def difference(expected: bytes, found: bytes, by_tokens: bool) -> str:
    """Where `found` is wrong: nothing, if it is right."""
    if expected == found:
        return ""
    if by_tokens:
        return differences(_words(expected), _words(found), "word")
    return differences(_trimmed_lines(expected), _trimmed_lines(found), "line")


def _words(output: bytes) -> Iterator[bytes]:
    return (word[0] for word in re.finditer(rb"\S+", output))


def _trimmed_lines(output: bytes) -> Iterator[bytes]:
    """Without white space at the end of a line, or blank lines at the end."""
    return (line.rstrip() + b"\n" for line in split_lines(output.rstrip()))


def values(output: bytes, expected: bytes) -> list[str]:
    """What `output` answers, if prompts, labels, punctuation and letter case are forgiven."""
    if max(len(output), len(expected)) > MOST_SEARCHED:
        return [hashlib.sha256(output).hexdigest()]
    wanted = _tokens(expected)
    found, known = _tokens(output), set(wanted)
    kept = [it for it in found if it in known or any(map(str.isdigit, it))]
    # Prompts may hold numbers too, as in "Row 2:", but they come before the answer.
    return kept[-len(wanted) :] if len(kept) < len(found) else kept


def _tokens(output: bytes) -> list[str]:
    return VALUE.findall(output.decode(errors="replace").lower())
