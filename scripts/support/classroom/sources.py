"""What a student's source file is: a program, a part of one, or only a file for a tool."""

import ast
import re
import warnings
from dataclasses import dataclass
from pathlib import Path

from support.run.languages.source_text import code_in
from support.run.languages.table import CPP, JAVA, PYTHON, RUST, C, Language, is_header, language_of

TOOLING = re.compile(r"(__init__|setup|conftest|test_.*|.*_test)\.py|(module|package)-info\.java")
TEST_LIBRARY = re.compile(
    r"^\s*import\s+(static\s+)?(org\.junit|junit|org\.testng)\b", re.MULTILINE
)
READS_INPUT = re.compile(r"\binput\s*\(|\bstdin\b|\bopen\s*\(|scanf|\bcin\b")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    text: str
    # What it may have been called before a platform renamed it.
    second_name: Path | None = None

    @property
    def names(self) -> list[Path]:
        return [self.path, self.second_name] if self.second_name else [self.path]

    @property
    def language(self) -> Language | None:
        return language_of(self.path)

    @property
    def is_tooling(self) -> bool:
        """A test, or a file that only describes the project."""
        if self.language == JAVA and TEST_LIBRARY.search(self.text):
            return True
        return bool(TOOLING.fullmatch(self.path.name))

    @property
    def has_main(self) -> bool:
        if self.language == PYTHON:
            return _does_something(self.text)
        return bool(re.search(r"\b(_t)?main\s*\(", code_in(self.text, self.path.suffix)))

    @property
    def reads_input(self) -> bool:
        return bool(READS_INPUT.search(self.text))

    def uses(self, other: "SourceFile") -> bool:
        """Whether this imports or includes `other`. Java's classes need neither."""
        name = "|".join(re.escape(path.name) for path in other.names)
        stem = "|".join(re.escape(path.stem) for path in other.names)
        if other.language == PYTHON:
            use = rf"^\s*(from|import)\b[^#\n]*\b({stem})\b"
        elif other.language == RUST:
            use = rf"\bmod\s+({stem})\s*;"
        else:
            use = rf'^\s*#\s*include\s*"([^"]*/)?(?i:{name})"'
        return self != other and bool(re.search(use, self.text, re.MULTILINE))


def all_files_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.rglob("*") if path.is_file())


def sources_in(folder: Path) -> list[Path]:
    """The source files, with the headers."""
    return [path for path in all_files_in(folder) if language_of(path) or is_header(path)]


def c_files_in(folder: Path) -> list[Path]:
    """The sources and headers of C and C++."""
    return [path for path in sources_in(folder) if is_header(path) or language_of(path) in (C, CPP)]


def _does_something(python: str) -> bool:
    """Whether running it would do more than define things."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            statements = ast.parse(python).body
    except (SyntaxError, ValueError):
        return True
    for statement in statements:
        if isinstance(statement, ast.If | ast.For | ast.While | ast.With | ast.Try):
            return True
        is_a_call = isinstance(statement, ast.Expr) and not isinstance(
            statement.value, ast.Constant
        )
        if is_a_call and not ast.unparse(statement).startswith("sys.set"):
            return True
    return False
