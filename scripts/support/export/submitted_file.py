"""Builds and tests a bundle as a judge would, and says what to do if that fails."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from support.errors import ScriptError
from support.export import bundler
from support.export.bundler import Bundle
from support.export.rust import mask as rust_mask
from support.files import read_text, scratch_folder
from support.judging import own_program
from support.judging.comparison import Comparison
from support.problem.cases import Case
from support.run import cargo, process
from support.run.process import Limits, Run
from support.run.tools import split_command
from support.sentences.message import write
from support.terminal import progress
from support.text import excerpt
from support.workspace import problems

COMPILE_LIMITS = Limits(120.0)
DEFAULT_COMPILER = "rustc -O"
NEWER_COMPILERS = [DEFAULT_COMPILER, "rustc -O --edition 2021", "rustc -O --edition 2024"]
WITHOUT_A_DEPENDENCY = "Use only std and io-util or, if your judge has it, submit your own source."
UNRESOLVED_IMPORT = r"E0432\]: unresolved imports? `(\w+)`"


def bundle(problem: str, compiler: str = DEFAULT_COMPILER) -> Bundle:
    """The problem as one source, with no more of io-util than `compiler` needs."""
    return with_io_util(bundler.crate_as_text(cargo.describe(problem)), compiler)


def with_io_util(solution: str, compiler: str = DEFAULT_COMPILER) -> Bundle:
    return bundler.with_io_util(solution, lambda source: _compiles(source, compiler))


def build(draft: Path, compiler: str) -> str:
    """Compiles `draft` as a judge would, and gives the binary's path."""
    run = _compile(draft, compiler)
    if run.status != 0:
        failure = f"`{compiler}` failed: {write(run.ending)}\n{excerpt(run.stderr, 60)}"
        raise ScriptError(f"{failure}\n{_advice(draft, compiler, run.stderr)}".strip())
    return str(draft.with_suffix(".exe"))


def check(draft: Path, compiler: str, cases: Sequence[Case], comparison: Comparison) -> None:
    """Raises the reason why a judge with this compiler would not accept `draft`, if any."""
    binary = build(draft, compiler)
    for case in cases:
        progress(f"{draft.stem}: {case.name}")
        if fault := own_program.fault(case, process.run([binary], case.given), comparison):
            raise ScriptError(f"built with `{compiler}`, it fails {case.name}\n{fault}")


def _compile(draft: Path, compiler: str, *flags: str) -> Run:
    progress(f"{draft.stem}: {compiler}")
    command = [*split_command(compiler), *flags, str(draft), "-o", str(draft.with_suffix(".exe"))]
    return process.run(command, b"", COMPILE_LIMITS)


def _compiles(source: str, compiler: str) -> bool:
    with scratch_folder() as scratch:
        draft = scratch / "trial.rs"
        draft.write_bytes(source.encode())
        return _compile(draft, compiler, "--emit=metadata", "--cap-lints=allow").status == 0


def _advice(draft: Path, compiler: str, errors: bytes) -> str:
    """Why a crate that cargo builds may fail as one file, and what to do."""
    source = read_text(draft)
    code = rust_mask.mask(source)
    if re.search(r"\bio_util::(\{[^;]*)?\bcli\b", code):
        return "io_util::cli is never submitted. Put the solution in lib.rs, as `judge_main`."
    if draft.stem not in problems():  # The benchmark bundles an example too.
        return ""
    crate = cargo.describe(draft.stem)
    for name, library in crate.dependencies.items():
        if name != "io_util" and re.search(rf"\b{name}::|\b(use|crate) {name}\b", code):
            advice = _as_a_module(name, library, crate.main) if library else WITHOUT_A_DEPENDENCY
            return f"It uses {name}, a dependency that a bundle cannot hold. {advice}"
    for macro in re.findall(UNRESOLVED_IMPORT, errors.decode(errors="replace")):
        if re.search(rf"\bas {macro};", code) and "#[macro_export" in code:
            return f"It imports the macro {macro} by its bare name. Write `use crate::{macro};`."
    if shutil.which("rustc") and not _compiles(source, compiler):
        for newer in NEWER_COMPILERS:
            if _compiles(source, newer):
                edition = "" if "--edition" in compiler else " (with no flag, edition 2015)"
                return (
                    f"It uses Rust that `{compiler}` lacks{edition}. If your judge is newer, check "
                    f'with --compiler "{newer}". If not, rewrite what the error points at.'
                )
    return ""


def _as_a_module(name: str, library: Path, main: Path) -> str:
    """How to submit a library of the user's own."""
    path = Path(os.path.relpath(library, main.parent)).as_posix()
    return (
        "Take it out of Cargo.toml, and put this at the top of your main.rs or lib.rs:\n"
        f'    #[path = "{path}"] mod {name};\n'
        f"Its path is then crate::{name}, also where the library itself says crate."
    )
