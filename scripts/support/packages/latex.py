"""Turns a statement into the LaTeX that Kattis's tools take."""

import re
from collections.abc import Collection

from support.problem.statement import Block, CodeBlock, Heading, Items, blocks_of

SYMBOLS = {
    **{symbol: f"\\{symbol}" for symbol in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "≤": r"$\le$",
    "≥": r"$\ge$",
    "×": r"$\times$",
}
HEADINGS = {1: "problemname", 2: "section*"}


def latex(markdown: str, samples: Collection[str]) -> str:
    blocks = _without_samples(blocks_of(markdown), samples)
    return "\n\n".join(_block(block) for block in blocks) + "\n"


def _without_samples(blocks: list[Block], samples: Collection[str]) -> list[Block]:
    """Kattis's tools print the samples themselves, so we drop a section that has nothing else."""
    unseen = [CodeBlock(text) for text in samples]
    kept: list[Block] = []
    for section in _sections(blocks):
        heading, *body = section
        is_only_samples = body and all(block in unseen for block in body)
        if not (is_only_samples and _level(heading) > 1):
            kept += section
            continue
        for block in body:
            if block in unseen:
                unseen.remove(block)
        # We also drop a heading above it, such as "Example", which now has nothing below it.
        while kept and 1 < _level(kept[-1]) < _level(heading):
            kept.pop()
    return kept


def _sections(blocks: list[Block]) -> list[list[Block]]:
    """Each is a heading, and the blocks as far as the next one."""
    sections: list[list[Block]] = []
    for block in blocks:
        if isinstance(block, Heading) or not sections:
            sections.append([])
        sections[-1].append(block)
    return sections


def _level(block: Block) -> int:
    return block.level if isinstance(block, Heading) else 0


def _block(block: Block) -> str:
    if isinstance(block, CodeBlock):
        return _environment("verbatim", block.text)
    if isinstance(block, Heading):
        command = HEADINGS.get(block.level, "subsection*")
        return f"\\{command}{{{_inline(block.text)}}}"
    if isinstance(block, Items):
        items = "".join(f"\\item{{}} {_inline(text)}\n" for text in block.texts)
        return _environment("enumerate" if block.is_numbered else "itemize", items)
    return _inline(block.text)


def _environment(name: str, body: str) -> str:
    return f"\\begin{{{name}}}\n{body}\\end{{{name}}}"


def _inline(text: str) -> str:
    escaped = text.translate(str.maketrans(SYMBOLS))
    return re.sub(r"`([^`]*)`", r"\\texttt{\1}", escaped)
