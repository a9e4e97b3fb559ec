"""Finds the workspace's problems, and builds them."""

import json
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from .terminal import ScriptError, progress

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"


def problems() -> list[str]:
    """The crates that make a program."""
    return sorted(main.parents[1].name for main in ROOT.glob("crates/*/src/main.rs"))


def choose(names: Sequence[str]) -> list[str]:
    """The problems that `names` asks for: all of them if it is empty."""
    for name in names:
        if name not in problems():
            raise ScriptError(f"unknown problem {name!r}; choose from {', '.join(problems())}")
    return list(dict.fromkeys(names)) or problems()


def require(tool: str) -> str:
    """The path of `tool`, which stays right in any working directory."""
    path = shutil.which(tool)
    if path is None:
        raise ScriptError(f"cannot find {tool}; install it, or add its folder to PATH")
    return str(Path(path).absolute())


def build(problem: str) -> str:
    """Builds the release binary, and gives its path."""
    flags = ["--release", "--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, "--package", problem]
    progress(f"building {problem}")
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if cargo.returncode != 0:
        raise ScriptError(f"cargo could not build {problem}")
    built = (json.loads(line).get("executable") for line in cargo.stdout.splitlines())
    return str(next(path for path in built if path and Path(path).stem == problem))


def shown(path: Path) -> str:
    """`path` as short as the working directory allows."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
