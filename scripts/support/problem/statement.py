"""A problem's statement, as a list of blocks. It may have headings, paragraphs, lists and code."""

import re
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


def _paragraph_and_list(text: str) -> list[Block]:
    """Either may be missing."""
    bullet = FIRST_BULLET.search(text)
    if not bullet:
        return [Paragraph(text)]
    paragraph, lines = text[: bullet.start()].strip(), text[bullet.start() :]
    items = Items(lines[0].isdigit(), [item.strip() for item in BULLET.split(lines)[1:]])
    return [Paragraph(paragraph), items] if paragraph else [items]
