"""Finds the workspace's problems, and their folders."""

from collections.abc import Sequence
from pathlib import Path

from support.errors import ScriptError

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


def crate_of(problem: str) -> Path:
    return ROOT / "crates" / problem


def fixtures_of(problem: str) -> Path:
    return ROOT / "fixtures" / problem
