"""Builds and tests a bundle as a judge would, and says why if that fails."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from support.bundle import judges, rustc
from support.bundle.judges_crates import JudgesCrates
from support.bundle.rust.crates import Binary, Crate, Dependency
from support.bundle.rust.includes import REFUSED
from support.bundle.rust.mask import code_in
from support.bundle.rustc import Compile
from support.errors import ScriptError
from support.files import read_text
from support.judging import own_program
from support.judging.rules import Rules
from support.problem.cases import Case
from support.run import cargo
from support.run.compilers import Executable
from support.run.process import Run
from support.run.tools import split_command
from support.sentences.message import write
from support.terminal import progress
from support.text import excerpt, from_output, printable

DEFAULT_COMPILER = "rustc -O"
HOW_TO_COPY = "Unless it is a procedural macro, copy it with `cargo vendor`, and name it by `path`."


class Needs(NamedTuple):
    """What a judge must have to accept a file."""

    # Any one of these will do.
    editions: Sequence[str] = judges.EDITIONS
    crates: Sequence[Dependency] = ()


class _Build(NamedTuple):
    compiler: str
    run: Run
    # It is None if the compiler only checked the source.
    binary: Path | None

    @property
    def has_failed(self) -> bool:
        return self.run.status != 0

    @property
    def report(self) -> str:
        return f"`{self.compiler}` failed: {write(self.run.ending)}\n{excerpt(self.run.stderr, 60)}"


def build(draft: Path, compiler: str) -> str:
    """Compiles `draft` as a judge would, and gives the binary's path."""
    progress(f"{draft.stem}: {compiler}")
    binary = draft.with_suffix(".exe")
    run = rustc.run(Compile([*split_command(compiler), str(draft), "-o", str(binary)]))
    if run.status != 0:
        raise ScriptError(_Build(compiler, run, binary).report)
    return str(binary)


@dataclass(frozen=True)
class Checks:
    """What the bundle of one crate must pass."""

    binary: Binary
    draft: Path
    cases: Sequence[Case]
    rules: Rules

    def with_compilers(self, compilers: Sequence[str]) -> None:
        """Raises the reason why a judge with one of these compilers would refuse the file."""
        for each in self._builds(dict.fromkeys(compilers, True), []):
            if fault := self._fault(each):
                raise self._refusal(each, fault, has_crates=False)

    def in_each_edition(self, crates: JudgesCrates) -> Needs:
        """If the file passes in no edition, this raises its failure in the crate's own."""
        own = self.binary.main.edition
        tested = {judges.NO_FLAG, own}
        builds = self._in_editions({*judges.EDITIONS, own}, tested, crates)
        faults = {edition: self._fault(each) for edition, each in builds.items()}

        # That a file compiles is enough only if it passes the cases wherever they have run.
        have_run = [edition for edition in tested if not builds[edition].has_failed]
        if not have_run or any(faults[edition] for edition in have_run):
            untested = {edition for edition in builds if not faults[edition]} - tested
            for edition, each in self._in_editions(untested, untested, crates).items():
                builds[edition], faults[edition] = each, self._fault(each)

        passed = sorted(edition for edition, fault in faults.items() if not fault)
        if not passed:
            # A failed case says more than the errors of an edition that the file does not fit.
            edition = min([own, *builds], key=lambda edition: builds[edition].has_failed)
            raise self._refusal(builds[edition], faults[edition], has_crates=True)
        return Needs(passed, crates.used_by(from_output(builds[passed[0]].run.stderr)))

    def _in_editions(
        self, editions: set[str], tested: set[str], crates: JudgesCrates
    ) -> dict[str, _Build]:
        """Only the `tested` editions get a binary. They take longest, so they start first."""
        order = sorted(editions, key=lambda edition: (edition not in tested, edition))
        compilers = {_compiler_for(edition): edition in tested for edition in order}
        # The builds share the cores already, and one unit of code is less work than sixteen.
        builds = self._builds(compilers, ["-Ccodegen-units=1", *crates.flags])
        return dict(zip(order, builds, strict=True))

    def _builds(self, compilers: dict[str, bool], flags: Sequence[str]) -> list[_Build]:
        """`compilers` says for each whether it must make a binary."""
        jobs, binaries = [], []
        for number, (compiler, makes_a_binary) in enumerate(compilers.items()):
            # rustc keeps its unfinished files beside the output, so each build gets a folder.
            output = self.draft.parent / str(number) / "program.exe"
            output.parent.mkdir(exist_ok=True)
            command = [*split_command(compiler), *flags, str(self.draft), "-o", str(output)]
            jobs.append(Compile(command if makes_a_binary else [*command, "--emit=metadata"]))
            binaries.append(output if makes_a_binary else None)
        return list(map(_Build, compilers, rustc.run_together(jobs), binaries))

    def _fault(self, build: _Build) -> str:
        """Why a judge would refuse what was built. The text is empty if it would not."""
        if build.has_failed:
            return build.report
        for case in self.cases if build.binary else []:
            progress(f"{self.draft.stem}: {case.name}")
            run = own_program.run_within_limits(Executable([str(build.binary)]), case, self.rules)
            if fault := own_program.fault(case, run, self.rules.comparison):
                name = printable(case.name)
                summary = f"Built with `{build.compiler}`, it fails the case {name}."
                return f"it fails {name}\n{fault}\n{summary}"
        return ""

    def _refusal(self, build: _Build, fault: str, has_crates: bool) -> ScriptError:
        """After a compiler's errors, the last line names their cause."""
        if not build.has_failed:
            return ScriptError(fault)
        errors = from_output(build.run.stderr)
        if refusal := re.search(f"(?m)^error: {REFUSED}(.*)", errors):
            return ScriptError(printable(refusal[1]))
        code = code_in(read_text(self.draft))
        for crate in self.binary.main.with_libraries():
            if part := _missing_part(code, crate, has_crates):
                return ScriptError(f"{fault}\n{part}")
        first_error = re.search(r"(?m)^error.*", errors)
        cause = printable(first_error[0]) if first_error else "see above"
        if not cargo.accepts(self.binary.program):
            return ScriptError(f"{fault}\nCargo does not build the crate either: {cause}")
        summary = "Cargo builds the crate, but this compiler does not build it as one file"
        return ScriptError(f"{fault}\n{summary}: {cause}")


def _compiler_for(edition: str) -> str:
    return DEFAULT_COMPILER + ("" if edition == judges.NO_FLAG else f" --edition {edition}")


def _missing_part(code: str, crate: Crate, has_crates: bool) -> str:
    """Names a part of `crate` that the file uses and the compiler lacks. It is empty if none is.

    `has_crates` says whether the compiler had the crates from a registry.
    """
    for feature in crate.features_left_out:
        if re.search(rf"\b{crate.name}::(\{{[^;]*)?\b{feature}\b", code):
            advice = "Put the solution in lib.rs, as `judge_main`."
            return f"{crate.name}::{feature} is never submitted. {advice}"
    for name, dependency in crate.other_dependencies.items():
        names = f"(?:{name}|{dependency.name})"
        if not re.search(rf"(?<![\w:])(::)?{names}::|\b(use|extern crate) {names}\b", code):
            continue
        if not dependency.is_from_a_registry:
            cause = "a dependency that a bundle cannot hold"
            return f"{crate.name} uses {name}, {cause}. {HOW_TO_COPY}"
        if not has_crates:
            return f"{crate.name} uses {name}, but a --compiler gets no crates. {HOW_TO_COPY}"
    return ""
