"""Writes each problem as one source file that a judge accepts: target/submit/PROBLEM.rs."""

import argparse
import json
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from support import workspace
from support.errors import ScriptError
from support.export import bundler, rust_source
from support.files import replace_file, scratch_folder, shown
from support.problem import fixtures
from support.run import process, tools
from support.terminal import progress, say
from support.text import count, excerpt

COMPILE_SECONDS = 120.0
DEFAULT_COMPILER = "rustc -O"
NEWER_COMPILERS = [DEFAULT_COMPILER, *(f"rustc -O --edition {it}" for it in (2021, 2024))]


def compile_with(compiler: str, draft: Path, *flags: str) -> process.Run:
    progress(f"{draft.stem}: {compiler}")
    command = [*tools.split_command(compiler), *flags, str(draft)]
    return process.run([*command, "-o", str(draft.with_suffix(".exe"))], b"", COMPILE_SECONDS)


def compiles(source: str, compiler: str) -> bool:
    with scratch_folder() as scratch:
        draft = Path(scratch, "trial.rs")
        draft.write_bytes(source.encode())
        return compile_with(compiler, draft, "--emit=metadata", "--cap-lints=allow").status == 0


def bundle(problem: str, compiler: str = DEFAULT_COMPILER) -> str:
    return bundler.bundle(problem, lambda source: compiles(source, compiler))


def build(draft: Path, compiler: str) -> str:
    """Compiles `draft` as a judge would, and gives the binary's path."""
    run = compile_with(compiler, draft)
    if run.status != 0:
        failure = f"`{compiler}` failed: {run.ending}\n{excerpt(run.stderr, 60)}"
        raise ScriptError(f"{failure}\n{advice(draft, compiler)}".strip())
    return str(draft.with_suffix(".exe"))


def advice(draft: Path, compiler: str) -> str:
    """Why a crate that cargo builds may fail as one file, and what to do."""
    source = draft.read_text(encoding="utf-8")
    code = rust_source.mask(source)
    if re.search(r"\bio_util::(\{[^;]*)?\bcli\b", code):
        return "io_util::cli is never submitted. Put the solution in lib.rs, as `judge_main`."
    for name in dependencies(draft.stem):
        if re.search(rf"\b{name}::|\b(use|crate) {name}\b", code):
            return f"It uses {name}, a dependency that no judge has. Use only std and io-util."
    if shutil.which("rustc") and not compiles(source, compiler):
        for newer in NEWER_COMPILERS:
            if compiles(source, newer):
                edition = "" if "--edition" in compiler else " (with no flag, edition 2015)"
                return (
                    f"It uses Rust that `{compiler}` lacks{edition}. If your judge is newer, check "
                    f'with --compiler "{newer}". If not, rewrite what the error points at.'
                )
    return ""


def dependencies(problem: str) -> list[str]:
    if not shutil.which("cargo"):
        return []
    manifest = f"--manifest-path={workspace.ROOT}/Cargo.toml"
    command = ["cargo", "metadata", "--no-deps", "--format-version=1", manifest]
    crates = json.loads(process.run(command, b"", COMPILE_SECONDS).output or "{}")
    used = (it["dependencies"] for it in crates.get("packages", []) if it["name"] == problem)
    names = (it["rename"] or it["name"] for it in next(used, []))
    return [name.replace("-", "_") for name in names if name != "io-util"]


def check(draft: Path, compiler: str, cases: Sequence[fixtures.Case]) -> None:
    """Raises the reason why a judge with this compiler would not accept `draft`, if any."""
    binary = build(draft, compiler)
    for case in cases:
        progress(f"{draft.stem}: {case.name}")
        if fault := case.fault(process.run([binary], case.given, fixtures.TIME_LIMIT)):
            raise ScriptError(f"built with `{compiler}`, it fails {case.name}\n{fault}")


def publish(problem: str, ready: Path, compilers: Sequence[str]) -> None:
    """Writes `ready` only if it passes every check."""
    source = bundle(problem, compilers[0]).encode()
    if len(source) >= bundler.MAX_BYTES:
        raise ScriptError(
            f"it has {len(source):,} bytes, and must stay under {bundler.MAX_BYTES:,}"
        )
    cases = fixtures.for_judges(problem)
    with scratch_folder() as scratch:
        draft = Path(scratch, ready.name)
        draft.write_bytes(source)
        for compiler in compilers:
            check(draft, compiler, cases)
    ready.parent.mkdir(parents=True, exist_ok=True)
    replace_file(ready, source)
    path, size, checked = shown(ready), len(source), count(len(compilers), "compiler")
    if cases:
        say(f"{path} is ready: {size:,} bytes, passed {count(len(cases), 'case')} with {checked}")
    else:
        say(f"{path} is written: {size:,} bytes, built with {checked}")
        say(f"It is untested: no case was run, because fixtures/{problem} has none.")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument(
        "--compiler",
        action="append",
        metavar="COMMAND",
        help=f"check with this instead of `{DEFAULT_COMPILER}`; may be repeated",
    )
    arguments = parser.parse_args()
    failed = False
    for problem in workspace.choose(arguments.problems):
        ready = workspace.TARGET / "submit" / f"{problem}.rs"
        ready.unlink(missing_ok=True)
        try:
            publish(problem, ready, arguments.compiler or [DEFAULT_COMPILER])
        except (ScriptError, OSError, ValueError) as error:
            say(f"{problem} cannot be submitted: {error}")
            failed = True
    return int(failed)
