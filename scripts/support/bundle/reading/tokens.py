"""Turns source into a tree of tokens. No other step looks at the characters of code."""

import bisect
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from support.errors import ScriptError
from support.files import shown
from support.run.languages.rust_text import comments_and_literals

# The tokens between the comments and the literals.
TOKEN = re.compile(
    r"""
      (?P<word> (?:r\#)? [^\W\d]\w* )
    | \d\w* (?: \.\d\w* | \.(?![.\w]) )? (?: (?<=[eE])[+-]\d\w* )?     # a number
    | '(?:r\#)?\w+                                                     # a lifetime
    | <<= | >>= | \.\.[.=]? | :: | [-=]> | [-+*/%^&|!<>=]= | && | \|\| | << | >>
    | \S
    """,
    re.VERBOSE,
)
# The `b` of `b"bytes"` and the `c` of `c"text"` belong to the literal.
PREFIX = re.compile(r"\b[bc][\"']")
OUTER_DOC = re.compile(r"///(?!/)|/\*\*(?![*/])")
SPACE = re.compile(r"\s*")
CLOSER_OF = {"(": ")", "{": "}", "[": "]"}
# Where something starts in its source, and where it ends.
Span = tuple[int, int]


@dataclass(eq=False, slots=True)
class Token:
    """A word, a literal, a mark such as `::`, or a pair of brackets with all that is inside."""

    source: "Source"
    # For a pair of brackets, it is the opening one.
    text: str
    start: int
    end: int
    is_word: bool = False
    inside: Sequence["Token"] = ()

    @property
    def name(self) -> str:
        return self.text.removeprefix("r#")

    @property
    def is_string(self) -> bool:
        return self.text.startswith(('"', 'r"', 'r#"', "r##"))

    @property
    def is_comment(self) -> bool:
        return self.text.startswith(("//", "/*"))

    @property
    def is_inner_doc(self) -> bool:
        return self.text.startswith(("//!", "/*!"))

    @property
    def is_outer_doc(self) -> bool:
        return bool(OUTER_DOC.match(self.text))

    @property
    def string(self) -> str:
        """The text of a string with a path or a name. The only escape that it reads is `\\\\`."""
        text = self.text.split('"')[1]
        return text if self.text.startswith("r") else text.replace("\\\\", "\\")

    @property
    def end_with_space(self) -> int:
        """The place after it and the white space that follows it."""
        space = SPACE.match(self.source.text, self.end)
        return space.end() if space else self.end

    @property
    def where(self) -> str:
        """Its file and its line, for a message."""
        return f"{shown(self.source.file)}:{self.source.line_at(self.start)}"


Tokens = Sequence[Token]


class Source:
    """The text of one file."""

    def __init__(self, text: str, file: Path = Path("the joined file")) -> None:
        self.text = text
        self.file = file

    @cached_property
    def in_a_row(self) -> list[Token]:
        """All its tokens and comments, with the closing brackets too."""
        row, done = [], 0
        for start, end in comments_and_literals(self.text):
            if start > done and PREFIX.match(self.text, start - 1):
                start -= 1
            row += [*self._tokens_in(done, start), Token(self, self.text[start:end], start, end)]
            done = end
        return [*row, *self._tokens_in(done, len(self.text))]

    def _tokens_in(self, start: int, end: int) -> list[Token]:
        found = TOKEN.finditer(self.text, start, end)
        return [Token(self, each[0], *each.span(), each.lastgroup == "word") for each in found]

    @cached_property
    def comments(self) -> list[Token]:
        return [token for token in self.in_a_row if token.is_comment]

    @cached_property
    def tree(self) -> Tokens:
        """Its tokens outside all brackets. It has no comments."""
        mismatch = f"the brackets in {shown(self.file)} do not match; `cargo check` shows where"
        levels: list[list[Token]] = [[]]
        for token in self.in_a_row:
            if token.text in CLOSER_OF:
                levels[-1].append(Token(self, token.text, token.start, token.end))
                levels.append([])
            elif len(levels) > 1 and token.text == CLOSER_OF[levels[-2][-1].text]:
                brackets = levels[-2][-1]
                brackets.inside, brackets.end = levels.pop(), token.end
            elif token.text in CLOSER_OF.values():
                raise ScriptError(mismatch)
            elif not token.is_comment:
                levels[-1].append(token)
        if len(levels) > 1:
            raise ScriptError(mismatch)
        return levels[0]

    def line_at(self, place: int) -> int:
        return self.text.count("\n", 0, place) + 1

    def span_of(self, tokens: Tokens, only_docs: bool = False) -> Span:
        """The text of an item, with its indentation, its comments and its line end.

        Those are its `///` comments, and any others on the lines directly above it.
        """
        first = start = tokens[0].start
        is_attached = not only_docs
        count = bisect.bisect(self.comments, start, key=lambda comment: comment.start)
        for comment in map(self.comments.__getitem__, reversed(range(count))):
            if comment.is_inner_doc or comment.end_with_space != start:
                break
            is_attached &= self.text.count("\n", comment.end, start) <= 1
            start = comment.start
            is_attached &= self._line_start(start) is not None
            if is_attached or comment.is_outer_doc:
                first = start
        line_start, end = self._line_start(first), tokens[-1].end
        return first if line_start is None else line_start, end + self.text.startswith("\n", end)

    def _line_start(self, place: int) -> int | None:
        """The start of the line, if there is only indentation before `place`."""
        while place > 0 and self.text[place - 1] in " \t":
            place -= 1
        return place if place == 0 or self.text[place - 1] == "\n" else None


def text_at(tokens: Tokens, index: int) -> str:
    """It is empty before the first token and after the last."""
    return tokens[index].text if 0 <= index < len(tokens) else ""


def text_of(tokens: Tokens) -> str:
    """The source from the first token to the last."""
    return tokens[0].source.text[tokens[0].start : tokens[-1].end] if tokens else ""


def split_at_commas(tokens: Tokens) -> list[list[Token]]:
    parts: list[list[Token]] = [[]]
    for token in tokens:
        if token.text == ",":
            parts.append([])
        else:
            parts[-1].append(token)
    return [part for part in parts if part]


def texts_in(tokens: Tokens) -> list[str]:
    """The text of each token, and of those in its brackets at any depth."""
    return [text for token in tokens for text in [token.text, *texts_in(token.inside)]]


def words_in(text: str) -> frozenset[str]:
    return frozenset(text.split())
