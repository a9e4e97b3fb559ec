"""The languages that we judge."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from support.run.languages import c_family, java, python, rust
from support.run.languages.recipe import Project, Recipe


@dataclass(frozen=True)
class Language:
    suffixes: tuple[str, ...]
    recipes: Callable[[Project], Iterator[Recipe]]


C = Language((".c",), c_family.c_recipes)
CPP = Language((".cpp", ".cc", ".cxx", ".c++"), c_family.cpp_recipes)
JAVA = Language((".java",), java.recipes)
PYTHON = Language((".py",), python.recipes)
RUST = Language((".rs",), rust.recipes)
LANGUAGES = (C, CPP, JAVA, PYTHON, RUST)


def language_of(path: Path) -> Language | None:
    for language in LANGUAGES:
        if path.suffix.lower() in language.suffixes:
            return language
    return None


def is_header(path: Path) -> bool:
    return path.suffix.lower() in c_family.HEADER_SUFFIXES
