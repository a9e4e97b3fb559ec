"""Asks cargo about a package: its targets, its dependencies and its features."""

import functools
import json
import subprocess
from pathlib import Path
from typing import Any

from support.errors import ScriptError
from support.files import shown
from support.run.tools import require
from support.text import excerpt, from_output
from support.workspace import ROOT


def ask(folder: Path, subcommand: str, *flags: str) -> str:
    """What that subcommand prints about the package in `folder`."""
    manifest = f"--manifest-path={folder / 'Cargo.toml'}"
    command = [require("cargo"), subcommand, "--quiet", "--color=never", manifest, *flags]
    cargo = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if cargo.returncode != 0:
        cause = " ".join(excerpt(cargo.stderr).split())
        raise ScriptError(f"`cargo {subcommand}` failed: {cause}")
    return from_output(cargo.stdout)


def package_in(folder: Path) -> Any:
    """What `cargo metadata` says of the package in `folder`."""
    # One answer describes all the members of our workspace, so most packages need no other.
    package = members().get(folder.resolve())
    package = package or _packages_beside(folder).get(folder.resolve())
    if not package:
        raise ScriptError(f"{shown(folder)} is not in the workspace that Cargo.toml lists")
    return package


def members() -> dict[Path, Any]:
    """The packages of our workspace, by their folders."""
    return _packages_beside(ROOT)


@functools.cache
def _packages_beside(folder: Path) -> dict[Path, Any]:
    """The packages in the same workspace as `folder`, by their folders."""
    try:
        printed = ask(folder, "metadata", "--no-deps", "--format-version=1")
    except ScriptError:
        # Cargo will not describe a package alone if it lies in a workspace that does not list it.
        printed = ask(ROOT, "metadata", "--format-version=1")
    packages = json.loads(printed)["packages"]
    return {Path(package["manifest_path"]).parent.resolve(): package for package in packages}


def targets(package: Any, *kinds: str) -> list[Any]:
    return [target for target in package["targets"] if set(kinds) & set(target["kind"])]


def main_target(package: Any) -> Any:
    programs = targets(package, "bin")
    for target in programs:
        if len(programs) == 1 or target["name"] == package["name"]:
            return target
    raise ScriptError(f"it needs one program, or else one that is named {package['name']}")
