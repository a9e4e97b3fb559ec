"""The row that times the scripts' own build of a crate against the file that a judge builds."""

import shutil
from pathlib import Path

from support.files import read_text, replace_file
from support.generators import Input, Program, Row
from support.workspace import ROOT

NAME = "table"
SOURCES = ROOT / "scripts/bench/table"
REFERENCE = SOURCES / "reference.py"
SIDE = 10_000
MANIFEST = f"""\
[package]
name = "{NAME}"
edition.workspace = true

[lib]
name = "modular"
"""
ROWS = [
    Row(
        Input(f"N = {SIDE:,}", lambda _: f"{SIDE}\n"),
        Program("one file, by rustc -O", SOURCES / "main.rs"),
        1.25,
    )
]


def make_crate(scratch: Path) -> Path:
    """Gives the folder of a crate in which the module `modular` is a library.

    Its workspace has our manifest, and so our profiles.
    """
    crate = scratch / "workspace/crates" / NAME
    main = read_text(SOURCES / "main.rs").replace("mod modular;", "")
    replace_file(crate / "src/main.rs", main.encode())
    replace_file(crate / "Cargo.toml", MANIFEST.encode())
    shutil.copy(SOURCES / "modular.rs", crate / "src/lib.rs")
    shutil.copy(ROOT / "Cargo.toml", scratch / "workspace")
    return crate
