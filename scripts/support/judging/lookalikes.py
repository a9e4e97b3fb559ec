"""Characters that differ, but may look the same: `ñ` and `n` with a combining tilde, or the Latin
and the Cyrillic `o`."""

import re

from support.sentences.english import Sentence
from support.sentences.message import Message

# One character as a reader sees it: with its combining accents and its variation selectors.
CHARACTER = re.compile(".[\u0300-\u036f\ufe00-\ufe0f]*", re.DOTALL)
LAST_OF_LATIN_1 = "\xff"


def first_difference(expected: bytes, found: bytes) -> Message | None:
    """The codes of the first characters that differ, or None if anyone can see how they do."""
    for right, printed in zip(_characters(expected), _characters(found), strict=False):
        if right != printed:
            if not _may_look_alike(right, printed):
                return None
            codes = {"expected": _codes(right), "found": _codes(printed)}
            return Message(Sentence.CHARACTER_DIFFERS, **codes)
    return None


def are_all_that_differs(answer: bytes, output: bytes) -> bool:
    """Whether the two texts differ in such characters, and in nothing else but white space."""
    # This is asked of every run that is lost to form, and nearly all of those are ASCII.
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
    """`ñ` and `n` do not, nor do a letter and a mark. A byte that is no text has no code."""
    both = one + other
    # Latin-1 has one such pair, and Spanish uses both of them.
    if set(both) == set("º°"):
        return True
    is_of_one_kind = one[0].isalnum() == other[0].isalnum()
    return is_of_one_kind and max(both) > LAST_OF_LATIN_1 and "\ufffd" not in both


def _codes(character: str) -> str:
    return " ".join(f"U+{ord(part):04X}" for part in character)
