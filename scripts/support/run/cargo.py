"""Asks cargo to build one of the workspace's crates."""

import json
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from support.errors import ScriptError
from support.run.manifests import ask
from support.run.tools import require
from support.terminal import progress
from support.workspace import ROOT, crate_of


class BuildFailed(ScriptError):
    """Cargo has printed the compiler's errors."""


class Library(NamedTuple):
    package_id: str
    file: Path


def build(problem: str) -> str:
    """Builds an optimised binary in little time, and gives its path."""
    return _build(problem, ["--profile", "quick", "--package", problem])


def build_release(problem: str, *more_flags: str) -> str:
    return _build(problem, ["--release", *more_flags, "--package", problem])


def build_example(crate: str, example: str) -> str:
    return _build(example, ["--release", "--package", crate, "--example", example])


def build_libraries(problem: str) -> list[Library]:
    """The compiled dependencies of the problem, for a build by `rustc` with a judge's flags.

    It gives them also if the problem's own code does not compile.
    """
    # A library that aborts on a panic fits only a program that does so too.
    flags = ["--profile=quick", '--config=profile.quick.panic="unwind"', "--keep-going"]
    command = [require("cargo"), "build", "--message-format=json", *flags, "--package", problem]
    progress(f"building the dependencies of {problem}")
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, check=False).stdout
    built = [each for each in messages_in(printed.decode()) if each.get("filenames")]
    # A build.rs may use a library too. That copy is not optimised, and comes first in the list.
    built.sort(key=lambda each: each["profile"]["opt_level"] != "0")
    libraries = [
        each for each in built if each["target"]["kind"] not in (["bin"], ["custom-build"])
    ]
    return [Library(each["package_id"], Path(each["filenames"][0])) for each in libraries]


def messages_in(printed: str) -> list[Any]:
    """Cargo's JSON messages. A procedural macro may print other lines between them."""
    return [json.loads(line) for line in printed.split("\n") if line.startswith("{")]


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


def accepts(problem: str) -> bool:
    """Whether the crate compiles."""
    try:
        ask(crate_of(problem), "check")
    except ScriptError:
        return False
    return True
