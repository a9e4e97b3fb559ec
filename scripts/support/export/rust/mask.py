"""Searches Rust source without taking anything in a string or a comment for code.

All searching is done on a mask: a copy of the source, of the same length, in which comments and
literals are painted over.
"""

import re

# In a mask: the first character of a comment, of a module's own `//!` comment, and the paint.
COMMENT, INNER_DOC, PAINT = "\x01", "\x02", "\x03"

NOT_CODE = re.compile(
    r"""
      //[^\n]*                                   # a comment to the end of the line
    | /\*                                        # the start of a comment that may nest
    | \b[bc]?r(?P<fence>\#*)".*?"(?P=fence)      # a raw string
    | "(?:\\.|[^"\\])*"                          # a string
    | '(?:\\.[^'\n]*|[^'\\])'                    # a character, but no lifetime
    """,
    re.VERBOSE | re.DOTALL,
)
ATTRIBUTE = r"\#\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
# The start of an item, with the comments and attributes that belong to it.
ITEM = re.compile(
    rf"""(?P<lead>(?:^[ \t]*(?:{COMMENT}{PAINT}*[ \t]*\n?[ \t]*)*)?
        (?:{ATTRIBUTE}[\s{COMMENT}{PAINT}]*)*)
    \b(?:pub(?:\s*\([^)]*\))?\s+)?(?:(?:const|async|unsafe)\s+(?=fn|impl))?
    (?P<keyword>mod|use|fn|impl|struct|enum|trait|type|const|static|macro_rules|extern)\b
    (?:(?<=mod)\s+(?:r\#)?(?P<module>\w+)\s*(?P<opener>[;{{]))?""",
    re.VERBOSE | re.MULTILINE,
)


def mask(source: str) -> str:
    pieces, done = [], 0
    while match := NOT_CODE.search(source, done):
        start, end = match.span()
        if match[0] == "/*":
            end = _end_of_comment(source, start)
        if source.startswith(("//!", "/*!"), start):
            first = INNER_DOC
        elif source.startswith("/", start):
            first = COMMENT
        else:
            first = '"'
        pieces += [source[done:start], first.ljust(end - start, PAINT)]
        done = end
    return "".join(pieces) + source[done:]


def replace(source: str, pattern: str, replacement: str) -> str:
    """`re.sub` that leaves comments and literals alone."""
    for match in reversed(list(re.finditer(pattern, mask(source)))):
        source = source[: match.start()] + match.expand(replacement) + source[match.end() :]
    return source


def _end_of_comment(source: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)
