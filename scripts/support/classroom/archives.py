"""Lists the files of a folder or of a zip, in the same form."""

import functools
import io
import itertools
import os
import re
import struct
import unicodedata
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

# In a zip: the flag that says that a name is UTF-8, and the extra field that repeats it in UTF-8.
IS_UTF8 = 0x800
UNICODE_PATH = 0x7075


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    # The file itself or, with the number of a member, the zip that holds it.
    source: Path
    member: int | None = None
    size: int = 0
    is_folder: bool = False
    leads_outside: bool = False


def entries(source: Path) -> list[Entry]:
    listed = _in_folder(source) if source.is_dir() else _in_zip(source)
    found = []
    for entry in listed:
        shown = tuple(itertools.takewhile(_is_shown, entry.parts))
        if shown != entry.parts:
            # A hidden file is ignored, but the folder that it lies in may be a student's.
            entry = replace(entry, parts=shown, is_folder=True)
        if entry.parts or entry.leads_outside:
            found.append(entry)
    return found


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name != "__MACOSX"


def _in_folder(folder: Path) -> Iterator[Entry]:
    for path in sorted(folder.rglob("*")):
        parts = tuple(_decoded(os.fsencode(part)) for part in path.relative_to(folder).parts)
        # A link may lead to the teacher's own files, so we treat it as an empty folder.
        if path.is_file() and not path.is_symlink():
            yield Entry(parts, path, size=path.stat().st_size)
        else:
            yield Entry(parts, path, is_folder=True)


class _UnsharedFile(io.RawIOBase):
    """A file that keeps its position in memory. All our workers would share the position of an
    ordinary open file."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._position = 0

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        with self._opened() as file:
            self._position = file.seek(offset, whence)
        return self._position

    def read(self, size: int | None = -1) -> bytes:
        with self._opened() as file:
            content = file.read(size)
        self._position += len(content)
        return content

    def _opened(self) -> io.BufferedReader:
        file = self._path.open("rb")
        file.seek(self._position)
        return file


def open_zip(path: Path) -> zipfile.ZipFile:
    """Opening a zip reads the list of all its files, so it is done once. The workers inherit it."""
    status = path.stat()
    return _open_zip(path, status.st_mtime_ns, status.st_size)


@functools.cache
def _open_zip(path: Path, changed_at: int, size: int) -> zipfile.ZipFile:
    return zipfile.ZipFile(_UnsharedFile(path))


def _in_zip(path: Path) -> Iterator[Entry]:
    for number, member in enumerate(open_zip(path).infolist()):
        name = _name(member).replace("\\", "/")
        steps = name.split("/")
        has_drive = any(re.match("[A-Za-z]:", step) for step in steps)
        yield Entry(
            tuple(step for step in steps if step not in ("", ".", "..")),
            path,
            number,
            member.file_size,
            is_folder=name.endswith("/"),
            leads_outside=name.startswith("/") or ".." in steps or has_drive,
        )


def _name(member: zipfile.ZipInfo) -> str:
    # Each extra field is two bytes for its kind, two for its length, and then its content.
    fields = member.extra
    while len(fields) >= 4:
        kind, length = struct.unpack_from("<HH", fields)
        content, fields = fields[4 : 4 + length], fields[4 + length :]
        if kind == UNICODE_PATH and length > 5:
            return _decoded(content[5:])  # A version and a checksum come first.
    # zipfile has decoded the name by the flag, which many tools do not set. Undo that.
    assumed = "utf-8" if member.flag_bits & IS_UTF8 else "cp437"
    return _decoded(member.orig_filename.encode(assumed))


def _decoded(name: bytes) -> str:
    """A Mac writes UTF-8 without saying so, and with combining accents."""
    try:
        return unicodedata.normalize("NFC", name.decode())
    except UnicodeDecodeError:  # Windows, in Western Europe and Latin America.
        return name.decode("cp850")
