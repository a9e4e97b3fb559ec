"""A problem's fixtures, and the exact comparison that our own programs must pass."""

from dataclasses import dataclass
from pathlib import Path

from .process import Run
from .terminal import ScriptError, diff
from .workspace import ROOT

# The format of the fixtures at the top of a problem's folder. Any other has a folder of its name.
STATEMENT = "statement"
NOT_FORMATS = ("lenient", "invalid")
# Far more than our programs need. It only stops one that hangs.
TIME_LIMIT = 20.0


@dataclass(frozen=True)
class Case:
    name: str
    given: bytes
    stdout: bytes
    stderr: bytes = b""
    status: int = 0

    def fault(self, run: Run) -> str:
        """What is wrong with `run`: nothing, if it is exactly as expected."""
        if run.timed_out or run.flooded:
            return run.ending
        faults = [f"{run.ending}, expected {self.status}"] * (run.status != self.status)
        streams = ("stdout", self.stdout, run.output), ("stderr", self.stderr, run.stderr)
        for stream, expected, found in streams:
            if expected != found:
                faults.append(f"{stream} differs\n{diff(expected, found)}")
        return "\n".join(faults)


def folder(problem: str) -> Path:
    return ROOT / "fixtures" / problem


def formats(problem: str) -> list[str]:
    others = {path.parent.name for path in folder(problem).glob("*/*.in")}
    return [STATEMENT, *sorted(others.difference(NOT_FORMATS))]


def check_format(problem: str, name: str) -> None:
    if name not in formats(problem):
        known = ", ".join(formats(problem))
        raise ScriptError(f"{problem} has no format {name!r}; choose from {known}")


def in_format(problem: str, name: str) -> list[Case]:
    """What a judge of that format may send: the sample, then the smallest input first."""
    check_format(problem, name)
    cases = _load(problem, "*.in" if name == STATEMENT else f"{name}/*.in")
    return sorted(cases, key=lambda case: (Path(case.name).name != "sample", len(case.given)))


def everything(problem: str) -> list[Case]:
    return _load(problem, "**/*.in")


def _load(problem: str, pattern: str) -> list[Case]:
    top = folder(problem)
    paths = sorted(top.glob(pattern), key=lambda path: (path.parent, path.stem))
    if not paths:
        raise ScriptError(f"no fixtures in {top}")
    return [
        Case(
            name=path.relative_to(top).with_suffix("").as_posix(),
            given=path.read_bytes(),
            stdout=_read_if_there(path.with_suffix(".out")),
            stderr=_read_if_there(path.with_suffix(".err")),
            status=int(path.parent.name == "invalid"),
        )
        for path in paths
    ]


def _read_if_there(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""
