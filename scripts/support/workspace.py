"""Finds the workspace's problems, and their folders."""

from collections.abc import Sequence
from pathlib import Path

from support.errors import ScriptError

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"


def problems() -> list[str]:
    """The crates that make a program."""
    return sorted(main.parents[1].name for main in ROOT.glob("crates/*/src/main.rs"))


def crates_with_several_programs() -> list[str]:
    return sorted(folder.parents[1].name for folder in ROOT.glob("crates/*/src/bin"))


def about_src_bin(crate: str) -> str:
    return (
        f"the programs in crates/{crate}/src/bin/ are left out, because a problem is a crate's "
        "src/main.rs; move a program there, or give it a crate of its own"
    )


def choose(names: Sequence[str]) -> list[str]:
    """The problems that `names` asks for: all of them if it is empty."""
    for name in names:
        if name not in problems() and name in crates_with_several_programs():
            raise ScriptError(about_src_bin(name))
        if name not in problems():
            raise ScriptError(f"unknown problem {name!r}; choose from {', '.join(problems())}")
    return list(dict.fromkeys(names)) or problems()


def crate_of(problem: str) -> Path:
    return ROOT / "crates" / problem


def fixtures_of(problem: str) -> Path:
    return ROOT / "fixtures" / problem
