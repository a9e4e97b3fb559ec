"""Turns a statement into LaTeX. It may have headings, paragraphs, lists and code."""

import re
from collections.abc import Collection

BLOCK = re.compile(r"^```.*\n(?P<code>[\s\S]*?)^```$|^#+ .*|(?:^(?!```|#+ ).+\n?)+", re.MULTILINE)
ITEM = re.compile(r"^(?:[-*]|\d+\.) +", re.MULTILINE)
SYMBOLS = {it: f"\\{it}" for it in "#$%&_{}"}
SYMBOLS |= {"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"}
SYMBOLS |= {"<": "$<$", ">": "$>$", "≤": r"$\le$", "≥": r"$\ge$", "×": r"$\times$"}


def title(markdown: str) -> str:
    return next(iter(re.findall(r"^# +(.*\S)", markdown, re.MULTILINE)), "")


def latex(markdown: str, samples: Collection[str]) -> str:
    """Kattis's tools print the samples themselves, so those go, and their headings with them."""
    blocks: list[str] = []
    for block in BLOCK.finditer(markdown):
        text = block[0].strip()
        if block["code"] in samples:
            while blocks and "section*{" in blocks[-1]:
                blocks.pop()
        elif block["code"] is not None:
            blocks.append(f"\\begin{{verbatim}}\n{block['code']}\\end{{verbatim}}")
        elif heading := re.match(r"(#+) (.*)", text):
            command = {"#": "problemname", "##": "section*"}.get(heading[1], "subsection*")
            blocks.append(f"\\{command}{{{_inline(heading[2])}}}")
        elif ITEM.match(text):
            kind = "enumerate" if text[0].isdigit() else "itemize"
            items = "".join(f"\\item{{}} {_inline(it.strip())}\n" for it in ITEM.split(text)[1:])
            blocks.append(f"\\begin{{{kind}}}\n{items}\\end{{{kind}}}")
        else:
            blocks.append(_inline(text))
    return "\n\n".join(blocks) + "\n"


def _inline(text: str) -> str:
    return re.sub(r"`([^`]*)`", r"\\texttt{\1}", text.translate(str.maketrans(SYMBOLS)))
