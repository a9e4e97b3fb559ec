"""The cases that a user brings with --tests."""

from collections.abc import Mapping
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
    # On Windows, letter case does not tell two names apart.
    in_any_case = {str(path).casefold(): path for path in reversed(files)}
    found = cases.in_judging_order(
        Case(cases.name_of(path, top), path, _answer_to(path, in_any_case), needs_tidying=True)
        for path in inputs
    )
    for case in found:
        if needs_answers and case.answer_source is None:
            advice = "put a .out or .ans beside it, or name a --model"
            raise ScriptError(f"{top / case.name}.in has no answer: {advice}")
        for source in (case.input_source, case.answer_source):
            if isinstance(source, Path) and is_utf16(source):
                raise ScriptError(f"{source} is saved as UTF-16; save it as UTF-8")
    return cases.at_least_one(found, top)


def _answer_to(path: Path, in_any_case: Mapping[str, Path]) -> Path | None:
    for suffix in cases.ANSWER_SUFFIXES:
        wanted = path.with_suffix(suffix)
        if wanted.is_file():
            return wanted
        if other := in_any_case.get(str(wanted).casefold()):
            return other
    return None
