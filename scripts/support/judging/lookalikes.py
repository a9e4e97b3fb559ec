"""Characters that differ, but may look the same: `ñ` and `n` with a combining tilde, or the Latin
and the Cyrillic `o`."""

import re

from support.sentences.english import Sentence
from support.sentences.message import Message

# One character as a reader sees it: with its combining accents and its variation selectors.
CHARACTER = re.compile(".[\u0300-\u036f\ufe00-\ufe0f]*", re.DOTALL)
LAST_OF_LATIN_1 = "\xff"


def first_difference(expected: bytes, found: bytes) -> Message | None:
    """The codes of the first characters that differ, or None if they do not look alike."""
    for right, printed in zip(_characters(expected), _characters(found), strict=False):
        if right != printed:
            if not _may_look_alike(right, printed):
                return None
            codes = {"expected": _codes(right), "found": _codes(printed)}
            return Message(Sentence.CHARACTER_DIFFERS, **codes)
    return None


def are_all_that_differs(answer: bytes, output: bytes) -> bool:
    """Whether the texts differ in characters that look alike, and otherwise only in white space."""
    # A fast path: no two ASCII characters count as alike, and nearly all outputs are ASCII.
    if answer.isascii() and output.isascii():
        return False
    expected, found = (_characters(b" ".join(text.split())) for text in (answer, output))
    if len(expected) != len(found) or expected == found:
        return False
    pairs = zip(expected, found, strict=True)
    return all(right == printed or _may_look_alike(right, printed) for right, printed in pairs)


def _characters(text: bytes) -> list[str]:
    return CHARACTER.findall(text.decode(errors="replace"))


def _may_look_alike(one: str, other: str) -> bool:
    """Whether a reader might take one character for the other.

    They must be both letters or digits, or both not, and one must be outside Latin-1. So `ñ` and
    `n` do not count. Nor does U+FFFD, which stands for a byte that is not UTF-8.
    """
    both = one + other
    # These two are the only alike characters within Latin-1, and Spanish uses both.
    if set(both) == set("º°"):
        return True
    is_of_one_kind = one[0].isalnum() == other[0].isalnum()
    return is_of_one_kind and max(both) > LAST_OF_LATIN_1 and "\ufffd" not in both


def _codes(character: str) -> str:
    return " ".join(f"U+{ord(part):04X}" for part in character)
