"""Builds and tests a bundle as a judge would, and says why if that fails."""

import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from support.bundle.checking import compiled_code, editions, judges, rustc
from support.bundle.checking.compiled_code import CompiledCode
from support.bundle.checking.editions import Difference, Library, Origins, lines_of
from support.bundle.checking.judges_crates import JudgesCrates
from support.bundle.checking.rustc import Compile
from support.bundle.joining.layout import possible_crates_in
from support.bundle.joining.refusals import REFUSED
from support.bundle.reading.crates import Binary, Crate, Dependency
from support.bundle.reading.syntax import Code
from support.errors import ScriptError
from support.judging import own_program
from support.judging.rules import Rules
from support.problem.cases import Case
from support.run import cargo
from support.run.compilers import Executable
from support.run.process import Run
from support.sentences.message import write
from support.terminal import progress
from support.text import excerpt, from_output, printable

DEFAULT_COMPILER = "rustc -O"
# The editions whose code can be compared.
NEWER = ("2021", "2024")
PRINTS_ITS_CODE = [*compiled_code.FLAGS, f"--crate-name={editions.CRATE}"]
HOW_TO_COPY = "Unless it is a procedural macro, copy it with `cargo vendor`, and name it by `path`."


class Needs(NamedTuple):
    """What a judge must have to accept a file."""

    # The editions in which it builds and passes the cases. Any one of these will do.
    editions: Sequence[str] = judges.EDITIONS
    crates: Sequence[Dependency] = ()
    # For each edition in which it builds but may mean something else, the places where it may.
    doubts: Mapping[str, Sequence[str]] = {}


class CaseFailed(ScriptError):
    """The file builds, but gives a wrong answer, crashes or breaks a limit."""


class _Job(NamedTuple):
    # The command as a report shows it.
    compiler: str
    flags: Sequence[str] = ()
    makes_a_binary: bool = True


class _Build(NamedTuple):
    compiler: str
    run: Run
    # It is None if the compiler has printed its code instead.
    binary: Path | None

    @property
    def has_failed(self) -> bool:
        return self.run.status != 0

    @property
    def stderr(self) -> str:
        return from_output(self.run.stderr)

    @property
    def report(self) -> str:
        return f"`{self.compiler}` failed: {write(self.run.ending)}\n{excerpt(self.run.stderr, 60)}"


def build(draft: Path, compiler: str) -> str:
    """Compiles `draft` as a judge would, and gives the binary's path."""
    progress(f"{draft.stem}: {compiler}")
    binary = draft.with_suffix(".exe")
    run = rustc.run(Compile([*rustc.command_of(compiler), str(draft), "-o", str(binary)]))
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
    origins: Origins

    def with_compilers(self, compilers: Sequence[str]) -> None:
        """Raises the reason why a judge with one of these compilers would refuse the file."""
        for each in self._builds([_Job(compiler) for compiler in compilers]):
            if fault := self._fault(each):
                raise self._refusal(each, fault, crates=None)

    def in_each_edition(self, crates: JudgesCrates) -> Needs:
        """If the file passes in no edition, this raises its failure in the crate's own."""
        own = self.origins.edition
        newer = own if own in NEWER else NEWER[0]
        [other] = set(NEWER) - {newer}
        tested = sorted({judges.NO_FLAG, own, newer})
        # The binaries take longest, so they start first.
        jobs = [_in_edition(edition, crates) for edition in tested]
        jobs += [_in_edition(edition, crates, PRINTS_ITS_CODE) for edition in NEWER]
        *with_a_binary, as_2021, as_2024 = self._builds(jobs)
        builds = dict(zip(tested, with_a_binary, strict=True))
        with_code = {"2021": as_2021, "2024": as_2024}
        in_the_code = self._differences_in(with_code, crates)

        faults = {edition: self._fault(each) for edition, each in builds.items()}
        builds[other] = with_code[other]
        if not builds[other].has_failed and (in_the_code or faults[newer]):
            [builds[other]] = self._builds([_in_edition(other, crates)])
        faults[other] = self._fault(builds[other])

        passed = sorted(edition for edition, fault in faults.items() if not fault)
        if not passed:
            # A failed case says more than the errors of an edition that the file does not fit.
            edition = min([own, *builds], key=lambda edition: builds[edition].has_failed)
            raise self._refusal(builds[edition], faults[edition], crates)

        built = sorted(edition for edition, each in builds.items() if not each.has_failed)
        reports = "".join(builds[edition].stderr for edition in built if edition not in NEWER)
        differences = [*editions.from_2021_on(reports, self.origins), *in_the_code]
        doubts = {
            edition: places
            for edition in built
            if (places := [each.place for each in differences if each.shows_in(edition)])
        }
        return Needs(passed, crates.used_by(builds[passed[0]].stderr), doubts)

    def _differences_in(
        self, with_code: Mapping[str, _Build], crates: JudgesCrates
    ) -> list[Difference]:
        """Those between 2021 and 2024. There are none if the file is not valid in both."""
        codes = []
        for edition, build in with_code.items():
            # An error that is only a lint, as for a `static mut`, does not change what code means.
            if build.has_failed and "#[deny(" in build.stderr:
                flags = [*PRINTS_ITS_CODE, "--cap-lints=allow"]
                [build] = self._builds([_in_edition(edition, crates, flags)])
            if build.has_failed:
                return []
            codes.append(CompiledCode(build.run.output))
        return editions.from_2024_on(codes[0], codes[1], self.origins)

    def _builds(self, jobs: Sequence[_Job]) -> list[_Build]:
        compiles, binaries = [], []
        for job in jobs:
            command = [*rustc.command_of(job.compiler), *job.flags, str(self.draft)]
            binary = None
            if job.makes_a_binary:
                # rustc keeps its unfinished files beside the output, so each build gets a folder.
                binary = Path(tempfile.mkdtemp(dir=self.draft.parent), "program.exe")
                command += ["-o", str(binary)]
            compiles.append(Compile(command))
            binaries.append(binary)
        compilers = [job.compiler for job in jobs]
        return list(map(_Build, compilers, rustc.run_together(compiles), binaries))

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

    def _refusal(self, build: _Build, fault: str, crates: JudgesCrates | None) -> ScriptError:
        """After a compiler's errors, the last line names their cause.

        `crates` is None for a --compiler, which gets none.
        """
        if not build.has_failed:
            return CaseFailed(fault)
        errors = build.stderr
        if refusal := re.search(f"(?m)^error: {REFUSED}(.*)", errors):
            return ScriptError(printable(refusal[1]))
        for crate in self.binary.main.with_libraries():
            if part := _missing_part(self.origins.code, crate, has_crates=crates is not None):
                return ScriptError(f"{fault}\n{part}")
        first_error = re.search(r"(?m)^error.*", errors)
        cause = printable(first_error[0]) if first_error else "see above"
        if not cargo.accepts(self.binary.program):
            return ScriptError(f"{fault}\nCargo does not build the crate either: {cause}")
        summary = "Cargo builds the crate, but this compiler does not build it as one file"
        if crates is not None and (library := self._library_of_another_edition(build, crates)):
            summary = (
                f"No one edition fits the file. The program needs edition {self.origins.edition}, "
                f"but the library {library.name} is written for {library.edition}"
            )
        return ScriptError(f"{fault}\n{summary}: {cause}")

    def _library_of_another_edition(self, build: _Build, crates: JudgesCrates) -> Library | None:
        """The library that has errors in `build`, and none in its own edition, if there is one."""

        def libraries_with_errors(build: _Build) -> list[Library | None]:
            return [self.origins.library_at(line) for line in lines_of("error", build.stderr)]

        for library in dict.fromkeys(libraries_with_errors(build)):
            if library and library.edition != self.origins.edition:
                [as_its_own] = self._builds([_in_edition(library.edition, crates, PRINTS_ITS_CODE)])
                if library not in libraries_with_errors(as_its_own):
                    return library
        return None


def _in_edition(edition: str, crates: JudgesCrates, for_its_code: Sequence[str] = ()) -> _Job:
    """With no flags `for_its_code`, the job makes a binary as a judge would."""
    compiler = "rustc" if for_its_code else DEFAULT_COMPILER
    if edition != judges.NO_FLAG:
        compiler += f" --edition {edition}"
    # The builds share the cores already, and one unit of code is less work than sixteen. Without
    # std's debug information, the linker has less to copy.
    flags = [
        *(for_its_code or ["-Ccodegen-units=1", "-Cstrip=debuginfo"]),
        *editions.LINT_FLAGS,
        *crates.flags,
    ]
    return _Job(compiler, flags, makes_a_binary=not for_its_code)


def _missing_part(code: Code, crate: Crate, has_crates: bool) -> str:
    """Names a part of `crate` that the file uses and the compiler lacks. It is empty if none is.

    `has_crates` says whether the compiler had the crates from a registry.
    """
    for feature in crate.features_left_out:
        if any(feature in path.parts and crate.name in path.parts for path in code.paths):
            advice = "Put the solution in lib.rs, as `judge_main`."
            return f"{crate.name}::{feature} is never submitted. {advice}"
    named = possible_crates_in(code)
    for name, dependency in crate.other_dependencies.items():
        if dependency.name not in named:
            continue
        if not dependency.is_from_a_registry:
            cause = "a dependency that a bundle cannot hold"
            return f"{crate.name} uses {name}, {cause}. {HOW_TO_COPY}"
        if not has_crates:
            return f"{crate.name} uses {name}, but a --compiler gets no crates. {HOW_TO_COPY}"
    return ""
