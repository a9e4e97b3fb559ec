"""The languages that we judge."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from support.run.languages import c_family, java, python, rust
from support.run.languages.recipe import Project, Recipe


@dataclass(frozen=True)
class Language:
    name: str
    suffixes: tuple[str, ...]
    recipes: Callable[[Project], Iterator[Recipe]]
    # A program that shows whether this machine can build and run the language at all.
    prints_one: str


C = Language("C", (".c",), c_family.c_recipes, '#include <stdio.h>\nint main() { puts("1"); }')
CPP = Language(
    "C++",
    (".cpp", ".cc", ".cxx", ".c++"),
    c_family.cpp_recipes,
    "#include <iostream>\nint main() { std::cout << 1; }",
)
JAVA = Language(
    "Java",
    (".java",),
    java.recipes,
    "class Main { public static void main(String[] a) { System.out.println(1); } }",
)
PYTHON = Language("Python", (".py",), python.recipes, "print(1)")
RUST = Language("Rust", (".rs",), rust.recipes, 'fn main() { println!("1"); }')
LANGUAGES = (C, CPP, JAVA, PYTHON, RUST)


def language_of(path: Path) -> Language | None:
    for language in LANGUAGES:
        if path.suffix.lower() in language.suffixes:
            return language
    return None


def is_header(path: Path) -> bool:
    return path.suffix.lower() in c_family.HEADER_SUFFIXES
