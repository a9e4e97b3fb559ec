"""Makes source shorter by changing the white space and the comments between its tokens."""

import re
from collections.abc import Iterator

from support.bundle.reading.tokens import CLOSER_OF, Source, Token

NEEDS_NO_SPACE = (",", "{", "}")
ARROWS = ("=", "=>", "->")
# Next to an arrow, one of these characters would make another operator, as in `> =`.
BEFORE_AN_ARROW, AFTER_AN_ARROW = tuple("-+*/%^&|!<>=."), ("=", ">")


def _with_spaces(text: str) -> Iterator[tuple[str, Token, list[str]]]:
    """Each token or comment, with the white space before it and with what it stands in.

    That is `mod` for a module's braces, `!` for a macro's arguments, and else nothing. The white
    space at the text's end comes with an empty token.
    """
    source, done, before = Source(text), 0, ("", "")
    around: list[str] = []
    for token in [*source.in_a_row, Token(source, "", len(text), len(text))]:
        yield text[done : token.start], token, around
        done = token.end
        if token.text in CLOSER_OF:
            around.append("mod" if before[0] == "mod" else "!" if before[1] == "!" else "")
        elif token.text in CLOSER_OF.values():
            around.pop()
        before = before if token.is_comment else (before[1], token.text)


def without_extra_lines(text: str) -> str:
    """Without the empty lines that pile up where code was left out."""
    return "".join(
        re.sub(r"\n\s*\n", "\n" if token.text == "}" else "\n\n", space) + token.text
        for space, token, _ in _with_spaces(text)
    )


def with_tabs(text: str) -> str:
    return "".join(space.replace("    ", "\t") + each.text for space, each, _ in _with_spaces(text))


def with_flat_modules(text: str) -> str:
    """The code of each module is indented as it is in a file of its own."""
    return "".join(
        re.sub(rf"\n {{0,{4 * around.count('mod')}}}", "\n", space) + token.text
        for space, token, around in _with_spaces(text)
    )


def compact(text: str) -> str:
    """Without comments and blank lines, indented with tabs and by two levels less."""
    pieces, gap = [], ""
    for space, token, around in _with_spaces(text):
        # A macro can read a doc comment among its arguments.
        is_read = "!" in around and (token.is_outer_doc or token.is_inner_doc)
        if token.is_comment and not is_read:
            gap += space + " "
        else:
            pieces += [re.sub(r"\s*\n {0,8}", "\n", gap + space).replace("    ", "\t"), token.text]
            gap = ""
    return "".join(pieces)


def dense(text: str) -> str:
    """Like `compact`, but with no indentation, and no spaces around the usual punctuation."""
    pairs = list(_with_spaces(compact(text)))
    spaces = [re.sub(r"\n\t+", "\n", space) for space, _, _ in pairs]
    texts = [token.text for _, token, _ in pairs]
    # `stringify!` turns code into text, and that text has the spaces of the source.
    for at in range(len(texts) - 1) if "stringify" not in texts else ():
        if texts[at] in NEEDS_NO_SPACE:
            spaces[at] = spaces[at].removesuffix(" ")
            spaces[at + 1] = spaces[at + 1].removeprefix(" ")
        elif texts[at] in ARROWS and spaces[at] == spaces[at + 1] == " ":
            joins_before = texts[at - 1].endswith(BEFORE_AN_ARROW)
            if not (joins_before or texts[at + 1].startswith(AFTER_AN_ARROW)):
                spaces[at] = spaces[at + 1] = ""
    return "".join(space + token for space, token in zip(spaces, texts, strict=True))
