"""What a case is, and how the cases in a folder are found."""

import codecs
import os
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from support.errors import ScriptError

# The format of the cases at the top of a problem's folder. Any other has a folder of its name.
STATEMENT = "statement"
NOT_FOR_JUDGES = {"lenient", "invalid"}
ANSWER_SUFFIXES = (".out", ".ans")
FOLDERS_OF_CODE = ("solutions", "tools", "bench")


@dataclass(frozen=True)
class Case:
    name: str
    # A path is read at each use, since a user's cases may be large.
    input_source: bytes | Path
    # None, until a model has answered it.
    answer_source: bytes | Path | None
    # What the problem's own program must print on stderr. With None, stderr is ignored.
    stderr: bytes | None = None
    status: int = 0
    # Whether to fix its line ends and its byte order mark. A fixture's bytes must stay as they are.
    needs_tidying: bool = False
    # The answer's file, if a fixture has none.
    missing_file: str = ""

    @property
    def given(self) -> bytes:
        return self._read(self.input_source)

    @property
    def answer(self) -> bytes:
        answer = self._read(self.answer_source or b"")
        if isinstance(self.answer_source, Path) and self.stderr is None:
            return answer.removeprefix(codecs.BOM_UTF8)
        return answer

    @property
    def label(self) -> str:
        """What a message calls it. A generated case has no name."""
        return f"case {self.name}" if self.name else "a generated input"

    @property
    def remarks(self) -> list[str]:
        """For the report of a failure."""
        if self.missing_file:
            return [f"there is no {self.missing_file}, so the answer is to print nothing"]
        return []

    @property
    def size(self) -> int:
        if isinstance(self.input_source, Path):
            return self.input_source.stat().st_size
        return len(self.input_source)

    @property
    def format(self) -> str | None:
        """Its input format, or None if no judge may send it."""
        folders = self.name.split("/")[:-1]
        if NOT_FOR_JUDGES.intersection(folders):
            return None
        return folders[0] if folders else STATEMENT

    def without_our_line_end(self) -> bytes | None:
        """The input without the last line end, if we added that and the answer is not a model's."""
        source = self.input_source
        if self.needs_tidying and isinstance(source, Path) and isinstance(self.answer_source, Path):
            saved = _with_plain_line_ends(source.read_bytes())
            if saved and not saved.endswith(b"\n"):
                return saved
        return None

    def _read(self, source: bytes | Path) -> bytes:
        if isinstance(source, bytes):
            return source
        return _tidied(source.read_bytes()) if self.needs_tidying else source.read_bytes()


class ToolFailed(ScriptError):
    """A model or a checker has failed on a case."""

    def __init__(self, message: str, details: str, case: Case) -> None:
        super().__init__(message, details)
        self.case = case


def _tidied(text: bytes) -> bytes:
    """As a judge would send it: with no byte order mark, and an LF at the end of every line."""
    text = _with_plain_line_ends(text)
    return text + b"\n" if text and not text.endswith(b"\n") else text


def _with_plain_line_ends(text: bytes) -> bytes:
    return text.removeprefix(codecs.BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def files_in(top: Path) -> list[Path]:
    """Every file at any depth, unless it is hidden or in a folder of code.

    crates/io-util/tests/shared/cases.rs has the same rule, and a test checks that they agree.
    """
    found = []
    for parent, folders, names in os.walk(top, followlinks=True):
        left_out = FOLDERS_OF_CODE if Path(parent) == top else ()
        # os.walk goes on into the folders that stay in this list.
        folders[:] = [name for name in _shown(folders) if name not in left_out]
        found += [Path(parent, name) for name in _shown(names)]
    return found


def _shown(names: Iterable[str]) -> list[str]:
    return sorted(name for name in names if not name.startswith("."))


def name_of(path: Path, top: Path) -> str:
    return path.relative_to(top).with_suffix("").as_posix()


def in_judging_order(cases: Iterable[Case]) -> list[Case]:
    """The cases that a judge may send: the sample first, and then from small to large."""
    for_judges = [case for case in cases if case.format]
    return sorted(for_judges, key=lambda case: (Path(case.name).name != "sample", case.size))


def at_least_one(cases: list[Case], top: Path) -> list[Case]:
    if not cases:
        raise ScriptError(f"no fixtures in {top}: a case is NAME.in, with its answer in NAME.out")
    return cases
