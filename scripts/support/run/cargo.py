"""Asks cargo to build one of the workspace's crates."""

import contextlib
import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from support.errors import ScriptError
from support.run.manifests import ask, main_target, package_in, targets
from support.run.tools import require
from support.terminal import progress
from support.text import excerpt, from_output
from support.workspace import ROOT, crate_of


class BuildFailed(ScriptError):
    """After a quiet build, `details` has the compiler's errors. Any other has printed them."""


class CrateProgram(NamedTuple):
    """One of the programs of a crate."""

    folder: Path
    name: str

    @property
    def flags(self) -> list[str]:
        """The crate's other programs are not built, so an unfinished one does no harm."""
        return [f"--manifest-path={self.folder / 'Cargo.toml'}", "--bin", self.name]


class Built(NamedTuple):
    binary: str
    # The folders of the user's own packages in it, and not of those from a registry or from Git.
    own_folders: list[Path]


class BuiltLibrary(NamedTuple):
    package_id: str
    file: Path


class CrateBuild:
    """The binary that a crate's program is judged by.

    It starts as the quick build, which cannot inline a library's larger functions. The submitted
    file can, and so can the release build. So only the release build may get TLE.
    """

    def __init__(self, program: CrateProgram, scratch: Path, is_quiet: bool = False) -> None:
        self.program = program
        self._scratch = scratch
        self._is_release = False
        self.binary = build_a_copy(program, scratch, "--profile=quick", is_quiet=is_quiet).binary

    def switch_to_release(self) -> bool:
        """Gives whether `binary` has changed."""
        if self._is_release:
            return False
        self.binary = build_a_copy(self.program, self._scratch, "--release").binary
        self._is_release = True
        return True


def main_of(problem: str) -> CrateProgram:
    """The program that solves the problem."""
    require("cargo")
    try:
        return CrateProgram(crate_of(problem), main_target(package_in(crate_of(problem)))["name"])
    except ScriptError as error:
        raise BuildFailed(f"cargo could not build {problem}: {error}") from error


def program_at(source: Path) -> CrateProgram | None:
    """The program that starts in `source`, if that is in the src/ of one of our crates."""
    source = source.resolve()
    for folder in ROOT.glob("crates/*/src") if source.suffix == ".rs" else []:
        if source.is_relative_to(folder.resolve()):
            for target in targets(package_in(folder.parent), "bin"):
                if Path(target["src_path"]).resolve() == source:
                    return CrateProgram(folder.parent, target["name"])
    return None


def build(problem: str) -> str:
    """Builds an optimised binary in little time, and gives its path."""
    return build_with(main_of(problem), "--profile=quick")


def build_with(program: CrateProgram, *flags: str) -> str:
    return _build(program.name, [*flags, *program.flags]).binary


def build_a_copy(program: CrateProgram, scratch: Path, *flags: str, is_quiet: bool = True) -> Built:
    """Cargo's own file may be replaced, since each crate may have a program named `brute`."""
    built = _build(program.name, [*flags, *program.flags], is_quiet)
    return built._replace(binary=shutil.copy(built.binary, tempfile.mkdtemp(dir=scratch)))


def build_example(crate: str, example: str) -> str:
    return _build(example, ["--release", "--package", crate, "--example", example]).binary


def build_libraries(program: CrateProgram) -> list[BuiltLibrary]:
    """The compiled dependencies of the program, for a build by `rustc` with a judge's flags.

    It gives them also if the program's own code does not compile.
    """
    flags = ["--profile=quick", "--keep-going", *program.flags]
    command = [require("cargo"), "build", "--message-format=json", *flags]
    progress(f"building the dependencies of {program.name}")
    printed = subprocess.run(command, cwd=ROOT, capture_output=True, check=False).stdout
    built = [each for each in messages_in(from_output(printed)) if each.get("filenames")]
    # A build.rs may use a library too. That copy is not optimised, and comes first in the list.
    built.sort(key=lambda each: each["profile"]["opt_level"] != "0")
    libraries = [
        each for each in built if each["target"]["kind"] not in (["bin"], ["custom-build"])
    ]
    return [BuiltLibrary(each["package_id"], Path(each["filenames"][0])) for each in libraries]


def messages_in(printed: str) -> list[Any]:
    """Cargo's JSON messages. A procedural macro may print other lines between them."""
    messages = []
    for line in printed.split("\n"):
        if line.startswith("{"):
            # A macro that prints a block of code starts a line with a brace too.
            with contextlib.suppress(json.JSONDecodeError):
                messages.append(json.loads(line))
    return messages


def _build(name: str, more_flags: list[str], is_quiet: bool = False) -> Built:
    flags = ["--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, *more_flags]
    progress(f"building {name}")
    stderr = subprocess.PIPE if is_quiet else None
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=stderr, check=False)
    messages = messages_in(from_output(cargo.stdout))
    paths = [message.get("executable") for message in messages]
    if cargo.returncode != 0 or not any(paths):
        raise BuildFailed(f"cargo could not build {name}", _first_errors(cargo.stderr or b""))
    own_folders = [
        Path(message["manifest_path"]).parent.resolve()
        for message in messages
        if "manifest_path" in message and message["package_id"].startswith("path+")
    ]
    return Built(next(filter(None, paths)), own_folders)


def _first_errors(stderr: bytes) -> str:
    """An excerpt that leaves out the warnings before the first error."""
    first_error = re.search(rb"(?m)^error", stderr)
    return excerpt(stderr[first_error.start() if first_error else 0 :])


def accepts(program: CrateProgram) -> bool:
    """Whether the program compiles."""
    try:
        ask(program.folder, "check", "--bin", program.name)
    except ScriptError:
        return False
    return True
