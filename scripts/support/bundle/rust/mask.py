"""Searches Rust source without taking anything in a string or a comment for code.

All searching is done on a mask: a copy of the source, of the same length, in which each comment
and each literal is replaced by filler characters. So a place in the mask is the same place in the
source.
"""

import functools
import re
from collections.abc import Iterable
from typing import NamedTuple

from support.run.languages.rust_text import comments_and_literals

# In a mask, a comment starts with `COMMENT`, a `//!` comment with `INNER_DOC`, and a literal with a
# quote. All their other characters are `FILLER`.
COMMENT, INNER_DOC, FILLER = "\x01", "\x02", "\x03"
ANY_COMMENT = f"[{COMMENT}{INNER_DOC}]{FILLER}*"
LITERAL = f'"{FILLER}*'

# A pattern that starts with this passes over white space several times as fast.
NO_SPACE = r"(?=\S)"
ATTRIBUTE = r"\#\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
# The comments and the attributes that belong to what follows them.
LEAD = rf"""
    (?:^[ \t]*(?:{COMMENT}{FILLER}*[ \t]*\n?[ \t]*)*)?
    (?P<attributes>(?:{ATTRIBUTE}[\s{COMMENT}{FILLER}]*)*)
"""
# The start of an item.
ITEM = re.compile(
    rf"""(?:^|(?=[\#a-z])) {LEAD}
    \b(?P<visibility>pub(?:\s*\([^)]*\))?\s+)?
    (?:(?:const|async|unsafe)\s+(?=(?:async|unsafe|extern|fn|impl|trait)\b))*
    (?P<keyword>mod|use|fn|impl|struct|enum|trait|type|const(?=\s+\w)|static|macro_rules|extern)\b
    (?:(?<=mod)\s+(?:r\#)?(?P<module>\$?\w+)\s*(?P<opener>[;{{]))?""",
    re.VERBOSE | re.MULTILINE,
)
ENDS_WITH_SEMICOLON = ("use", "type", "const", "static")
WORD = re.compile(r"\w+")
OPENER = re.compile(r"[({\[]")
CLOSER_OF = {"(": ")", "{": "}", "[": "]"}
BRACKET_OR_SEMICOLON = re.compile(r"[;(){}\[\]]")
# Where something starts, and where it ends.
Span = tuple[int, int]


class Edit(NamedTuple):
    """`text` takes the place of `source[start:end]`."""

    start: int
    end: int
    text: str = ""


@functools.lru_cache(maxsize=16)
def mask(source: str) -> str:
    pieces, done = [], 0
    for start, end in comments_and_literals(source):
        if source.startswith(("//!", "/*!"), start):
            first = INNER_DOC
        elif source.startswith("/", start):
            first = COMMENT
        else:
            first = '"'
        pieces += [source[done:start], first.ljust(end - start, FILLER)]
        done = end
    return "".join(pieces) + source[done:]


@functools.lru_cache(maxsize=16)
def code_in(source: str) -> str:
    """The mask, with spaces in place of the comments."""
    return re.sub(ANY_COMMENT, lambda comment: " " * len(comment[0]), mask(source))


@functools.lru_cache(maxsize=16)
def items_in(source: str) -> list[re.Match[str]]:
    """A match of `ITEM` for each item, at any depth."""
    return list(ITEM.finditer(mask(source)))


def edited(source: str, edits: Iterable[Edit]) -> str:
    """The source after the edits. An edit that starts inside an earlier one is ignored."""
    pieces, done = [], 0
    for start, end, text in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if start >= done:
            pieces += [source[done:start], text]
            done = end
    return "".join(pieces) + source[done:]


def replace(source: str, pattern: str, replacement: str) -> str:
    """`re.sub` that leaves comments and literals alone."""
    matches = re.finditer(pattern, mask(source))
    if "\\" not in replacement:  # `expand` would take most of the time.
        return edited(source, (Edit(*match.span(), replacement) for match in matches))
    return edited(source, (Edit(*match.span(), match.expand(replacement)) for match in matches))


def blanked(code: str, spans: Iterable[Span]) -> str:
    """`code` with spaces in those spans. All other text stays on its line and in its column."""
    return edited(code, (Edit(start, end, _as_spaces(code[start:end])) for start, end in spans))


def _as_spaces(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))


def outside_brackets(code: str) -> str:
    """`code` with the insides of its brackets blanked: `f(x) + 1` becomes `f( ) + 1`."""
    insides, done = [], 0
    while opener := OPENER.search(code, done):
        done = past_closer(code, opener.start())
        insides.append((opener.end(), max(opener.end(), done - 1)))
    return blanked(code, insides)


def past_closer(masked: str, start: int, closers: str = ")}]") -> int:
    """The place after the first of `closers` that leaves no bracket open.

    If the brackets around `start` close first, it is the place where they close.
    """
    depth = 0
    for mark in BRACKET_OR_SEMICOLON.finditer(masked, start):
        if mark[0] in "({[":
            depth += 1
        elif mark[0] in ")}]":
            depth -= 1
        if depth < 0:
            return mark.start()
        if depth == 0 and mark[0] in closers:
            return mark.end()
    return len(masked)


def has_matching_brackets(source: str) -> bool:
    expected = []
    for bracket in re.findall(r"[(){}\[\]]", mask(source)):
        if bracket in CLOSER_OF:
            expected.append(CLOSER_OF[bracket])
        elif not expected or bracket != expected.pop():
            return False
    return not expected


def end_of_item(item: re.Match[str]) -> int:
    """The place after the item's last `;` or `}`. `item` is a match of `ITEM`."""
    closers = ";" if item["keyword"] in ENDS_WITH_SEMICOLON else ";}"
    return past_closer(item.string, item.end("keyword"), closers)


def with_line_end(source: str, start: int, end: int) -> Span:
    """That span, with the line end that follows it, if one does."""
    return start, end + 1 if source.startswith("\n", end) else end
