#!/usr/bin/env python3
"""Writes each problem as one source file that a judge accepts: target/submit/PROBLEM.rs."""

import argparse
import re
import shlex
import shutil
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from support import fixtures, process, rust_source, workspace
from support.terminal import ScriptError, count, excerpt, progress, run_script, say

# SPOJ's limit, the smallest that we know of.
MAX_BYTES = 50_000
COMPILE_SECONDS = 120.0
DEFAULT_COMPILER = "rustc -O"
MAIN = "fn main() {\n    judge_main();\n}"
LIBRARY_FILE = workspace.ROOT / "crates/io-util/src/lib.rs"
LIBRARY = (
    "// Shared by several programs, each of which uses a part.\n"
    "#[allow(dead_code, unused_imports)]\nmod io_util"
)


def anchor_imports(source: str) -> str:
    """Edition 2015 takes `use foo::…` from the crate's root, so say where `foo` is."""
    local = r"\buse\s+(?!(?:crate|self|super|std|core|alloc|io_util)\b)(?=\w+::)"
    return rust_source.replace(source, local, "use self::")


def in_solution(source: str) -> str:
    # An exported macro lives at the crate's root, whichever module defines it.
    source = rust_source.replace(source, r"\bio_util::(?=\w+!)", "crate::")
    library = r"(?<![\w:])(::)?io_util\b(?=::|\s+as\b)"
    return rust_source.replace(anchor_imports(source), library, "crate::io_util")


def in_library(source: str) -> str:
    return rust_source.replace(anchor_imports(source), r"\bcrate::", "crate::io_util::")


def adds_only_unused_methods(source: str, words: Counter[str]) -> bool:
    code = rust_source.mask(source)
    methods = re.findall(r"\bpub(?:\(\w+\))? fn (\w+)", code)
    exports_items = re.search(r"^(pub|#\[macro_export)", code, re.MULTILINE)
    return bool(methods) and not exports_items and all(words[name] == 1 for name in methods)


def bundle(problem: str) -> str:
    solution = rust_source.flatten(workspace.ROOT / f"crates/{problem}/src/lib.rs", in_solution)
    everything = solution + rust_source.flatten(LIBRARY_FILE, in_library)
    words = Counter(re.findall(r"\w+", rust_source.mask(everything)))
    library = rust_source.flatten(
        LIBRARY_FILE, lambda it: "" if adds_only_unused_methods(it, words) else in_library(it)
    )
    source = "\n\n".join([solution.strip(), MAIN, rust_source.as_module(LIBRARY, library)]) + "\n"
    if len(source.encode()) >= MAX_BYTES:
        # Indentation is a quarter of the file, and tabs read as well as spaces.
        return rust_source.replace(source, " {4}", "\t")
    return source


def build(draft: Path, compiler: str) -> str:
    """Compiles `draft` as a judge would, and gives the binary's path."""
    progress(f"{draft.stem}: {compiler}")
    tool, *flags = shlex.split(compiler) or [""]
    binary = str(draft.with_suffix(".exe"))
    command = [workspace.require(tool), *flags, str(draft), "-o", binary]
    run = process.run(command, b"", COMPILE_SECONDS)
    if run.status != 0:
        raise ScriptError(f"`{compiler}` failed: {run.ending}\n{excerpt(run.stderr, 60)}")
    return binary


def check(draft: Path, compiler: str, cases: Sequence[fixtures.Case]) -> None:
    """Raises the reason why a judge with this compiler would not accept `draft`, if any."""
    binary = build(draft, compiler)
    for case in cases:
        progress(f"{draft.stem}: {case.name}")
        if fault := case.fault(process.run([binary], case.given, fixtures.TIME_LIMIT)):
            raise ScriptError(f"built with `{compiler}`, it fails {case.name}\n{fault}")


def publish(problem: str, ready: Path, compilers: Sequence[str]) -> None:
    """Writes `ready` only if it passes every check."""
    source = bundle(problem).encode()
    if len(source) >= MAX_BYTES:
        raise ScriptError(f"it has {len(source):,} bytes, and must stay under {MAX_BYTES:,}")
    cases = [case for it in fixtures.formats(problem) for case in fixtures.in_format(problem, it)]
    with process.scratch_folder() as scratch:
        draft = Path(scratch, ready.name)
        draft.write_bytes(source)
        for compiler in compilers:
            check(draft, compiler, cases)
        ready.parent.mkdir(parents=True, exist_ok=True)
        # Copied under another name first, so that a full disk leaves no half of a ready file.
        shutil.copyfile(draft, ready.with_suffix(".part")).replace(ready)
    passed = f"passed {count(len(cases), 'case')} with {count(len(compilers), 'compiler')}"
    say(f"{workspace.shown(ready)} is ready: {len(source):,} bytes, {passed}")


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


if __name__ == "__main__":
    run_script(main)
