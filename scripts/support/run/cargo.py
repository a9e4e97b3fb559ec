"""Asks cargo to build one of the workspace's crates, or to describe it."""

import functools
import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from support.errors import ScriptError
from support.run.tools import require
from support.terminal import progress
from support.text import excerpt
from support.workspace import ROOT, crate_of


@dataclass(frozen=True)
class Crate:
    # The first file of the program that solves the problem, and those of any other programs.
    main: Path
    other_programs: list[Path]
    # Its library's name in code and its first file, if it has one.
    library: tuple[str, Path] | None
    default_features: set[str]
    # By their names in code. One of the workspace's own has its library's first file.
    dependencies: dict[str, Path | None]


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
        raise ScriptError(f"cargo could not build {binary}")
    return named[0]


def describe(problem: str) -> Crate:
    packages = _packages()
    if crate_of(problem) not in packages:
        raise ScriptError(f"crates/{problem} is not in the workspace that Cargo.toml lists")
    package = packages[crate_of(problem)]
    programs = _targets(package, "bin")
    name = next(iter(programs)) if len(programs) == 1 else package["name"]
    if name not in programs:
        raise ScriptError(f"crates/{problem} needs one program, or else one that is named {name}")
    main = programs.pop(name)
    dependencies = {}
    for used in package["dependencies"]:
        own = packages.get(Path(used.get("path", "")))
        library = _library_of(own) if own else None
        name = used["rename"] or (library[0] if library else used["name"])
        dependencies[name.replace("-", "_")] = library[1] if library else None
    features = _turned_on_by("default", package["features"])
    return Crate(main, list(programs.values()), _library_of(package), features, dependencies)


@functools.cache
def _packages() -> dict[Path, Any]:
    """What cargo says of each crate of the workspace, under the crate's folder."""
    command = [require("cargo"), "metadata", "--no-deps", "--format-version=1"]
    cargo = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if cargo.returncode != 0:
        cause = " ".join(excerpt(cargo.stderr).split())
        raise ScriptError(f"cargo cannot read the workspace: {cause}")
    packages = json.loads(cargo.stdout)["packages"]
    return {Path(package["manifest_path"]).parent: package for package in packages}


def _targets(package: Any, *kinds: str) -> dict[str, Path]:
    chosen = [target for target in package["targets"] if set(kinds) & set(target["kind"])]
    return {target["name"]: Path(target["src_path"]) for target in chosen}


def _library_of(package: Any) -> tuple[str, Path] | None:
    for name, path in _targets(package, "lib", "rlib").items():
        return name.replace("-", "_"), path
    return None


def _turned_on_by(feature: str, features: dict[str, list[str]]) -> set[str]:
    """`features` lists, for each, the others that it turns on."""
    found, unread = set(), [feature]
    while unread:
        name = unread.pop()
        if name in features and name not in found:
            found.add(name)
            unread += features[name]
    return found
