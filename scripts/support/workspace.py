"""Finds the workspace's problems, and builds them."""

import json
import os
import re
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


class MissingTool(ScriptError):
    pass


def require(tool: str) -> str:
    """The path of `tool`, which stays right in any working directory."""
    path = shutil.which(tool)
    if path is None:
        raise MissingTool(f"cannot find {tool}; install it, or add its folder to PATH")
    return str(Path(path).absolute())


def build(problem: str, *more_flags: str) -> str:
    """Builds the release binary, and gives its path."""
    flags = ["--release", "--quiet", "--message-format=json-render-diagnostics"]
    command = [require("cargo"), "build", *flags, *more_flags, "--package", problem]
    progress(f"building {problem}")
    cargo = subprocess.run(command, cwd=ROOT, stdout=subprocess.PIPE, check=False)
    if cargo.returncode != 0:
        raise ScriptError(f"cargo could not build {problem}")
    built = (json.loads(line).get("executable") for line in cargo.stdout.splitlines())
    return str(next(path for path in built if path and Path(path).stem == problem))


def split_command(command: str) -> list[str]:
    """Splits at spaces outside quotes. A backslash escapes only a space or a quote, so that
    Windows paths keep theirs."""
    words = re.findall(r"""(?:"[^"]*"|'[^']*'|\\[ "']|\S)+""", command) or [""]
    marks = r"""'([^']*)'|"([^"]*)"|\\([ "'])"""
    tool, *flags = (re.sub(marks, lambda it: "".join(it.groups("")), word) for word in words)
    return [require(tool), *flags]


def replace_file(path: Path, content: bytes) -> None:
    """Whatever happens, `path` holds either all of `content` or what it held before."""
    if path.exists() and not path.is_file():  # Such as /dev/stdout.
        path.write_bytes(content)
        return
    path = path.resolve()
    part = path.with_name(f".{os.getpid()}.part")
    try:
        part.write_bytes(content)
        if path.exists():
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)


def shown(path: Path) -> str:
    """`path` as short as the working directory allows."""
    return str(path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path)
