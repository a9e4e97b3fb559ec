"""What every judge's package is made of."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from support.errors import ScriptError
from support.files import check_utf8, read_text, zip_of
from support.judging.comparison import Comparison
from support.problem import fixtures, statement
from support.problem.cases import STATEMENT, Case
from support.run.languages.table import CPP, C, language_of
from support.workspace import ROOT, crate_of, fixtures_of

STATEMENT_LANGUAGES = ("es", "en")
OWN_HEADER = re.compile(r'^ *# *include *"(.+?)".*\n?', re.MULTILINE)

# Each file's name in the zip, and its content.
Files = Iterator[tuple[str, str | bytes]]


@dataclass(frozen=True)
class Judging:
    """What the problem's `tools/options.txt` asks of a judge."""

    comparison: Comparison
    time_limit: float | None
    memory_mib: int | None

    def refuse(self, *options: str) -> None:
        """Stops if it has one of these options, which the package could not give the judge."""
        comparison = self.comparison
        is_set = {
            "--tolerance": comparison.tolerance is not None,
            "--within": comparison.within is not None,
            "--tokens": comparison.by_tokens,
        }
        for option in options:
            if is_set[option]:
                raise ScriptError(f"it has {option}, and this package cannot compare answers so")


def text_of(path: Path) -> str:
    _check_exists(path)
    check_utf8(path)
    return read_text(path)


def _check_exists(path: Path) -> None:
    if not path.is_file():
        raise ScriptError(f"{path.relative_to(ROOT).as_posix()} is missing")


def whole_source(path: Path) -> str:
    """A judge takes one file, so a C or C++ source gets the text of its own headers."""
    if language_of(path) in (C, CPP):
        return _with_headers(path, {path})
    return text_of(path)


def _with_headers(path: Path, included: set[Path]) -> str:
    def header_text(line: re.Match[str]) -> str:
        header = (path.parent / line[1]).resolve()
        if header in included:
            return ""
        if not header.is_file():  # A header of the system's.
            return line[0]
        included.add(header)
        return _with_headers(header, included)

    return OWN_HEADER.sub(header_text, text_of(path))


def statements(problem: str) -> dict[str, str]:
    """The Markdown for each language."""
    texts = {}
    for language in STATEMENT_LANGUAGES:
        texts[language] = text_of(crate_of(problem) / f"statement/{language}.md")
        if not statement.title(texts[language]):
            raise ScriptError(f"crates/{problem}/statement/{language}.md has no `# Title`")
    return texts


def cases(problem: str) -> list[Case]:
    """The cases for a package, with the sample first."""
    sample_texts(problem)
    return fixtures.in_format(problem, STATEMENT)


def sample_texts(problem: str) -> list[str]:
    """The sample's input and its answer."""
    sample = fixtures_of(problem) / "sample.in"
    return [text_of(sample), text_of(fixtures.answer_file(sample))]


def safe_name(case: Case) -> str:
    """The case's name, with only letters, digits, `_` and `-`.

    Kattis allows few other characters, and omegaUp puts `a.1` and `a.2` in one group.
    """

    def by_number(character: re.Match[str]) -> str:
        return f"x{ord(character[0]):x}"

    return re.sub(r"[^A-Za-z0-9_-]|^[_-]", by_number, case.name.replace(".", "_"))


def case_files(folder: str, case: Case, answer_suffix: str) -> Files:
    yield f"{folder}/{safe_name(case)}.in", case.given
    yield f"{folder}/{safe_name(case)}{answer_suffix}", case.answer


def zipped(files: Files) -> bytes:
    by_name: dict[str, str | bytes] = {}
    for name, content in files:
        if name in by_name:
            raise ScriptError(f"two cases would both be named {name}")
        by_name[name] = content
    return zip_of(by_name)
