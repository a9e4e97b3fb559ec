"""Finds the workspace's problems, and their folders."""

import re
from collections.abc import Sequence
from pathlib import Path

from support.errors import ScriptError
from support.files import read_text

ROOT = Path(__file__).resolve().parents[2]
TARGET = ROOT / "target"
NAMES_A_PROGRAM = re.compile(r"^\s*\[\[\s*bin\s*\]\]", re.MULTILINE)


def problems() -> list[str]:
    """The crates that make a program. We do not ask cargo, since a teacher may have none."""
    return sorted(crate.name for crate in ROOT.glob("crates/*") if _has_a_program(crate))


def _has_a_program(crate: Path) -> bool:
    manifest = crate / "Cargo.toml"
    names_one = manifest.is_file() and NAMES_A_PROGRAM.search(read_text(manifest))
    return bool(names_one) or (crate / "src/main.rs").exists()


def crates_with_only_src_bin() -> list[str]:
    crates = [folder.parents[1] for folder in ROOT.glob("crates/*/src/bin")]
    return sorted(crate.name for crate in crates if not _has_a_program(crate))


def about_src_bin(crate: str) -> str:
    return (
        f"the programs in crates/{crate}/src/bin/ are left out, because a problem is one program; "
        "move a program to src/main.rs, or give it a crate of its own"
    )


def choose(names: Sequence[str]) -> list[str]:
    """The problems that `names` asks for: all of them if it is empty."""
    for name in names:
        if name in crates_with_only_src_bin():
            raise ScriptError(about_src_bin(name))
        if name not in problems():
            raise ScriptError(f"unknown problem {name!r}; choose from {', '.join(problems())}")
    return list(dict.fromkeys(names)) or problems()


def crate_of(problem: str) -> Path:
    return ROOT / "crates" / problem


def fixtures_of(problem: str) -> Path:
    return ROOT / "fixtures" / problem
