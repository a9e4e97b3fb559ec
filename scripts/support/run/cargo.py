"""Asks cargo to build one of the workspace's crates."""

import contextlib
import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any, NamedTuple

from support.errors import ScriptError
from support.run.manifests import ask, main_target, package_in, targets
from support.run.tools import require
from support.terminal import progress
from support.text import excerpt, from_output
from support.workspace import ROOT, crate_of


class BuildFailed(ScriptError):
    """The compiler's errors are in its details, or cargo has printed them."""


class CrateProgram(NamedTuple):
    """One of the programs of one of the workspace's crates."""

    package: str
    name: str

    @property
    def flags(self) -> list[str]:
        """The crate's other programs are not built, so an unfinished one does no harm."""
        return ["--package", self.package, "--bin", self.name]


class Library(NamedTuple):
    package_id: str
    file: Path


def main_of(problem: str) -> CrateProgram:
    """The program that solves the problem."""
    return CrateProgram(problem, main_target(package_in(crate_of(problem)))["name"])


def program_in_src_bin(source: Path) -> CrateProgram | None:
    """The program that starts in `source`, if that is in the src/bin/ of one of our crates."""
    source = source.resolve()
    for folder in ROOT.glob("crates/*/src/bin") if source.suffix == ".rs" else []:
        if source.is_relative_to(folder.resolve()):
            package = package_in(folder.parents[1])
            for target in targets(package, "bin"):
                if Path(target["src_path"]).resolve() == source:
                    return CrateProgram(package["name"], target["name"])
    return None


def build(problem: str) -> str:
    """Builds an optimised binary in little time, and gives its path."""
    require("cargo")
    try:
        program = main_of(problem)
    except ScriptError as error:
        raise BuildFailed(f"cargo could not build {problem}: {error}") from error
    return _build(problem, ["--profile=quick", *program.flags])


def build_quietly(program: CrateProgram, folder: Path, profile: str = "quick") -> str:
    """Gives a copy of the binary, in `folder`. Only the details of a failure have any messages.

    Cargo's own file may be replaced, since each crate may have a program named `brute`.
    """
    binary = _build(program.name, [f"--profile={profile}", *program.flags], is_quiet=True)
    return str(shutil.copy(binary, folder))


def build_release(problem: str, *more_flags: str) -> str:
    return _build(problem, ["--release", *more_flags, *main_of(problem).flags])


def build_example(crate: str, example: str) -> str:
    return _build(example, ["--release", "--package", crate, "--example", example])


def build_libraries(problem: str) -> list[Library]:
    """The compiled dependencies of the problem, for a build by `rustc` with a judge's flags.

    It gives them also if the problem's own code does not compile.
    """
    # A library that aborts on a panic fits only a program that does so too.
    flags = ["--profile=quick", '--config=profile.quick.panic="unwind"', "--keep-going"]
    command = [require("cargo"), "build", "--message-format=json", *flags, *main_of(problem).flags]
    progress(f"building the dependencies of {problem}")
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, check=False).stdout
    built = [each for each in messages_in(from_output(printed)) if each.get("filenames")]
    # A build.rs may use a library too. That copy is not optimised, and comes first in the list.
    built.sort(key=lambda each: each["profile"]["opt_level"] != "0")
    libraries = [
        each for each in built if each["target"]["kind"] not in (["bin"], ["custom-build"])
    ]
    return [Library(each["package_id"], Path(each["filenames"][0])) for each in libraries]


def messages_in(printed: str) -> list[Any]:
    """Cargo's JSON messages. A procedural macro may print other lines between them."""
    messages = []
    for line in printed.split("\n"):
        if line.startswith("{"):
            # A macro that prints a block of code starts a line with a brace too.
            with contextlib.suppress(json.JSONDecodeError):
                messages.append(json.loads(line))
    return messages


def _build(name: str, more_flags: list[str], is_quiet: bool = False) -> str:
    flags = ["--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, *more_flags]
    progress(f"building {name}")
    stderr = subprocess.PIPE if is_quiet else None
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=stderr, check=False)
    paths = [message.get("executable") for message in messages_in(from_output(cargo.stdout))]
    if cargo.returncode != 0 or not any(paths):
        raise BuildFailed(f"cargo could not build {name}", _first_errors(cargo.stderr or b""))
    return str(next(filter(None, paths)))


def _first_errors(stderr: bytes) -> str:
    """An excerpt that leaves out the warnings before the first error."""
    first_error = re.search(rb"(?m)^error", stderr)
    return excerpt(stderr[first_error.start() if first_error else 0 :])


def accepts(problem: str) -> bool:
    """Whether the problem's program compiles."""
    try:
        ask(crate_of(problem), "check", "--bin", main_of(problem).name)
    except ScriptError:
        return False
    return True
