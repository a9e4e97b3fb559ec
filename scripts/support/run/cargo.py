"""Asks cargo to build one of the workspace's crates, or to describe it."""

import json
import subprocess
from pathlib import Path

from support.errors import ScriptError
from support.run.tools import require
from support.terminal import progress
from support.text import excerpt
from support.workspace import ROOT, crate_of


class BuildFailed(ScriptError):
    """Cargo has printed the compiler's errors."""


def build(problem: str) -> str:
    """Builds an optimised binary in little time, and gives its path."""
    return _build(problem, ["--profile", "quick", "--package", problem])


def build_release(problem: str, *more_flags: str) -> str:
    return _build(problem, ["--release", *more_flags, "--package", problem])


def build_example(crate: str, example: str) -> str:
    return _build(example, ["--release", "--package", crate, "--example", example])


def _build(binary: str, more_flags: list[str]) -> str:
    flags = ["--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, *more_flags]
    progress(f"building {binary}")
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    paths = [json.loads(line).get("executable") for line in cargo.stdout.splitlines()]
    built = [str(path) for path in paths if path]
    # A crate's only program may have any name.
    named = built if len(built) == 1 else [path for path in built if Path(path).stem == binary]
    if cargo.returncode != 0 or not named:
        raise BuildFailed(f"cargo could not build {binary}")
    return named[0]


def ask(folder: Path, subcommand: str, *flags: str) -> str:
    """What that subcommand prints about the package in `folder`."""
    manifest = f"--manifest-path={folder / 'Cargo.toml'}"
    command = [require("cargo"), subcommand, "--quiet", "--color=never", manifest, *flags]
    cargo = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if cargo.returncode != 0:
        cause = " ".join(excerpt(cargo.stderr).split())
        raise ScriptError(f"`cargo {subcommand}` failed: {cause}")
    return cargo.stdout.decode()


def accepts(problem: str) -> bool:
    """Whether the crate compiles."""
    try:
        ask(crate_of(problem), "check")
    except ScriptError:
        return False
    return True
