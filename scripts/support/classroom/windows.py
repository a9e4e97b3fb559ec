"""Builds C and C++ that needs Windows, with small stand-ins and no change to the source."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.files import copy_folder, read_text, replace_file
from support.run.compilers import CompileError
from support.run.languages.recipe import STAND_INS, Project
from support.run.languages.table import CPP, C, language_of

# Visual Studio writes these into each project, and students often leave them out of the hand-in.
PROJECT_HEADERS = ("stdafx.h", "pch.h", "targetver.h", "tchar.h")
INCLUDE = re.compile(r'^\s*#\s*include\s*["<]([^">\n]+)[">]', re.MULTILINE)
OTHER_FUNCTIONS = re.compile(r"\b((gets|str[a-z]+|sprintf)_s|_?itoa|_?str(rev|upr|lwr|icmp))\s*\(")
# In a compiler's messages.
MAY_NEED_WINDOWS = re.compile(
    r"No such file|file not found|main. must return"
    r"|(scanf|printf|fopen)_s\b|getche?\b|kbhit\b|\b(clrscr|gotoxy)\b"
)


def may_help(project: Project, error: CompileError) -> bool:
    return language_of(project.main) in (C, CPP) and bool(MAY_NEED_WINDOWS.search(error.stderr))


def uses_more(files: Sequence[Path]) -> bool:
    """Whether they may use a part of Windows that has no stand-in."""
    names = {name.lower() for name in _included_names(files)}
    has_a_call = any(OTHER_FUNCTIONS.search(read_text(path)) for path in files)
    return has_a_call or bool(names & {"conio.h", "windows.h"})


def with_stand_ins(project: Project, files: Sequence[Path]) -> list[Project]:
    """The ways to try. `files` are all the student's sources and headers."""
    aliases = project.scratch / "aliases"
    for name in _included_names(files):
        _write_alias(name, files, aliases)
    # A confined compiler cannot read our own folders.
    stand_ins = copy_folder(STAND_INS, project.scratch)
    standing_in = replace(
        project,
        parts=[*project.parts, stand_ins / "functions.c"],
        header_folders=[*project.header_folders, stand_ins, aliases],
        flags=[*project.flags, "-include", str(stand_ins / "prelude.h")],
    )
    if not re.search(r"\bvoid\s+main\s*\(", read_text(project.main)):
        return [standing_in]
    # Such a main may have a bare `return`, which these flags allow.
    for_void_main = ["-DSTAND_IN_FOR_VOID_MAIN", "-fpermissive", "-Wno-return-type"]
    return [standing_in, replace(standing_in, flags=[*standing_in.flags, *for_void_main])]


def _included_names(files: Sequence[Path]) -> list[str]:
    return [name for path in files for name in INCLUDE.findall(read_text(path))]


def _write_alias(name: str, files: Sequence[Path], aliases: Path) -> None:
    """Writes a header called `name` that leads to the file that Windows would find by that name.

    The compiler looks in `aliases` last, so an alias that is not needed does no harm.
    """
    alias = (aliases / name).resolve()
    if not alias.is_relative_to(aliases.resolve()):
        return
    plain_name = name.replace("\\", "/").lower()
    own = [path for path in files if path.name.lower() == Path(plain_name).name]
    if len(own) == 1:
        replace_file(alias, f'#include "{own[0]}"\n'.encode())
    elif plain_name in PROJECT_HEADERS:
        replace_file(alias, b"")
    elif plain_name != name:
        replace_file(alias, f"#include <{plain_name}>\n".encode())
