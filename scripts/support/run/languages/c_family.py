"""Builds C and C++."""

import os
from collections.abc import Iterator
from dataclasses import dataclass

from support.run.languages.recipe import Project, Recipe
from support.run.tools import split_command

HEADER_SUFFIXES = (".h", ".hpp", ".hh", ".hxx")
FLAGS = ["-O2", "-w", "-pipe", "-pthread", "-DONLINE_JUDGE"]


@dataclass(frozen=True)
class Dialect:
    # What the compiler's -x flag calls it.
    name: str
    # The environment variable that may name its compiler.
    variable: str
    compiler: str
    standards: list[str]


C = Dialect(
    "c",
    "CC",
    "cc",
    # gcc 14 needs -fpermissive for what older ones only warned of, such as `main()` with no type.
    ["-std=gnu17", "-std=gnu2x", "-std=gnu99", "-std=gnu17 -fpermissive", "-std=gnu89"],
)
CPP = Dialect(
    "c++", "CXX", "c++", [f"-std=gnu++{year}" for year in ("17", "20", "2b", "14", "11", "98")]
)


def c_recipes(project: Project) -> Iterator[Recipe]:
    yield from _recipes(project, C)
    # To a compiler, .C means C++. To a student on Windows, it often means C.
    if project.main.suffix == ".C":
        yield from _recipes(project, CPP)


def cpp_recipes(project: Project) -> Iterator[Recipe]:
    return _recipes(project, CPP)


def _recipes(project: Project, dialect: Dialect) -> Iterator[Recipe]:
    compiler = split_command(os.environ.get(dialect.variable) or dialect.compiler)
    folders = [f"-idirafter{folder}" for folder in project.header_folders]
    sources = [str(source) for source in [project.main, *project.parts]]
    files = ["-x", dialect.name, *sources, "-x", "none", "-o", project.binary, "-lm"]
    for standard in dialect.standards:
        command = [*compiler, *FLAGS, *folders, *standard.split(), *files]
        yield Recipe(command, [project.binary], standard)
