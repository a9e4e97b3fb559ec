"""The cases that a problem keeps in fixtures/."""

from pathlib import Path

from support.errors import ScriptError
from support.problem import cases
from support.problem.cases import STATEMENT, Case
from support.terminal import tell
from support.text import count
from support.workspace import ROOT, fixtures_of

# The formats of other judges that our own problems have.
OUR_FORMATS = ("usaco", "ioi")


def everything(problem: str) -> list[Case]:
    """All the fixtures, with those in invalid/ and lenient/."""
    return cases.at_least_one(_load(problem), fixtures_of(problem))


def has_any(problem: str) -> bool:
    return bool(_load(problem))


def for_judges(problem: str) -> list[Case]:
    """The fixtures of all the formats. There may be none."""
    return cases.in_judging_order(_load(problem))


def in_format(problem: str, format: str) -> list[Case]:
    check_format(problem, format)
    chosen = [case for case in for_judges(problem) if case.format == format]
    return cases.at_least_one(chosen, fixtures_of(problem))


def say_what_is_left_out(problem: str, format: str) -> None:
    """Names each folder of cases that is not run. Such a folder counts as another format."""
    for other in formats(problem):
        if other not in (format, STATEMENT, *OUR_FORMATS):
            left_out = count(len(in_format(problem, other)), "case")
            tell(f"left out {left_out} in fixtures/{problem}/{other}: a folder is another format")


def formats(problem: str) -> list[str]:
    found = {case.format for case in for_judges(problem) if case.format}
    return [STATEMENT, *sorted(found - {STATEMENT})]


def check_format(problem: str, format: str) -> None:
    known = formats(problem)
    if format not in known:
        raise ScriptError(f"{problem} has no format {format!r}; choose from {', '.join(known)}")


def answer_file(path: Path) -> Path:
    """The answer's file for the input in `path`. It may not exist."""
    files = [path.with_suffix(suffix) for suffix in cases.ANSWER_SUFFIXES]
    return next(filter(Path.exists, files), files[0])


def _load(problem: str) -> list[Case]:
    top = fixtures_of(problem)
    inputs = [path for path in cases.files_in(top) if path.suffix == ".in"]
    # No judge looks at stderr. We do, if the problem has at least one .err file.
    stderr_counts = any(path.with_suffix(".err").exists() for path in inputs)
    return [_case(path, top, stderr_counts) for path in inputs]


def _case(path: Path, top: Path, stderr_counts: bool) -> Case:
    """The case whose input is in `path`. A missing .out or .err counts as an empty one."""
    answer, stderr = answer_file(path), path.with_suffix(".err")
    expected_stderr = stderr.read_bytes() if stderr.exists() else b""
    is_refusal = "invalid" in path.relative_to(top).parent.parts
    return Case(
        cases.name_of(path, top),
        path,
        answer if answer.exists() else b"",
        expected_stderr if stderr_counts else None,
        status=1 if is_refusal else 0,
        missing_file="" if answer.exists() else answer.relative_to(ROOT).as_posix(),
    )
