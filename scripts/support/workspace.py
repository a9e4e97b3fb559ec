"""Finds the workspace's problems, and their folders."""

import re
from collections.abc import Sequence
from pathlib import Path

from support.errors import ScriptError
from support.files import read_text
from support.terminal import tell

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


def crate_at(name: str) -> str | None:
    """The name of the crate whose folder `name` is a path to, if it is one."""
    folder = Path(name)
    crates = (manifest.parent for manifest in ROOT.glob("crates/*/Cargo.toml"))
    return next(
        (crate.name for crate in crates if folder.is_dir() and folder.samefile(crate)), None
    )


def choose(names: Sequence[str]) -> list[str]:
    """The problems that `names` asks for, by name or by folder. With no names, they are all."""
    known, chosen = problems(), []
    for name in names:
        crate = name if name in known else crate_at(name) or name
        if crate in known:
            chosen.append(crate)
        elif crate in crates_with_only_src_bin():
            raise ScriptError(about_src_bin(crate))
        elif crate != name and len(names) > 1:  # `crates/*` has the libraries too.
            tell(f"{name} is left out, because it has no program")
        else:
            raise ScriptError(f"unknown problem {name!r}; choose from {', '.join(known)}")
    if names and not chosen:
        raise ScriptError("none of these folders is a problem")
    return list(dict.fromkeys(chosen)) or known


def crate_of(problem: str) -> Path:
    return ROOT / "crates" / problem


def fixtures_of(problem: str) -> Path:
    return ROOT / "fixtures" / problem
