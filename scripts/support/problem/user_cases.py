"""The cases that a user brings with --tests."""

from pathlib import Path

from support.errors import ScriptError
from support.problem import cases
from support.problem.cases import Case


def load(top: Path) -> list[Case]:
    """Unlike a fixture, each of these must have a file with its answer."""
    inputs = [path for path in cases.files_in(top) if path.suffix == ".in"]
    found = [Case(cases.name_of(path, top), path, _answer_beside(path)) for path in inputs]
    found = cases.in_judging_order(found)
    for case in found:
        if not isinstance(case.answer_source, Path):
            raise ScriptError(f"{top / case.name}.in has no answer: no .out or .ans is beside it")
    return cases.at_least_one(found, top)


def _answer_beside(path: Path) -> Path | bytes:
    for suffix in (".out", ".ans"):
        if path.with_suffix(suffix).is_file():
            return path.with_suffix(suffix)
    return b""
