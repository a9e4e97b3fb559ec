"""Reads the grading worksheet that a teacher downloads from Moodle."""

import csv
import io
import re
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timezone
from decimal import ROUND_HALF_UP, Decimal
from pathlib import Path

from support.errors import ScriptError
from support.files import check_utf8, is_utf16, read_text

# What each column is called in English, and in the Spanish of Spain and of Mexico.
TITLES = {
    "identifier": ("Identifier", "Identificador"),
    "name": ("Full name", "Nombre completo"),
    "group": ("Group", "Grupo"),
    "grade": ("Grade", "Calificación"),
    "maximum": ("Maximum Grade", "Calificación máxima"),
    "scale": ("Scale", "Escala"),
    "changeable": (
        "Grade can be changed",
        "La calificación puede ser cambiada",
        "La calificación puede cambiarse",
    ),
    "modified": ("Last modified (grade)", "Última modificación (calificación)"),
}
NEEDED = ("identifier", "grade", "maximum", "modified")
# A spreadsheet may have saved it again with any of these.
SEPARATORS = ",;\t"


@dataclass(frozen=True)
class Participant:
    # The identifier is such as `Participant 2`, and its number is then `2`.
    identifier: str
    number: str
    # The name is empty in blind marking. The group is empty if the assignment has no groups.
    name: str
    group: str
    # The grade as its cell has it, such as `72,50`. It is empty if there is none.
    grade: str
    # Whether the grade is locked, or overridden in the gradebook. An upload skips such a row, even
    # if it shows no grade.
    is_locked: bool

    @property
    def keeps_grade(self) -> bool:
        return bool(self.grade) or self.is_locked

    @property
    def label(self) -> str:
        return f"{self.name} ({self.identifier})".strip()

    def shows(self, mark: str) -> bool:
        """Whether the grade is that mark, to as many decimals as the cell has."""
        if not re.fullmatch(r"\d{1,9}([.,]\d{1,9})?", self.grade):
            return False
        grade = Decimal(self.grade.replace(",", "."))
        return Decimal(mark).quantize(grade, ROUND_HALF_UP) == grade


@dataclass(frozen=True)
class Worksheet:
    path: Path
    # Each column's title in this file. Moodle accepts an upload only with these same titles.
    titles: dict[str, str]
    maximum: float
    participants: list[Participant]
    # When the file was last changed. That is the time of the download, unless the file is a copy.
    saved_at: datetime


def read(path: Path) -> Worksheet:
    if is_utf16(path):
        raise ScriptError(f"{path} is saved as UTF-16; download it again, or save it as CSV UTF-8")
    check_utf8(path, advice="download it again, or save it as CSV UTF-8")
    header, *rows = _table(path)
    places = _places(header)
    if "scale" in places:
        raise ScriptError(f"{path}: this assignment is graded by a scale, and we give only points")
    for column in NEEDED:
        if column not in places:
            raise ScriptError(f"{path} has no column called {' or '.join(TITLES[column])}")
    if not rows:
        raise ScriptError(f"{path} lists no student")

    participants, maximums = [], set()
    for row in rows:
        cells = {column: row[place].strip() for column, place in places.items() if place < len(row)}
        participants.append(_participant(cells, path))
        maximums.add(_maximum(cells.get("maximum", ""), path))
    if len(maximums) > 1:
        raise ScriptError(f"{path} has more than one maximum grade")
    if len({participant.number for participant in participants}) < len(participants):
        raise ScriptError(f"{path} has two rows with the same identifier")
    titles = {column: header[place].strip() for column, place in places.items()}
    saved_at = datetime.fromtimestamp(min(path.stat().st_mtime, time.time()), timezone.utc)
    return Worksheet(path, titles, maximums.pop(), participants, saved_at)


def _table(path: Path) -> list[list[str]]:
    """The header, and the rows below it that are not empty."""
    text = read_text(path)
    csv.field_size_limit(max(len(text), csv.field_size_limit()))  # A cell may hold a whole essay.
    for separator in SEPARATORS:
        rows = [
            row
            for row in csv.reader(io.StringIO(text), delimiter=separator)
            if "".join(row).strip()
        ]
        for number, row in enumerate(rows):
            if "identifier" in _places(row):
                return rows[number:]
    raise ScriptError(
        f"{path} has no column called Identifier or Identificador: it is in another language than "
        "English or Spanish, or it is not Moodle's grading worksheet"
    )


def _places(header: Sequence[str]) -> dict[str, int]:
    places = {}
    for place, title in enumerate(header):
        for column, titles in TITLES.items():
            if title.strip().casefold() in [known.casefold() for known in titles]:
                places[column] = place
    return places


def _participant(cells: dict[str, str], path: Path) -> Participant:
    identifier = cells.get("identifier", "")
    number = re.fullmatch(r"\D+(\d+)", identifier)
    if not number:
        raise ScriptError(
            f"{path}: expected an identifier such as Participant 2, found {identifier!r}"
        )
    name, group = cells.get("name", ""), cells.get("group", "")
    is_locked = cells.get("changeable", "").casefold() == "no"
    return Participant(identifier, number[1], name, group, cells.get("grade", ""), is_locked)


def _maximum(cell: str, path: Path) -> float:
    # Moodle writes no thousands separator, so `10.000` is 10 with three decimals.
    is_a_number = re.fullmatch(r"\d+([.,]\d+)?", cell)
    maximum = float(cell.replace(",", ".")) if is_a_number else 0
    if maximum <= 0:
        raise ScriptError(f"{path}: expected a maximum grade such as 100.00, found {cell!r}")
    return maximum
