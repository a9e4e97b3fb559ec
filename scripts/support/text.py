"""Lays text out for a person, and makes other people's text safe to show."""

import re
import textwrap
from collections.abc import Mapping, Sequence

# How much of a program's output an excerpt looks at, and how much of one line it shows.
EXCERPT_BYTES = 1 << 16
EXCERPT_WIDTH = 400
MOST_NAMED = 5
# How many lines are shown from the two ends of a long stderr.
FIRST_LINES, LAST_LINES = 15, 10
RUSTS_PANIC = re.compile(rb"thread .* panicked at ")


def printable(text: str) -> str:
    """`text` on one line, with its control characters escaped."""
    return "".join(_escaped(character) for character in text)


def _escaped(character: str) -> str:
    if character.isprintable():
        return character
    return character.encode("unicode_escape").decode()


def from_output(output: bytes) -> str:
    """What a program printed. A byte that is not UTF-8 is shown by its number."""
    return output.decode(errors="backslashreplace")


def excerpt(output: bytes, most_lines: int = 20) -> str:
    """The first lines of what a program printed."""
    lines = from_output(output[:EXCERPT_BYTES]).splitlines()
    shown = [printable(line.expandtabs()[:EXCERPT_WIDTH]) for line in lines[:most_lines]]
    if len(lines) > most_lines or len(output) > EXCERPT_BYTES:
        shown.append("...")
    return "\n".join(shown)


def start_and_end(stderr: bytes) -> str:
    """The first and the last lines of a program's messages. A crash is reported at their end."""
    lines = stderr.splitlines()
    if len(lines) <= FIRST_LINES + LAST_LINES:
        return excerpt_of_lines(lines, len(lines))
    start_of_the_end = len(lines) - LAST_LINES
    # A backtrace may follow Rust's panic, and be longer than all that we show.
    for number in range(FIRST_LINES, start_of_the_end):
        if RUSTS_PANIC.match(lines[number]):
            start_of_the_end = number
    end = lines[start_of_the_end:]
    more = [b"..."] if len(end) > LAST_LINES else []
    chosen = [*lines[:FIRST_LINES], b"...", *end[:LAST_LINES], *more]
    return excerpt_of_lines(chosen, len(chosen))


def excerpt_of_lines(lines: Sequence[bytes], most_lines: int) -> str:
    """Like `excerpt`, but a very long line does not hide the lines after it."""
    # A character has at most four bytes, so each cut line still fills the width.
    return excerpt(b"\n".join(line[: 4 * EXCERPT_WIDTH] for line in lines), most_lines)


def first_lines(text: str, most: int) -> str:
    lines = text.splitlines()
    return text if len(lines) <= most else "\n".join([*lines[:most], "..."])


def table(rows: Sequence[Sequence[str]]) -> str:
    """Lines of aligned columns."""
    safe_rows = [[printable(cell) for cell in row] for row in rows]
    columns = zip(*safe_rows, strict=True)
    widths = [max(len(cell) for cell in column) for column in columns]
    lines = []
    for row in safe_rows:
        cells = [cell.ljust(width) for cell, width in zip(row, widths, strict=True)]
        lines.append("  ".join(cells).rstrip())
    return "\n".join(lines)


def count(number: int, noun: str) -> str:
    return f"1 {noun}" if number == 1 else f"{number:,} {noun}s"


def a_few(names: Sequence[str]) -> str:
    shown = names if len(names) <= MOST_NAMED else [*names[:MOST_NAMED], "..."]
    return ", ".join(shown)


def listed(names: Sequence[str]) -> str:
    """As in `a, b and c`."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def indented(text: str) -> str:
    return textwrap.indent(text, "    ")


def sections(texts: Mapping[str, str]) -> str:
    """Each text that is not empty, indented below its title."""
    return "\n".join(f"\n{title}:\n{indented(text)}" for title, text in texts.items() if text)


def about_a_run(given: bytes, message: bytes) -> str:
    """The details of a helper's failure: its input, and what it said."""
    return sections({"Input": excerpt(given), "Its message": start_and_end(message.strip())})
