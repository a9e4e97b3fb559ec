"""Finds the compiler that cargo uses, and runs it on a joined file, several times at once."""

import functools
import re
import shlex
import shutil
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from support.errors import ScriptError
from support.files import replace_file
from support.run import parallel, process
from support.run.manifests import ask
from support.run.process import Limits, Run
from support.run.tools import require, split_command
from support.text import from_output
from support.workspace import TARGET

# The compiler's own output is far larger than a solution's.
COMPILE_LIMITS = Limits(120.0, output=1 << 30, has_large_stack=False)
EMPTY_PACKAGE = """
package = { name = "empty", version = "0.0.0", edition = "2021" }
lib.path = "lib.rs"
[workspace]
"""


class Compile(NamedTuple):
    command: Sequence[str]
    # For a command that reads its source from stdin.
    source: str = ""


@functools.cache
def of_cargo() -> str:
    """The path of the compiler that cargo uses in our workspace.

    A `rust-toolchain.toml`, the variable RUSTC or cargo's settings may choose it. No other compiler
    can read the crates that cargo has built.
    """
    # The folder stays, because cargo keeps there what it has learnt about the compiler.
    folder = TARGET / "empty-package"
    replace_file(folder / "Cargo.toml", EMPTY_PACKAGE.encode())
    replace_file(folder / "lib.rs", b"")
    printed = ask(folder, "rustc", "--", "--print=sysroot")
    return shutil.which("rustc", path=Path(printed.strip(), "bin")) or require("rustc")


def command_of(compiler: str) -> list[str]:
    """The words of a command. A plain `rustc` is cargo's, unless a word like `+1.56.1` follows."""
    if found := re.match(r"\s*rustc(?=\s|$)(?!\s*\+)", compiler):
        return split_command(shlex.quote(of_cargo()) + compiler[found.end() :])
    return split_command(compiler)


def version_of(compiler: str) -> str:
    """Such as `Rust 1.89.0`. For a command that does not say, it is the command."""
    printed = from_output(run(Compile([*command_of(compiler), "--version"])).output)
    found = re.match(r"rustc (\S+)", printed)
    return f"Rust {found[1]}" if found else f"`{compiler}`"


def run(job: Compile) -> Run:
    return process.run(job.command, job.source.encode(), COMPILE_LIMITS)


def run_together(jobs: Sequence[Compile]) -> list[Run]:
    # With one more than the cores, a short compile does not wait until two long ones have ended.
    runs = parallel.run_all(run, jobs, parallel.jobs() + 1, "compiling")
    if None in runs:
        raise ScriptError("the compiler was killed")
    return [each for each in runs if each]
