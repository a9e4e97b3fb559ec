"""Reads, replaces and names files, and makes scratch folders."""

import codecs
import contextlib
import io
import os
import shutil
import tempfile
import zipfile
from collections.abc import Iterator, Mapping
from pathlib import Path

from support.errors import ScriptError

SCRATCH_PREFIX = "contest-"


def read_text(path: Path, encoding: str = "utf-8-sig") -> str:
    """Without a byte order mark, with LF line ends, and with U+FFFD for each invalid byte."""
    return path.read_text(encoding=encoding, errors="replace")


def check_utf8(path: Path, advice: str = "save it as UTF-8") -> None:
    """Refuses a file that is not UTF-8. We copy its text, so no character may be replaced."""
    try:
        path.read_bytes().decode()
    except UnicodeDecodeError as error:
        raise ScriptError(f"{path} is not UTF-8 (at byte {error.start}); {advice}") from error


def is_utf16(path: Path) -> bool:
    """Whether it starts with UTF-16's byte order mark. We only ask in order to name a cause."""
    with path.open("rb") as file:
        return file.read(2) in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)


def replace_file(path: Path, content: bytes) -> None:
    """Whatever happens, `path` holds either all of `content` or what it held before."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(content)
        return
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    part = path.with_name(f".{os.getpid()}.part")
    try:
        part.write_bytes(content)
        if path.exists():
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def copy_folder(folder: Path, parent: Path) -> Path:
    """Gives the copy, in `parent`. Unlike `copytree`, it does not copy a read-only mode."""
    for path in folder.rglob("*"):
        if path.is_file():
            copy = parent / path.relative_to(folder.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(path.read_bytes())
    return parent / folder.name


def zip_of(files: Mapping[str, str | bytes]) -> bytes:
    """It has no dates and is not compressed, so that its bytes are the same on every system."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files.items():
            member = zipfile.ZipInfo(name)
            # A plain file of Unix, which anyone may read.
            member.create_system = 3
            member.external_attr = 0o100644 << 16
            archive.writestr(member, data)
    return content.getvalue()


def shown(path: Path) -> str:
    """`path` as short as the working directory allows."""
    if path.is_relative_to(Path.cwd()):
        return str(path.relative_to(Path.cwd()))
    return str(path)


@contextlib.contextmanager
def scratch_folder() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix=SCRATCH_PREFIX, ignore_cleanup_errors=True) as name:
        yield Path(name)
