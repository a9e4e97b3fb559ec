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
class Code:
    text: str


Block = Heading | Paragraph | Items | Code


def title(markdown: str) -> str:
    heading = re.search(r"^# +(.*\S)", markdown, re.MULTILINE)
    return heading[1] if heading else ""


def blocks_of(markdown: str) -> list[Block]:
    blocks: list[Block] = []
    for block in BLOCK.finditer(markdown):
        text = block[0].strip()
        if block["code"] is not None:
            blocks.append(Code(block["code"]))
        elif block["level"]:
            blocks.append(Heading(len(block["level"]), block["heading"].rstrip()))
        elif BULLET.match(text):
            items = [item.strip() for item in BULLET.split(text)[1:]]
            blocks.append(Items(text[0].isdigit(), items))
        else:
            blocks.append(Paragraph(text))
    return blocks
