"""Asks cargo to build one of the workspace's crates, or to describe it."""

import json
import shutil
import subprocess
from pathlib import Path

from support.errors import ScriptError
from support.run.tools import require
from support.terminal import progress
from support.workspace import ROOT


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
    if cargo.returncode == 0:
        for line in cargo.stdout.splitlines():
            path = json.loads(line).get("executable")
            if path and Path(path).stem == binary:
                return str(path)
    raise ScriptError(f"cargo could not build {binary}")


def dependencies(problem: str) -> dict[str, Path | None]:
    """The crates that `problem` depends on, by their names in code, with a local one's folder.

    There are none if cargo cannot tell.
    """
    if not shutil.which("cargo"):
        return {}
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    cargo = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if cargo.returncode != 0:
        return {}
    found = {}
    for crate in json.loads(cargo.stdout)["packages"]:
        if crate["name"] == problem:
            for used in crate["dependencies"]:
                name = (used["rename"] or used["name"]).replace("-", "_")
                found[name] = Path(used["path"]) if "path" in used else None
    return found
