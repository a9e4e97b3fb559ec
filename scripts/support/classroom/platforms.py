"""Tells whose a file is, by the name that a course's platform gave it."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

# All who are in no group share one that has no number.
MOODLE = re.compile(
    r"(?P<name>.*?)(?:_(?P<id>\d+))?_assignsubmission_[a-z]+_?(?P<file>.*)", re.DOTALL
)
CANVAS = re.compile(r"(?P<name>[^A-Z_]+)(?:_(?:LATE|late))?_(?P<id>\d+)_\d+_(?P<file>.+)")
# With no file, it is the receipt.
BLACKBOARD = re.compile(
    r"(?P<title_and_user>.+_.+)_(?:attempt|intento)_\d{4}(?:-\d\d){5}(?:_(?P<file>.+)|\.txt)"
)
# Canvas renames a file that is sent again: `names.h` becomes `names-1.h`.
RESENT = re.compile(r"-\d+(?=\.\w+$)")


@dataclass(frozen=True)
class Owner:
    name: str
    # What tells namesakes apart: the platform's number, or else the whole name of the entry.
    key: str
    # The entry's name among the student's own files, or "" if it only holds them.
    file: str
    # Whether it is a file that nothing ties to any other.
    is_loose: bool = False
    is_from_moodle: bool = False


def owner_of(name: str, is_folder: bool, title: str) -> Owner:
    """`name` is at the top of the hand-in, and `title` is what `blackboard_title` found there."""
    if moodle := MOODLE.fullmatch(name):
        student = moodle["name"].strip()
        return Owner(student, moodle["id"] or student, moodle["file"], is_from_moodle=True)
    if is_folder:
        return Owner(name, name, "")
    if blackboard := BLACKBOARD.fullmatch(name):
        user = blackboard["title_and_user"].removeprefix(title)
        return Owner(user, user, blackboard["file"] or "receipt.txt")
    if canvas := CANVAS.fullmatch(name):
        return Owner(canvas["name"], canvas["id"], RESENT.sub("", canvas["file"]))
    return Owner(Path(name).stem, name, name, is_loose=True)


def blackboard_title(names: Iterable[str]) -> str:
    """The title may hold underscores, and so may a user's name. But all share the title."""
    matches = [BLACKBOARD.fullmatch(name) for name in names]
    shared = os.path.commonprefix([match["title_and_user"] for match in matches if match])
    return shared[: shared.rfind("_") + 1]
