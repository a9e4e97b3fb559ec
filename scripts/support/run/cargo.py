"""Asks cargo to build one of the workspace's crates, or to describe it."""

import json
import shutil
import subprocess
from pathlib import Path

from support.errors import ScriptError
from support.run.tools import require
from support.terminal import progress
from support.workspace import ROOT


def build(problem: str, *more_flags: str) -> str:
    """Builds the release binary, and gives its path."""
    return _build(problem, [*more_flags, "--package", problem])


def build_example(crate: str, example: str) -> str:
    return _build(example, ["--package", crate, "--example", example])


def _build(binary: str, more_flags: list[str]) -> str:
    flags = ["--release", "--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, *more_flags]
    progress(f"building {binary}")
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if cargo.returncode == 0:
        for line in cargo.stdout.splitlines():
            path = json.loads(line).get("executable")
            if path and Path(path).stem == binary:
                return str(path)
    raise ScriptError(f"cargo could not build {binary}")


def dependencies(problem: str) -> list[str]:
    """The crates that `problem` depends on, by their names in code. None, if cargo cannot tell."""
    if not shutil.which("cargo"):
        return []
    command = ["cargo", "metadata", "--no-deps", "--format-version=1"]
    cargo = subprocess.run(command, cwd=ROOT, capture_output=True, check=False)
    if cargo.returncode != 0:
        return []
    names = []
    for crate in json.loads(cargo.stdout)["packages"]:
        if crate["name"] == problem:
            names = [used["rename"] or used["name"] for used in crate["dependencies"]]
    return [name.replace("-", "_") for name in names]
