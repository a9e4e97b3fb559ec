"""Separates a source's code from its comments and its strings."""

import re
from pathlib import Path

from support.files import read_text

_COMMENT_OF_C = r"//.*|/\*[\s\S]*?\*/"
_BLOCK_OF_TEXT = r'"""(?P<block>[\s\S]*?)"""'
# One character, or an escape. A lifetime of Rust, such as 'a, does not match.
_CHARACTER = r"'(?P<character>\\.[^'\n]*|[^'\\\n])'"
_STRING_ON_A_LINE = r'"(?P<string>(?:\\[\s\S]|[^"\\\n])*)"'
_STRING_OVER_LINES = r'"(?P<string>(?:\\[\s\S]|[^"\\])*)"'
_STRING_OF_PYTHON = r"""(?P<quote>"{3}|'{3}|["'])(?P<string>(?:\\[\s\S]|[^\\])*?)(?P=quote)"""

# Comments are matched too, so that a quote inside one starts no string.
_IN_PYTHON = re.compile("|".join(["#.*", _STRING_OF_PYTHON]))
_IN_RUST = re.compile("|".join([_COMMENT_OF_C, _CHARACTER, _STRING_OVER_LINES]))
_IN_OTHERS = re.compile("|".join([_COMMENT_OF_C, _CHARACTER, _BLOCK_OF_TEXT, _STRING_ON_A_LINE]))


def code_in(text: str, suffix: str) -> str:
    """Without its comments and literals, but with all its lines. `suffix` tells the language."""
    return _pattern(suffix).sub(lambda match: " " + "\n" * match[0].count("\n"), text)


def code_of(source: Path) -> str:
    return code_in(read_text(source), source.suffix)


def outside_comments(text: str, suffix: str) -> str:
    return _pattern(suffix).sub(lambda match: match[0] if match.lastgroup else " ", text)


def literals_in(text: str, suffix: str) -> list[str]:
    """What stands between the quotes of each string or character, as it is written."""
    matches = _pattern(suffix).finditer(text)
    return [match[match.lastgroup] for match in matches if match.lastgroup]


def _pattern(suffix: str) -> re.Pattern[str]:
    return {".py": _IN_PYTHON, ".rs": _IN_RUST}.get(suffix.lower(), _IN_OTHERS)
