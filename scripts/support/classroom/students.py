"""Tells whose each file of a class is."""

import re
import zipfile
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from support.classroom import archives
from support.classroom.archives import Entry
from support.errors import ScriptError

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>\d+)_assignsubmission_[a-z]+_?(?P<rest>.*)", re.DOTALL)


@dataclass
class Student:
    name: str
    # What tells namesakes apart: Moodle's number, or else the whole name of the file or folder.
    key: str
    files: list[Entry] = field(default_factory=list)

    @property
    def file_name(self) -> str:
        """The name, in a form that every system takes for a file's."""
        safe = re.sub(r'[\x00-\x1f\x7f-\x9f/\\:*?"<>|]|^[.-]', "_", self.name).encode()
        return (safe if len(safe) <= 200 else safe[:100] + safe[-100:]).decode(errors="ignore")


def students(hand_in: Path, ignored: Collection[Path]) -> list[Student]:
    try:
        entries = archives.entries(hand_in)
    except (FileNotFoundError, zipfile.BadZipFile, NotImplementedError, ValueError) as error:
        raise ScriptError(f"{hand_in}: expected a folder or a zip") from error
    entries = [it for it in entries if not any(map(it.source.is_relative_to, ignored))]
    found: dict[str, Student] = {}
    for entry in _unwrapped(entries):
        top, *inside = entry.parts or ("(no name)",)
        is_file = not inside and not entry.is_folder
        if moodle := MOODLE.fullmatch(top):
            name, key, top = moodle["name"].strip(), moodle["id"], moodle["rest"]
        else:
            name, key = Path(top).stem if is_file else top, top
            top = top if is_file else ""
        student = found.setdefault(f"{name}/{key}", Student(name or key, key))
        student.files.append(replace(entry, parts=tuple(filter(None, [top, *inside])) or (key,)))
    if not found:
        raise ScriptError(f"{hand_in} holds no student")
    everyone = sorted(found.values(), key=lambda it: (it.name.casefold(), it.key))
    # Letter case does not tell files apart on Windows or a Mac.
    for use_key in (True, False):
        counts = Counter(student.file_name.casefold() for student in everyone)
        for number, student in enumerate(everyone, 1):
            if counts[student.file_name.casefold()] > 1:
                student.name += f" ({student.key if use_key else number})"
    return everyone


def _unwrapped(entries: list[Entry], is_first: bool = True) -> list[Entry]:
    """Without a lone folder around the class. A second one must have Moodle's names in it, or it
    is the only student's."""
    inside = [it for it in entries if not it.leads_outside]
    tops = {it.parts[0] for it in inside}
    is_lone = len(tops) == 1 and all(it.is_folder or it.parts[1:] for it in inside)
    if not is_lone or MOODLE.match(top := tops.pop()):
        return entries
    if not is_first and not any(MOODLE.match(part) for it in inside for part in it.parts):
        return entries
    moved = (replace(it, parts=it.parts[it.parts[:1] == (top,) :]) for it in entries)
    return _unwrapped([it for it in moved if it.parts or it.leads_outside], False)
