"""Writes a table that a spreadsheet opens as text."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from support.errors import ScriptError
from support.text import printable


def check_path(path: Path) -> None:
    """Refuses a path that we cannot write, before the long work starts."""
    must_be_writable = path if path.exists() else path.parent
    if path.is_dir() or not os.access(must_be_writable, os.W_OK):
        raise ScriptError(f"cannot write {path}")


def as_csv(rows: Iterable[Sequence[str]], separator: str = ",") -> bytes:
    text = io.StringIO()
    # Quotes keep a cell whole in a spreadsheet that splits at both commas and semicolons.
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_ALL)
    for row in rows:
        writer.writerow(_as_text(cell) for cell in row)
    # Without the byte order mark, Excel garbles a letter such as ñ.
    return text.getvalue().encode("utf-8-sig")


def _as_text(cell: str) -> str:
    """Keeps a spreadsheet from taking `cell` for a formula."""
    text = printable(cell)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
