"""The cases that a user brings with --tests."""

from pathlib import Path

from support.errors import ScriptError
from support.files import is_utf16
from support.problem import cases
from support.problem.cases import Case


def load(top: Path, needs_answers: bool) -> list[Case]:
    """Unlike a fixture, a case here that has no file for its answer has no answer."""
    files = cases.files_in(top)
    for path in files:
        if path.name.lower().endswith((".in.txt", ".out.txt", ".ans.txt")):
            raise ScriptError(f"{path} is no case: remove the .txt that an editor has added")
    inputs = [path for path in files if path.suffix.lower() == ".in"]
    found = cases.in_judging_order(_case(path, files, top) for path in inputs)
    for case in found:
        if needs_answers and case.answer_source is None:
            advice = "put a .out or .ans beside it, or name a --model"
            raise ScriptError(f"{top / case.name}.in has no answer: {advice}")
        for source in (case.input_source, case.answer_source):
            if isinstance(source, Path) and is_utf16(source):
                raise ScriptError(f"{source} is saved as UTF-16; save it as UTF-8")
    return cases.at_least_one(found, top)


def _case(path: Path, files: list[Path], top: Path) -> Case:
    return Case(cases.name_of(path, top), path, _answer_to(path, files), needs_tidying=True)


def _answer_to(path: Path, files: list[Path]) -> Path | None:
    """On Windows, letter case does not tell two names apart."""
    for suffix in (".out", ".ans"):
        wanted = path.with_suffix(suffix)
        if wanted.is_file():
            return wanted
        for other in files:
            if str(other).casefold() == str(wanted).casefold():
                return other
    return None
