"""Finds the rows of the worksheet that belong to each hand-in of the zip."""

import html
import re
import unicodedata
from collections.abc import Sequence

from support.classroom.moodle.worksheet import Participant, Worksheet
from support.classroom.students import Student
from support.errors import ScriptError

DROPPED_FROM_NAMES = re.compile(r"""[\x00-\x1f\x7f&<>"`|':\\/]""")
# What a zip calls every student in blind marking.
ANONYMOUS = ("participant", "participante")


def members_of(
    student: Student, everyone: Sequence[Student], sheet: Worksheet
) -> list[Participant]:
    """The rows for this hand-in: of one person, or of a group. It is empty if we are not sure."""
    if student.moodle_name is None:
        return []
    if "group" not in sheet.titles:
        return [row for row in sheet.participants if row.number == student.moodle_number]
    # Only its name links a group to its rows, and two names may look alike in a zip.
    name = _as_in_a_zip(student.moodle_name)
    members = [row for row in sheet.participants if name in _names_of_group(row.group)]
    namesakes = [other for other in everyone if _as_in_a_zip(other.moodle_name or "") == name]
    is_one_group = len({row.group for row in members}) == 1 and len(namesakes) == 1
    return members if is_one_group else []


def check_same_assignment(everyone: Sequence[Student], sheet: Worksheet) -> None:
    if all(student.moodle_name is None for student in everyone):
        raise ScriptError("--worksheet needs Moodle's own download of the submissions")
    for student in everyone:
        for row in members_of(student, everyone, sheet):
            # A group's number may be some student's too, so the name must agree as well.
            name = _as_in_a_zip(student.moodle_name or "")
            if "group" in sheet.titles or name in (_as_in_a_zip(row.name), *ANONYMOUS):
                return
    raise ScriptError(
        f"{sheet.path} is of another assignment: it lists no one who is in the hand-in"
    )


def _names_of_group(group: str) -> set[str]:
    """Moodle escapes it as HTML first, so `Ñu & Co` is `Ñu amp; Co`. Quotes may be escaped too."""
    escaped = html.escape(group, quote=False)
    with_quotes = escaped.replace('"', "&quot;").replace("'", "&#039;")
    return {_as_in_a_zip(escaped), _as_in_a_zip(with_quotes)}


def _as_in_a_zip(name: str) -> str:
    kept = DROPPED_FROM_NAMES.sub("", name).replace("_", " ")
    return unicodedata.normalize("NFC", " ".join(kept.split()).casefold())
