"""Finds the solutions that a user names."""

import os
from collections.abc import Sequence
from pathlib import Path

from support.errors import ScriptError
from support.run.languages.table import is_header, language_of
from support.terminal import tell

KINDS = "a C, C++, Java, Rust or Python file, or an executable"
# How a script starts, and a binary of Linux, Windows or macOS.
EXECUTABLES = (b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def find(names: Sequence[str]) -> list[Path]:
    """The named solutions, each once. A folder stands for all the solutions in it, at any depth."""
    found: list[Path] = []
    for name in names:
        path = Path(os.path.abspath(name))
        if not path.exists():
            raise ScriptError(f"{name}: no such file")
        inside = [path] if is_solution(path) else _find_in_folder(path)
        if not inside:
            raise ScriptError(f"{name}: expected {KINDS}, or a folder of them")
        found += [solution for solution in inside if solution not in found]
    return found


def is_solution(path: Path) -> bool:
    if not path.is_file():
        return False
    if language_of(path):
        return True
    if not os.access(path, os.X_OK | os.R_OK):
        return False
    # On a memory stick every file has the permission to execute, so we look at its first bytes.
    with path.open("rb") as file:
        return file.read(4).startswith(EXECUTABLES) and path.suffix != ".class"


def _find_in_folder(folder: Path) -> list[Path]:
    found = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        is_hidden = any(part.startswith(".") or part == "__pycache__" for part in parts)
        if is_hidden or path.is_dir() or is_header(path):
            continue
        if is_solution(path):
            found.append(path)
        else:
            tell(f"skipped {path.relative_to(folder)}: not {KINDS}")
    return found
