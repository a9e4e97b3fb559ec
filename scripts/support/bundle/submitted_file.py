"""Builds and tests a bundle as a judge would, and says why if that fails."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.bundle import rustc
from support.bundle.rust.crates import Crate
from support.bundle.rust.includes import REFUSED
from support.bundle.rust.mask import code_in
from support.errors import ScriptError
from support.files import read_text
from support.judging import own_program
from support.judging.checker import CheckerFailed
from support.judging.rules import Rules
from support.problem.cases import Case
from support.run import cargo
from support.run.tools import split_command
from support.sentences.message import write
from support.terminal import progress
from support.text import excerpt, from_output, printable

DEFAULT_COMPILER = "rustc -O"
# The edition that each judge builds with. One that passes no flag gets 2015.
JUDGES = {
    "2015": ["omegaUp", "DOMjudge", "CMS", "Judge0"],
    "2021": ["DMOJ", "Kattis"],
    "2024": ["Luogu", "Codeforces", "AtCoder"],
}


class NotBuilt(ScriptError):
    """The compiler refused the file."""

    def __init__(self, report: str, errors: str) -> None:
        super().__init__(report)
        first_error = re.search(r"(?m)^error.*", errors)
        self.first_error = printable(first_error[0]) if first_error else ""


def build(draft: Path, compiler: str) -> str:
    """Compiles `draft` as a judge would, and gives the binary's path."""
    progress(f"{draft.stem}: {compiler}")
    binary = str(draft.with_suffix(".exe"))
    run = rustc.run(rustc.Compile([*split_command(compiler), str(draft), "-o", binary]))
    if refusal := re.search(f"(?m)^error: {REFUSED}(.*)", from_output(run.stderr)):
        raise ScriptError(printable(refusal[1]))
    if run.status != 0:
        report = f"`{compiler}` failed: {write(run.ending)}\n{excerpt(run.stderr, 60)}"
        raise NotBuilt(report, from_output(run.stderr))
    return binary


@dataclass(frozen=True)
class Checks:
    """What the bundle of one crate must pass."""

    crate: Crate
    cases: Sequence[Case]
    rules: Rules
    # Those that the user has named.
    compilers: Sequence[str]

    def run(self, draft: Path) -> list[str]:
        """Gives the editions that `draft` needs, if 2015 will not do, or raises why it fails."""
        for compiler in self.compilers:
            self._check(draft, compiler)
        return [] if self.compilers else self._editions_needed(draft)

    def _check(self, draft: Path, compiler: str) -> None:
        """Raises the reason why a judge with this compiler would not accept `draft`, if any."""
        binary = build(draft, compiler)
        for case in self.cases:
            progress(f"{draft.stem}: {case.name}")
            run = own_program.run_within_limits(binary, case, self.rules)
            if fault := own_program.fault(case, run, self.rules.comparison):
                summary = f"Built with `{compiler}`, it fails the case {printable(case.name)}."
                raise ScriptError(f"it fails {printable(case.name)}\n{fault}\n{summary}")

    def _editions_needed(self, draft: Path) -> list[str]:
        """If it passes in no edition, this raises the failure in the crate's own."""
        if not (failure := self._failure_as(draft, "2015")):
            return []
        own = self.crate.edition
        failures = {own: failure if own == "2015" else self._failure_as(draft, own)}
        # A library may need a newer edition than the problem has. Else no other one can help.
        newest = max(crate.edition for crate in self.crate.with_libraries())
        if not failures[own] or newest > own:
            for edition in JUDGES.keys() - {"2015", own}:
                failures[edition] = self._failure_as(draft, edition)
        passed = sorted(edition for edition, failure in failures.items() if not failure)
        if not passed:
            raise failures[own] or failure
        return passed

    def _failure_as(self, draft: Path, edition: str) -> ScriptError | None:
        flag = "" if edition == "2015" else f" --edition {edition}"
        try:
            self._check(draft, DEFAULT_COMPILER + flag)
        except CheckerFailed:
            raise  # That says nothing about the file.
        except ScriptError as failure:
            return failure
        return None


def judges_without(editions: Sequence[str]) -> list[str]:
    return [judge for edition in JUDGES if edition not in editions for judge in JUDGES[edition]]


def _missing_part(draft: Path, crate: Crate) -> str:
    """Says what the file uses that no bundle can hold. It is empty if there is no such part."""
    code = code_in(read_text(draft))
    for each in crate.with_libraries():
        for feature in each.features_left_out:
            if re.search(rf"\b{each.name}::(\{{[^;]*)?\b{feature}\b", code):
                return (
                    f"{each.name}::{feature} is never submitted. "
                    "Put the solution in lib.rs, as `judge_main`."
                )
        for name in each.other_dependencies:
            if re.search(rf"(?<![\w:])(::)?{name}::|\b(use|extern crate) {name}\b", code):
                return (
                    f"{each.name} uses {name}, a dependency that a bundle cannot hold. Unless it "
                    "is a procedural macro, copy it with `cargo vendor`, and name it by `path`."
                )
    return ""


def why_not_built(failure: NotBuilt, draft: Path, crate: Crate, problem: str) -> str:
    """The last line of the report."""
    if part := _missing_part(draft, crate):
        return part
    cause = failure.first_error or "see above"
    if not cargo.accepts(problem):
        return f"Cargo does not build the crate either: {cause}"
    return f"Cargo builds the crate, but this compiler does not build it as one file: {cause}"
