"""Finds the student who owns a file, by the name that a course's platform gave it."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

# Students who are in no group share a default group, which has no number.
MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL
)
# In an anonymous assignment, a few letters stand for the student. A text entry has no FILEID.
CANVAS = re.compile(
    r"""
    (?: (?:LATE_)? (?P<anonymous>anon_[A-Za-z0-9]{5})
      | (?P<name>[^A-Z_]+) (?:_(?:LATE|late))? _(?P<id>\d+) )
    _ (?: (?P<file_id>\d+) _ (?P<file>.+) | text\.html )
    """,
    re.VERBOSE,
)
# With no file, it is the receipt.
BLACKBOARD = re.compile(
    r"(?P<title_and_user>.+_.+)_(?:attempt|intento)_\d{4}(?:-\d\d){5}(?:_(?P<file>.+)|\.txt)"
)
# Canvas renames a file that is sent again: `names.h` becomes `names-1.h`. A student's
# own name for a file may end so too.
RESENT = re.compile(r"-\d+(?=\.\w+$)")


@dataclass(frozen=True)
class Owner:
    name: str
    # For students with the same name: the platform's number, or else the whole name of the entry.
    key: str
    # The entry's name among the student's own files, or "" if it only holds them.
    file: str
    # Whether it is a loose file: one that is in no folder, and has no platform's name.
    is_loose: bool = False
    is_from_moodle: bool = False
    is_from_canvas: bool = False


def owners_of(is_folder: Mapping[str, bool]) -> dict[str, Owner]:
    """For each name at the top of a hand-in."""
    title = _blackboard_title(is_folder)
    may_be_canvas = _may_be_canvas(name for name in is_folder if not is_folder[name])
    return {name: _owner_of(name, is_folder[name], title, may_be_canvas) for name in is_folder}


def second_names(files: Sequence[Path]) -> dict[Path, Path]:
    """For one student's files from Canvas: a file's name with no number, if no other has that."""
    plain = {path: path.with_name(RESENT.sub("", path.name) or path.name) for path in files}
    claims = Counter(plain.values())
    return {path: name for path, name in plain.items() if name != path and claims[name] == 1}


def _owner_of(name: str, is_folder: bool, title: str, may_be_canvas: bool) -> Owner:
    if moodle := MOODLE.fullmatch(name):
        student = moodle["name"].strip()
        return Owner(student, moodle["id"] or student, moodle["file"], is_from_moodle=True)
    if is_folder:
        return Owner(name, name, "")
    if blackboard := BLACKBOARD.fullmatch(name):
        user = blackboard["title_and_user"].removeprefix(title)
        return Owner(user, user, blackboard["file"] or "receipt.txt")
    if may_be_canvas and (canvas := CANVAS.fullmatch(name)):
        student = canvas["anonymous"] or canvas["name"]
        file = canvas["file"] or "text.html"
        return Owner(student, canvas["id"] or student, file, is_from_canvas=True)
    return Owner(Path(name).stem, name, name, is_loose=True)


def _may_be_canvas(names: Iterable[str]) -> bool:
    """Canvas never gives two files one FILEID. In `tarea_3_20231001_a.py`, that is a date."""
    matches = [CANVAS.fullmatch(name) for name in names if not BLACKBOARD.fullmatch(name)]
    file_ids = [match["file_id"] for match in matches if match and match["file_id"]]
    return len(set(file_ids)) == len(file_ids)


def _blackboard_title(names: Iterable[str]) -> str:
    """The assignment's title, which Blackboard puts before each user's name, as in `Lab_1_user_a`.

    Both may hold underscores, so we cannot split a name at one. We take the start that all share.
    """
    matches = [BLACKBOARD.fullmatch(name) for name in names]
    shared = os.path.commonprefix([match["title_and_user"] for match in matches if match])
    return shared[: shared.rfind("_") + 1]
