"""Separates a source's code from its comments and its strings."""

import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from support.files import read_text
from support.run.languages import rust_text

_COMMENT_OF_C = r"//.*|/\*[\s\S]*?\*/"
_BLOCK_OF_TEXT = r'"""(?P<block>[\s\S]*?)"""'
# One character, or an escape.
_CHARACTER = r"'(?P<character>\\.[^'\n]*|[^'\\\n])'"
_STRING_ON_A_LINE = r'"(?P<string>(?:\\[\s\S]|[^"\\\n])*)"'
_STRING_OF_PYTHON = r"""(?P<quote>"{3}|'{3}|["'])(?P<string>(?:\\[\s\S]|[^\\])*?)(?P=quote)"""

# Comments are matched too, so that a quote inside one starts no string.
_IN_PYTHON = re.compile("|".join(["#.*", _STRING_OF_PYTHON]))
_IN_OTHERS = re.compile("|".join([_COMMENT_OF_C, _CHARACTER, _BLOCK_OF_TEXT, _STRING_ON_A_LINE]))


class _Piece(NamedTuple):
    """A comment or a literal."""

    start: int
    end: int
    # What stands between a literal's quotes. It is None for a comment.
    inside: str | None


def code_in(text: str, suffix: str) -> str:
    """The text without its comments and literals, but with all its lines.

    The file's `suffix` tells the language.
    """
    return _replaced(text, _pieces(text, suffix), lambda old: " " + "\n" * old.count("\n"))


def code_of(source: Path) -> str:
    return code_in(read_text(source), source.suffix)


def outside_comments(text: str, suffix: str) -> str:
    comments = (piece for piece in _pieces(text, suffix) if piece.inside is None)
    return _replaced(text, comments, lambda _: " ")


def literals_in(text: str, suffix: str) -> list[str]:
    """What stands between the quotes of each string or character, with its escapes."""
    return [piece.inside for piece in _pieces(text, suffix) if piece.inside is not None]


def _pieces(text: str, suffix: str) -> Iterator[_Piece]:
    if suffix.lower() == ".rs":
        for start, end in rust_text.comments_and_literals(text):
            is_a_comment = text[start] == "/"
            yield _Piece(start, end, None if is_a_comment else rust_text.inside_of(text[start:end]))
    else:
        for match in (_IN_PYTHON if suffix.lower() == ".py" else _IN_OTHERS).finditer(text):
            yield _Piece(*match.span(), match[match.lastgroup] if match.lastgroup else None)


def _replaced(text: str, pieces: Iterator[_Piece], replacement: Callable[[str], str]) -> str:
    parts, done = [], 0
    for start, end, _ in pieces:
        parts += [text[done:start], replacement(text[start:end])]
        done = end
    return "".join(parts) + text[done:]
