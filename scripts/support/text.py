import textwrap
from collections.abc import Sequence


def printable(text: str) -> str:
    """`text` on one line, with all that could drive a terminal escaped."""
    return "".join(it if it.isprintable() else ascii(it)[1:-1] for it in text)


def excerpt(output: bytes, most_lines: int = 20) -> str:
    """The first lines of what a program printed."""
    lines = output[: 1 << 16].decode(errors="backslashreplace").splitlines()
    shown = [printable(line.expandtabs()[:400]) for line in lines[:most_lines]]
    return "\n".join(shown + ["..."] * (len(lines) > most_lines or len(output) > 1 << 16))


def table(rows: Sequence[Sequence[str]]) -> str:
    """Lines of aligned columns."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def sections(texts: dict[str, str]) -> str:
    """Each text that is not empty, indented below its title."""
    return "\n".join(
        f"\n{it}:\n{textwrap.indent(text, ' ' * 4)}" for it, text in texts.items() if text
    )
