"""Splits a text into words, numbers and marks, and hides the fixed text in it.

A *mark* is any other single character, such as `,` or `*`. *Fixed text* is prompts and labels, such
as the `Sum:` in `Sum: 7`. We *cover* it: we overwrite it with `COVER`. What is left are the values.
"""

import itertools
import re
import unicodedata
from collections.abc import Iterable

# A text longer than this is not searched for values.
MOST_SEARCHED = 2 << 20
# Replaces one character of fixed text. It is a private-use character, so no program prints it.
COVER = "\ue000"
PROMPT_ENDS = (":", "?", ">")
# A number among other text, with its sign.
NUMBER = re.compile(r"(?:(?<!\d)-)?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
# U+FFFD stands for a letter in an encoding that we cannot read.
TOKEN = re.compile(
    rf"""
      {NUMBER.pattern}
    | [^\W\d_] [\w\ufffd]*  # a word
    | [^\s{COVER}]          # a mark
    """,
    re.VERBOSE,
)
LETTER_OR_DIGIT = re.compile(r"[^\W_]")
SIGN = re.compile(r"(?<!\d)-(?=\d)")
TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")

Span = tuple[int, int]


def text_of(printed: bytes) -> str:
    text = TERMINAL_CODE.sub("", printed[:MOST_SEARCHED].decode(errors="replace"))
    return re.sub("[\N{MINUS SIGN}\N{EN DASH}]", "-", text)


def is_word(token: str) -> bool:
    return token.isalpha() or ("\ufffd" in token and token[0].isalpha())


def is_mark(token: str) -> bool:
    return len(token) == 1 and not token.isalnum()


def folded(text: str) -> str:
    """The text in lower case and with no accents. Each character keeps its index."""
    if text.isascii():
        return text.lower()
    return "".join(unicodedata.normalize("NFD", character)[0].lower() for character in text)


def covered(text: str, spans: Iterable[Span]) -> str:
    """The text with `COVER` over each span. The minus sign of a number that stays also stays."""
    characters = list(text)
    for start, end in spans:
        characters[start:end] = COVER * (end - start)
    for sign in SIGN.finditer(text):
        if characters[sign.end()] != COVER:
            characters[sign.start()] = "-"
    return "".join(characters)


def values_in(text: str) -> list[str]:
    """The tokens that are not covered. Lines with no word or number are a drawing: one value."""
    values: list[str] = []
    groups = itertools.groupby(text.split("\n"), lambda line: bool(LETTER_OR_DIGIT.search(line)))
    for is_written, group in groups:
        block = "\n".join(group)
        values += TOKEN.findall(block) if is_written else as_one_value(block)
    return values


def as_one_value(text: str) -> list[str]:
    """The uncovered text as one value, with its spaces and line breaks, or else an empty list."""
    lines = []
    for line in text.split("\n"):
        if COVER not in line:
            lines.append(line.rstrip())
        elif TOKEN.search(line):
            # One space belongs to the prompt in front of it, and any more are the drawing's.
            line = re.sub(rf"^[ {COVER}]*{COVER} ?", "", line)
            lines.append(re.sub(rf" *{COVER}[ {COVER}]*", " ", line).rstrip())
    value = "\n".join(lines).rstrip()
    if COVER in text:
        value = value.lstrip("\n")
    return [value] if value else []
