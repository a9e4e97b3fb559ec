"""Finds cases, and makes the exact comparison that our own programs must pass."""

import os
from collections.abc import Iterable
from pathlib import Path

from support.errors import ScriptError
from support.judging.diff import diff
from support.run import process
from support.text import excerpt
from support.workspace import ROOT

# The format of the fixtures at the top of a problem's folder. Any other has a folder of its name.
STATEMENT = "statement"
NOT_FOR_JUDGES = {"lenient", "invalid"}
FOLDERS_OF_CODE = ("solutions", "tools", "bench")
# Far more than our programs need. It only stops one that hangs.
TIME_LIMIT = 20.0
# How much of an input or of an explanation a report shows.
MOST_LINES = 120


class Case:
    """A stream that is given as a path is read at each use, since a user's cases may be large."""

    def __init__(
        self,
        name: str,
        given: bytes | Path,
        stdout: bytes | Path,
        stderr: bytes = b"",
        status: int = 0,
    ) -> None:
        self.name, self.stderr, self.status = name, stderr, status
        self._given, self._stdout = given, stdout
        self.size = given.stat().st_size if isinstance(given, Path) else len(given)

    @property
    def given(self) -> bytes:
        return _read(self._given)

    @property
    def stdout(self) -> bytes:
        return _read(self._stdout)

    @property
    def format(self) -> str | None:
        """Which judge may send it, if any."""
        *folders, _ = self.name.split("/")
        return None if NOT_FOR_JUDGES.intersection(folders) else [*folders, STATEMENT][0]

    def fault(self, run: process.Run) -> str:
        """What is wrong with `run`: nothing, if it is exactly as expected."""
        if run.broke_a_limit:
            return run.ending
        faults = [f"{run.ending}, expected {self.status}"] * (run.status != self.status)
        streams = ("stdout", self.stdout, run.output), ("stderr", self.stderr, run.stderr)
        for stream, expected, found in streams:
            if expected != found:
                faults.append(f"{stream} differs\n{diff(expected, found)}")
        return "\n".join(faults)


def explanation(ours: str, case: Case) -> str:
    """Our `--explain`, or nothing for a program that has none."""
    run = process.run([ours, "--explain"], case.given, TIME_LIMIT)
    return excerpt(run.output, MOST_LINES) if run.status == 0 and run.output != case.stdout else ""


def folder(problem: str) -> Path:
    return ROOT / "fixtures" / problem


def formats(problem: str) -> list[str]:
    others = {case.format for case in for_judges(problem)} - {STATEMENT}
    return [STATEMENT, *sorted(filter(None, others))]


def check_format(problem: str, name: str) -> None:
    if name not in formats(problem):
        known = ", ".join(formats(problem))
        raise ScriptError(f"{problem} has no format {name!r}; choose from {known}")


def for_judges(problem: str) -> list[Case]:
    """The fixtures of all the formats. There may be none."""
    return _in_order(case for case in _load(folder(problem)) if case.format)


def in_format(problem: str, name: str) -> list[Case]:
    check_format(problem, name)
    return _some([case for case in for_judges(problem) if case.format == name], folder(problem))


def everything(problem: str) -> list[Case]:
    return _some(_load(folder(problem)), folder(problem))


def of_user(top: Path) -> list[Case]:
    """Unlike a fixture, each of these must have a file with its answer."""
    cases = _in_order(case for case in _load(top, (".out", ".ans")) if case.format)
    for case in cases:
        if not any((top / (case.name + suffix)).is_file() for suffix in (".out", ".ans")):
            raise ScriptError(f"{top / case.name}.in has no answer: no .out or .ans is beside it")
    return _some(cases, top)


def _load(top: Path, answers: tuple[str, ...] = (".out",)) -> list[Case]:
    """Every NAME.in at any depth, unless it is hidden or lies among code.

    crates/io-util/tests/shared/cases.rs has the same rule, and a test holds the two together.
    """
    cases = []
    for parent, folders, files in os.walk(top, followlinks=True):
        code = FOLDERS_OF_CODE if Path(parent) == top else ()
        folders[:] = sorted(it for it in folders if not it.startswith(".") and it not in code)
        for path in sorted(Path(parent, it) for it in files if not it.startswith(".")):
            if path.suffix == ".in":
                name = path.relative_to(top).with_suffix("")
                stdout, stderr = _beside(path, answers), _read(_beside(path, [".err"]))
                status = int("invalid" in name.parent.parts)
                cases.append(Case(name.as_posix(), path, stdout, stderr, status))
    return cases


def _in_order(cases: Iterable[Case]) -> list[Case]:
    """The sample, and then the smallest input first."""
    return sorted(cases, key=lambda case: (Path(case.name).name != "sample", case.size))


def _some(cases: list[Case], top: Path) -> list[Case]:
    if not cases:
        raise ScriptError(f"no fixtures in {top}: a case is NAME.in, with its answer in NAME.out")
    return cases


def _beside(path: Path, suffixes: Iterable[str]) -> bytes | Path:
    return next(filter(Path.exists, map(path.with_suffix, suffixes)), b"")


def _read(stream: bytes | Path) -> bytes:
    return stream.read_bytes() if isinstance(stream, Path) else stream
