"""Lists the files of a folder or a zip alike, and copies a student's out within limits."""

import contextlib
import functools
import itertools
import os
import re
import shutil
import struct
import unicodedata
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

MOST_FILES = 1_000
MOST_BYTES = 50 << 20
# What tools leave in a project. Some of it is source code with a main function.
DEBRIS = re.compile(r"CMakeFiles|cmake-build-.*|target|venv|site-packages|node_modules|__pycache__")
IS_UTF8, UNICODE_PATH = 0x800, 0x7075


class Unmarkable(Exception):
    """Why a student can get no mark. The text goes to the teacher and to the student."""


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
    found = []
    for entry in _in_folder(source) if source.is_dir() else _in_zip(source):
        # A hidden file is nothing, but the folder that it lies in may be a student.
        shown = tuple(itertools.takewhile(_is_shown, entry.parts))
        if shown or entry.leads_outside:
            found.append(
                entry if shown == entry.parts else replace(entry, parts=shown, is_folder=True)
            )
    return found


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name != "__MACOSX"


def _in_folder(folder: Path) -> Iterator[Entry]:
    for path in sorted(folder.rglob("*")):
        parts = tuple(_decoded(os.fsencode(it)) for it in path.relative_to(folder).parts)
        # A link may lead to the teacher's own files, so like an empty folder it gives nothing.
        is_file = path.is_file() and not path.is_symlink()
        yield Entry(parts, path, None, path.stat().st_size if is_file else 0, not is_file)


def _in_zip(path: Path) -> Iterator[Entry]:
    with zipfile.ZipFile(path) as archive:
        for number, member in enumerate(archive.infolist()):
            name = _name(member).replace("\\", "/")
            parts = tuple(it for it in name.split("/") if it not in ("", ".", ".."))
            leads_outside = bool(re.search(r"^/|(^|/)([A-Za-z]:|\.\.(/|$))", name))
            yield Entry(parts, path, number, member.file_size, name.endswith("/"), leads_outside)


def _name(member: zipfile.ZipInfo) -> str:
    extra = member.extra
    while len(extra) >= 4:
        kind, length = struct.unpack_from("<HH", extra)
        if kind == UNICODE_PATH and length > 5:  # A version and a checksum come first.
            return _decoded(extra[9 : 4 + length])
        extra = extra[4 + length :]
    return _decoded(member.orig_filename.encode("utf-8" if member.flag_bits & IS_UTF8 else "cp437"))


def _decoded(name: bytes) -> str:
    """A Mac writes UTF-8 without saying so, and with its accents apart from their letters."""
    try:
        return unicodedata.normalize("NFC", name.decode())
    except UnicodeDecodeError:  # Windows, in Western Europe and Latin America.
        return name.decode("cp850")


def unpack(files: Sequence[Entry], folder: Path, scratch: Path) -> None:
    """Each zip among `files` becomes a folder of its name. A zip inside that stays closed."""
    plain = []
    with contextlib.ExitStack() as stack:
        open_zip = functools.cache(lambda path: stack.enter_context(zipfile.ZipFile(path)))

        def copy(entry: Entry, path: Path) -> None:
            path.parent.mkdir(parents=True, exist_ok=True)
            if entry.member is None:
                shutil.copyfile(entry.source, path)
            else:
                archive = open_zip(entry.source)
                with (
                    archive.open(archive.infolist()[entry.member]) as packed,
                    path.open("wb") as file,
                ):
                    shutil.copyfileobj(packed, file)

        for number, entry in enumerate(_worth_copying(files)):
            if not entry.parts[-1].lower().endswith(".zip"):
                plain.append(entry)
                continue
            with _opening(entry):
                copy(entry, scratch / f"{number}.zip")
                inside = entries(scratch / f"{number}.zip")
            plain += [replace(it, parts=entry.parts + it.parts) for it in inside]
        for entry in _worth_copying(plain):
            with _opening(entry):
                copy(entry, folder.joinpath(*entry.parts))


def _worth_copying(files: Sequence[Entry]) -> list[Entry]:
    if any(it.leads_outside for it in files):
        raise Unmarkable("a file in the archive would land outside its folder")
    kept = [it for it in files if not any(map(DEBRIS.fullmatch, it.parts[:-1]))]
    kept = [it for it in kept if not it.is_folder]
    if len(kept) > MOST_FILES or sum(it.size for it in kept) > MOST_BYTES:
        raise Unmarkable(f"too large: over {MOST_FILES:,} files or {MOST_BYTES >> 20} MiB unpacked")
    return kept


@contextlib.contextmanager
def _opening(entry: Entry) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # Each way to pack a file has its own ways to fail.
        cause = "it has a password" if "password" in str(error) else "it is damaged"
        cause = getattr(error, "strerror", "") or cause
        raise Unmarkable(f"cannot open {'/'.join(entry.parts)}: {cause}") from error
