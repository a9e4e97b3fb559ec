"""Finds the files that a student has handed in for the program to read."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from pathlib import Path

from support.classroom.sources import all_files_in, sources_in
from support.files import read_text
from support.run.languages.source_text import literals_in

# The program runs one folder down, so it may reach one folder up.
OUT_OF_REACH = re.compile(r"/|\.\./\.\./|\.\./run/")


def of_program(main: Path, folder: Path, stems: Collection[str]) -> dict[str, Path]:
    """Each file that the sources name, under each path at which the program may look for it.

    The files STEM.in and STEM.out are kept for the case's input and output, so the student's own
    files of those names are not copied.
    """
    sources = sources_in(folder)
    reserved = {f"{stem}{suffix}".casefold() for stem in stems for suffix in (".in", ".out")}
    files = [path for path in all_files_in(folder) if path not in sources]
    files = [path for path in files if path.name.casefold() not in reserved]
    if not files:
        return {}
    # Of two files with one name, the one that is nearer to the program comes first.
    files.sort(key=lambda path: len(Path(os.path.relpath(path, main.parent)).parts))
    literals = {text for path in sources for text in literals_in(read_text(path), path.suffix)}
    found: dict[str, Path] = {}
    for literal in sorted(literals):
        for place, path in _places(literal.replace("\\\\", "\\"), files, main, folder):
            found.setdefault(place, path)
    # A path cannot be a file and a folder at once.
    folders = {str(parent) for place in found for parent in Path(place).parents}
    return {place: path for place, path in found.items() if place not in folders}


def _places(name: str, files: list[Path], main: Path, folder: Path) -> Iterator[tuple[str, Path]]:
    # On Windows, letter case does not count, and either slash will do.
    plain = name.replace("\\", "/").casefold()
    named = [path for path in files if path.name.casefold() == posixpath.basename(plain)]
    if not named:
        return
    # The program may join the name to a folder's, and start from any folder above it.
    starts = [start for start in main.parents if start.is_relative_to(folder)]
    for start in starts:
        for path in named:
            if start in path.parents:
                yield path.relative_to(start).as_posix(), path
    as_written = posixpath.normpath(name)
    if not (OUT_OF_REACH.match(os.path.normpath(name).replace(os.sep, "/")) or Path(name).drive):
        ending = "/" + plain.lstrip("./")
        yield as_written, max(named, key=lambda path: path.as_posix().casefold().endswith(ending))
