"""Finds the text that a program's source spells out."""

import re
from pathlib import Path

from support.files import read_text
from support.run.languages.table import PYTHON, language_of

# A comment is matched too, so that a quote inside it starts no string.
IN_PYTHON = re.compile(
    r"""
      \#.*
    | (?P<quote>"{3}|'{3}|["']) (?P<text>(?:\\[\s\S]|[^\\])*?) (?P=quote)
    """,
    re.VERBOSE,
)
IN_OTHERS = re.compile(
    r"""
      //.* | /\*[\s\S]*?\*/
    | '(?P<character>\\.|[^'\\])'
    | (?P<quote>"{3}|") (?P<text>(?:\\[\s\S]|[^\\])*?) (?P=quote)
    """,
    re.VERBOSE,
)
# The parts of a string that are not printed as they are written.
NOT_AS_WRITTEN = re.compile(
    r"""
      \\ (?:033|x1[bB]|e|u001[bB]) \[ [\d;]* [A-Za-z]       # a colour, or a clear screen
    | \\ (?:x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|[0-7]{1,3}|.)  # any other escape
    | % [-+\#0]* [\d.*]* (?:ll|l|h|z)? [A-Za-z]              # a blank of printf
    | \{ [^{}]* \}                                          # a blank of Python or Rust
    | \n
    """,
    re.VERBOSE,
)


def literals_in(source: Path) -> list[str]:
    pattern = IN_PYTHON if language_of(source) == PYTHON else IN_OTHERS
    matches = [match.groupdict() for match in pattern.finditer(read_text(source))]
    return [text for match in matches if (text := match["text"] or match.get("character"))]


def printed_parts(literal: str) -> list[str]:
    return NOT_AS_WRITTEN.split(literal)
