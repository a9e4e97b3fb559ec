"""Finds the students in a hand-in, and the files of each."""

import re
import zipfile
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from support.classroom import archives, output_folder, platforms
from support.classroom.archives import Entry
from support.classroom.platforms import MOODLE, Owner
from support.errors import ScriptError
from support.run.languages.table import language_of
from support.terminal import tell

# What some system refuses in a file's name, and a first character that would hide it or make it
# a flag.
UNSAFE = re.compile(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|]|^[.-]')


@dataclass
class Student:
    name: str
    # These two are as in `platforms.Owner`.
    key: str
    is_loose: bool
    # The name just as Moodle wrote it, if it did.
    moodle_name: str | None
    is_from_canvas: bool = False
    files: list[Entry] = field(default_factory=list)

    @property
    def moodle_number(self) -> str | None:
        """The default group has none."""
        return self.key if self.moodle_name is not None and self.key.isdecimal() else None

    @property
    def file_name(self) -> str:
        """The name, in a form that every system takes for a file's."""
        safe = UNSAFE.sub("_", self.name).encode()
        if len(safe) > 200:
            safe = safe[:100] + safe[-100:]
        return safe.decode(errors="ignore")


def find(hand_in: Path, out: Path) -> list[Student]:
    """`out` is the folder for the marks."""
    entries = _unwrapped(output_folder.without_our_files(_entries(hand_in), out))
    entries = [replace(entry, parts=entry.parts or ("(no name)",)) for entry in entries]
    owners = platforms.owners_of(
        {entry.parts[0]: entry.is_folder or len(entry.parts) > 1 for entry in entries}
    )
    _say_if_canvas_joins_files(owners.values())
    found: dict[tuple[str, str], Student] = {}
    for entry in entries:
        top, *inside = entry.parts
        owner = owners[top]
        own_parts = [owner.file, *inside] if owner.file else inside
        moodle_name = owner.name if owner.is_from_moodle else None
        new_student = Student(
            owner.name or owner.key, owner.key, owner.is_loose, moodle_name, owner.is_from_canvas
        )
        student = found.setdefault((owner.name, owner.key), new_student)
        student.files.append(replace(entry, parts=tuple(own_parts or [owner.key])))
    if not found:
        raise ScriptError(f"{hand_in} holds no student")
    everyone = sorted(found.values(), key=lambda student: (student.name.casefold(), student.key))
    _tell_namesakes_apart(everyone)
    return everyone


def _say_if_canvas_joins_files(owners: Iterable[Owner]) -> None:
    """Other names may look like Canvas's by chance, and two students would then share a row."""
    files = Counter((owner.name, owner.key) for owner in owners if owner.is_from_canvas)
    if joined := sorted(name for (name, _), number in files.items() if number > 1):
        tell(f"by Canvas's names, several files are one student's, for: {', '.join(joined)}")


def _entries(hand_in: Path) -> list[Entry]:
    if hand_in.is_file() and language_of(hand_in):
        return [Entry((hand_in.name,), hand_in, size=hand_in.stat().st_size)]
    try:
        return archives.entries(hand_in)
    except (FileNotFoundError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        if hand_in.is_file() and hand_in.suffix.lower() == ".zip":
            raise ScriptError(f"cannot open {hand_in}: it is damaged; download it again") from error
        raise ScriptError(f"{hand_in}: expected a folder, a zip or a source file") from error


def _tell_namesakes_apart(everyone: list[Student]) -> None:
    for student in _namesakes(everyone):
        student.name += f" ({student.key})"
    # Even their keys may differ only in what a file's name cannot show.
    for student in _namesakes(everyone):
        student.name += f" ({everyone.index(student) + 1})"


def _namesakes(everyone: list[Student]) -> list[Student]:
    """Letter case does not tell files apart on Windows or a Mac."""
    counts = Counter(student.file_name.casefold() for student in everyone)
    return [student for student in everyone if counts[student.file_name.casefold()] > 1]


def _unwrapped(entries: list[Entry]) -> list[Entry]:
    """The entries, without a single folder that holds the whole class.

    A single folder inside that one is removed too, if it has Moodle's names in it. Otherwise it is
    the folder of the only student.
    """
    has_moodle_names = any(MOODLE.match(part) for entry in entries for part in entry.parts)
    while (wrapper := _lone_folder(entries)) and not MOODLE.match(wrapper):
        moved = [_out_of(wrapper, entry) for entry in entries]
        entries = [entry for entry in moved if entry.parts or entry.leads_outside]
        if not has_moodle_names:
            break
    return entries


def _lone_folder(entries: list[Entry]) -> str | None:
    inside = [entry for entry in entries if not entry.leads_outside]
    tops = {entry.parts[0] for entry in inside}
    has_loose_file = any(len(entry.parts) == 1 and not entry.is_folder for entry in inside)
    return tops.pop() if len(tops) == 1 and not has_loose_file else None


def _out_of(folder: str, entry: Entry) -> Entry:
    return replace(entry, parts=entry.parts[1:]) if entry.parts[:1] == (folder,) else entry
