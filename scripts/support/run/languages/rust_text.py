"""Finds the comments and the literals in Rust source."""

import re
from collections.abc import Iterator

NOT_CODE = re.compile(
    r"""
    (?=[/"'bcr]) (?:                             # this first test only saves time
      //[^\n]*                                   # a comment to the end of the line
    | /\*                                        # the start of a comment that may nest
    | \b[bc]?r(?P<fence>\#*)".*?"(?P=fence)      # a raw string
    | "(?:\\.|[^"\\])*"                          # a string
    | '(?:\\.[^'\n]*|[^'\\])'                    # a character, but no lifetime
    )
    """,
    re.VERBOSE | re.DOTALL,
)


def comments_and_literals(source: str) -> Iterator[tuple[int, int]]:
    """Where each one starts and ends. A comment starts with `/`, and a literal never does."""
    end = 0
    while match := NOT_CODE.search(source, end):
        end = _end_of_comment(source, match.start()) if match[0] == "/*" else match.end()
        yield match.start(), end


def _end_of_comment(source: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)


def inside_of(literal: str) -> str:
    """What stands between the quotes. A raw string gets the backslashes that a plain one needs."""
    if literal.startswith(("'", '"')):
        return literal[1:-1]
    return literal[literal.index('"') + 1 : literal.rindex('"')].replace("\\", "\\\\")
