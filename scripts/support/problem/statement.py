"""A problem's statement, as a list of blocks. It may have headings, paragraphs, lists and code."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

BLOCK = re.compile(
    r"""
      ^```.*\n (?P<code>[\s\S]*?) ^```$
    | ^(?P<level>\#+) [ ] (?P<heading>.*)
    | (?: ^(?!```|\#+[ ]) .+ \n? )+       # any other lines, as far as an empty one
    """,
    re.VERBOSE | re.MULTILINE,
)
# A list may follow a paragraph directly. But "1998." at the start of a line is the paragraph's.
FIRST_BULLET = re.compile(r"\A\d+\. |^(?:[-*]|1\.) ", re.MULTILINE)
BULLET = re.compile(r"^(?:[-*]|\d+\.) +", re.MULTILINE)
# The other usual kinds of Markdown. A handout would show them as they are written.
NOT_SUPPORTED = {
    "bold or italic text": r"(?<![\w*])(\*{1,3}|_{1,3})[^\s*_](.*[^\s*_])?\1(?![\w*])",
    "a table": r"^\s*\|.*\|\s*$|^(?=.*\|)(?=.*---)[\s|:-]+$",
    "a link or an image": r"(?<![\w\]])\[[^\]]*\]\([^)]*\)",
    "a quotation": r"^> ",
    "a formula": r"\$[^\s$\d][^$]*\$",
}


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class Items:
    is_numbered: bool
    texts: list[str]


@dataclass(frozen=True)
class CodeBlock:
    text: str


Block = Heading | Paragraph | Items | CodeBlock


def title(markdown: str) -> str:
    heading = re.search(r"^# +(.*\S)", markdown, re.MULTILINE)
    return heading[1] if heading else ""


def blocks_of(markdown: str) -> list[Block]:
    blocks: list[Block] = []
    for block in BLOCK.finditer(markdown):
        if block["code"] is not None:
            blocks.append(CodeBlock(block["code"]))
        elif block["level"]:
            blocks.append(Heading(len(block["level"]), block["heading"].rstrip()))
        else:
            blocks += _paragraph_and_list(block[0].strip())
    return blocks


def unsupported_lines(markdown: str) -> Iterator[tuple[int, str]]:
    """Each line's number, and what it has. Of a table, it gives only the first line."""
    is_code, before = False, ""
    for number, line in enumerate(markdown.split("\n"), 1):
        is_code ^= line.startswith("```")
        text = "" if is_code else re.sub(r"`[^`]*`", "code", line)
        found = next((kind for kind, sign in NOT_SUPPORTED.items() if re.search(sign, text)), "")
        if found and not (found == before == "a table"):
            yield number, found
        before = found


def _paragraph_and_list(text: str) -> list[Block]:
    """Either may be missing."""
    bullet = FIRST_BULLET.search(text)
    if not bullet:
        return [Paragraph(text)]
    paragraph, lines = text[: bullet.start()].strip(), text[bullet.start() :]
    items = Items(lines[0].isdigit(), [item.strip() for item in BULLET.split(lines)[1:]])
    return [Paragraph(paragraph), items] if paragraph else [items]
