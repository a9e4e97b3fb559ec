"""Turns a statement into the LaTeX that Kattis's tools take."""

import re
from collections.abc import Collection

from support.problem.statement import Block, Code, Heading, Items, blocks_of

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
    """Kattis's tools print the samples themselves, so those go, and their headings with them."""
    kept: list[Block] = []
    for block in blocks:
        if isinstance(block, Code) and block.text in samples:
            while kept and _is_section(kept[-1]):
                kept.pop()
        else:
            kept.append(block)
    return kept


def _is_section(block: Block) -> bool:
    return isinstance(block, Heading) and block.level > 1


def _block(block: Block) -> str:
    if isinstance(block, Code):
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
