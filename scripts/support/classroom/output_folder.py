"""The folder for the marks and the letters. No run loses what it held before."""

import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path

from support import spreadsheet
from support.classroom.archives import Entry
from support.errors import ScriptError
from support.files import replace_file, shown

MARKS = "marks.csv"
LETTERS = "feedback"
EARLIER = "earlier"
MOODLE = "moodle"
# All that a run writes there, and the folders that it makes for that.
OURS = re.compile(
    r"""
      earlier(/\d+)?
    | (earlier/\d+/)? (marks\.csv | feedback(/[^/]+\.txt)? | moodle(/grades\.csv|/feedback\.zip)?)
    """,
    re.VERBOSE,
)


def prepare(folder: Path) -> None:
    """Makes the folder, and checks before the marking that `write` will work."""
    for path in [*folder.parents, folder, *(folder / name for name in (LETTERS, EARLIER, MOODLE))]:
        if path.exists() and not path.is_dir():
            raise ScriptError(f"{shown(path)} is a file, where --out needs a folder")
    (folder / LETTERS).mkdir(parents=True, exist_ok=True)
    spreadsheet.check_path(folder / MARKS)


def write(folder: Path, files: Mapping[str, bytes]) -> Path | None:
    """Gives the folder that keeps what was replaced, if anything was."""
    changed = [name for name, content in files.items() if _differs(folder / name, content)]
    earlier = _new_earlier_folder(folder) if changed else None
    if earlier:
        for name in changed:
            (earlier / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy2(folder / name, earlier / name)
    for name, content in files.items():
        replace_file(folder / name, content)
    return earlier


def _differs(path: Path, content: bytes) -> bool:
    return path.is_file() and path.read_bytes() != content


def _new_earlier_folder(folder: Path) -> Path:
    numbers = [int(path.name) for path in folder.glob(f"{EARLIER}/*") if path.name.isdecimal()]
    return folder / EARLIER / str(max(numbers, default=0) + 1)


def without_our_files(entries: Sequence[Entry], out: Path) -> list[Entry]:
    """A hand-in may hold `out`, or the folder of an earlier run. Our own files there are left out,
    and all others stay."""
    folders = {out}
    for entry in entries:
        if entry.source.name == MARKS and entry.source.with_name(LETTERS).is_dir():
            folders.add(entry.source.parent)
    return [entry for entry in entries if not any(_is_ours(entry, folder) for folder in folders)]


def _is_ours(entry: Entry, folder: Path) -> bool:
    # The folder's own entry goes too. A student's file in it still has its whole path.
    if entry.member is None and folder.is_relative_to(entry.source):
        return True
    if entry.source.is_relative_to(folder):
        return bool(OURS.fullmatch(entry.source.relative_to(folder).as_posix()))
    return False
