"""Copies one student's files out of the hand-in, within limits."""

import contextlib
import re
import shutil
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from support.classroom.archives import Entry, entries, open_zip
from support.classroom.results import Unmarkable
from support.sentences.english import Sentence
from support.sentences.message import Message, cause_of

MOST_FILES = 1_000
MOST_BYTES = 50 << 20
# What tools leave in a project. Some of it is source code with a main function.
DEBRIS = re.compile(r"CMakeFiles|cmake-build-.*|target|venv|site-packages|node_modules|__pycache__")
# In a zip: the flag of a file that needs a password.
IS_ENCRYPTED = 0x1
READABLE_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED, zipfile.ZIP_BZIP2, zipfile.ZIP_LZMA)
# Other ways to pack a file. Windows takes the first for large zips.
OTHER_METHODS = {9: "Deflate64", 93: "Zstandard", 95: "XZ", 98: "PPMd"}
# A folder that holds one of these is a virtual environment of Python's, whatever its name.
SIGNS_OF_AN_ENVIRONMENT = ("pyvenv.cfg", "conda-meta")
IN_AN_ENVIRONMENT = re.compile(
    r"(?i)bin|scripts|lib|lib64|include|share|etc|dlls|library|tools|conda-meta"
)


def unpack(files: Sequence[Entry], folder: Path, scratch: Path) -> None:
    """Each zip among `files` becomes a folder of its name. A zip inside that stays closed."""
    plain = []
    for number, entry in enumerate(_worth_copying(files)):
        if entry.parts[-1].lower().endswith(".zip"):
            archive = scratch / f"{number}.zip"
            with _opening(entry):
                _copy(entry, archive)
                for inner in entries(archive):
                    plain.append(replace(inner, parts=entry.parts + inner.parts))
        else:
            plain.append(entry)
    for entry in _worth_copying(plain):
        with _opening(entry):
            _copy(entry, _free_path(folder, entry))


def _free_path(folder: Path, entry: Entry) -> Path:
    """A second file of the same name, from another attempt, must not replace the first."""
    path = folder.joinpath(*entry.parts)
    number = 1
    while path.exists():
        number += 1
        path = folder.joinpath(f"({number})", *entry.parts)
    return path


def _worth_copying(files: Sequence[Entry]) -> list[Entry]:
    if any(entry.leads_outside for entry in files):
        raise Unmarkable(Sentence.LEADS_OUTSIDE)
    kept = [entry for entry in files if not entry.is_folder and not _is_debris(entry)]
    for environment in _environments(files):
        kept = [entry for entry in kept if not _belongs_to(environment, entry)]
    if len(kept) > MOST_FILES or sum(entry.size for entry in kept) > MOST_BYTES:
        raise Unmarkable(Message(Sentence.TOO_LARGE, files=MOST_FILES, mib=MOST_BYTES >> 20))
    return kept


def _is_debris(entry: Entry) -> bool:
    return any(DEBRIS.fullmatch(folder) for folder in entry.parts[:-1])


def _environments(files: Sequence[Entry]) -> set[tuple[str, ...]]:
    found = set()
    for entry in files:
        for depth, name in enumerate(entry.parts):
            if name in SIGNS_OF_AN_ENVIRONMENT:
                found.add(entry.parts[:depth])
    return found


def _belongs_to(environment: tuple[str, ...], entry: Entry) -> bool:
    """After `python -m venv .` the student's own files lie there too, so we look at the folder's
    name."""
    depth = len(environment)
    if entry.parts[:depth] != environment or len(entry.parts) <= depth + 1:
        return False
    return bool(IN_AN_ENVIRONMENT.fullmatch(entry.parts[depth]))


def _copy(entry: Entry, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if entry.member is None:
        shutil.copyfile(entry.source, path)
        return
    archive = open_zip(entry.source)
    member = archive.infolist()[entry.member]
    name = "/".join(entry.parts)
    if member.flag_bits & IS_ENCRYPTED:
        raise Unmarkable(Message(Sentence.HAS_PASSWORD, file=name))
    if member.compress_type not in READABLE_METHODS:
        method = OTHER_METHODS.get(member.compress_type, str(member.compress_type))
        raise Unmarkable(Message(Sentence.UNKNOWN_METHOD, file=name, method=method))
    with archive.open(member) as packed, path.open("wb") as file:
        shutil.copyfileobj(packed, file)


@contextlib.contextmanager
def _opening(entry: Entry) -> Iterator[None]:
    file = "/".join(entry.parts)
    try:
        yield
    except Unmarkable:
        raise
    except Exception as error:  # Each way to pack a file has its own ways to fail.
        if isinstance(error, OSError) and error.strerror:
            reason = Message(Sentence.CANNOT_OPEN, file=file, cause=cause_of(error))
        else:
            reason = Message(Sentence.DAMAGED, file=file)
        raise Unmarkable(reason) from error
