"""Builds C and C++."""

import os
import shutil
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support.files import copy_folder, read_text
from support.run.languages.recipe import Project, Recipe
from support.run.languages.source_text import outside_comments
from support.run.tools import found, split_command

HEADER_SUFFIXES = (".h", ".hpp", ".hh", ".hxx")
FLAGS = ["-pipe", "-pthread", "-DONLINE_JUDGE"]
# What Windows calls ANSI, in Western Europe and the Americas. clang lacks this flag.
ANSI_FLAG = "-finput-charset=CP1252"
# Headers that gcc has and clang may lack.
OUR_HEADERS = Path(__file__).with_name("include")


@dataclass(frozen=True)
class Dialect:
    # What the compiler's -x flag calls it.
    name: str
    # The environment variable that may name its compiler.
    variable: str
    # If it does not, the first of these that is installed is used.
    compilers: list[str]
    standards: list[str]
    # clang refuses these by default, where gcc only warns. gcc must know each name too, or it adds
    # a note about the name to every error.
    allowed: list[str]


C = Dialect(
    "c",
    "CC",
    ["cc", "gcc", "clang"],
    # gcc 14 needs -fpermissive for what older ones only warned of, such as `main()` with no type.
    ["-std=gnu17", "-std=gnu2x", "-std=gnu99", "-std=gnu17 -fpermissive", "-std=gnu89"],
    [
        "int-conversion",
        "incompatible-pointer-types",
        "return-type",
        "implicit-int",
        "implicit-function-declaration",
    ],
)
CPP = Dialect(
    "c++",
    "CXX",
    ["c++", "g++", "clang++"],
    [f"-std=gnu++{year}" for year in ("17", "20", "2b", "14", "11", "98")],
    ["narrowing", "register"],
)


def refuses_the_ansi_flag(messages: str) -> bool:
    """A compiler that lacks the flag quotes it in its error."""
    return ANSI_FLAG in messages


def is_in_ansi(source: Path) -> bool:
    """Whether it has a letter that is not UTF-8 in a place where that matters."""
    return "\N{REPLACEMENT CHARACTER}" in outside_comments(read_text(source), source.suffix)


def c_recipes(project: Project) -> Iterator[Recipe]:
    yield from _recipes(project, C)
    # To a compiler, .C means C++. To a student on Windows, it often means C.
    if project.main.suffix == ".C":
        yield from _recipes(project, CPP)


def cpp_recipes(project: Project) -> Iterator[Recipe]:
    return _recipes(project, CPP)


def _recipes(project: Project, dialect: Dialect) -> Iterator[Recipe]:
    installed = [name for name in dialect.compilers if shutil.which(name)] or dialect.compilers
    compiler = split_command(os.environ.get(dialect.variable) or installed[0])
    # The command may name two programs, as `ccache gcc` does.
    tools = found(compiler)
    our_headers = copy_folder(OUR_HEADERS, project.scratch)
    flags = [f"-Wno-{warning}" for warning in dialect.allowed]
    flags += [*FLAGS, *project.tuning, *project.flags]
    flags += [f"-idirafter{folder}" for folder in [*project.header_folders, our_headers]]
    sources = [str(source) for source in [project.main, *project.parts]]
    files = ["-x", dialect.name, *sources, "-x", "none", "-o", project.binary, "-lm"]
    for standard in dialect.standards:
        command = [*compiler, *flags, *standard.split(), *files]
        yield Recipe(command, [project.binary], tools, standard)
