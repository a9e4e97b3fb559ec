"""Builds Rust, with no Cargo."""

import functools
import os
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from support.run import process
from support.run.confinement import TRUSTED
from support.run.languages.recipe import Project, Recipe
from support.run.tools import found, require

FLAGS = ["-O", "-Awarnings", "--crate-name=solution"]
EDITIONS = (2021, 2024, 2018, 2015)


def recipes(project: Project) -> Iterator[Recipe]:
    rustc = _rustc_itself() if project.reach.is_confined else require("rustc")
    # rustc links with `cc`.
    tools = found([rustc, "cc"])
    for year in EDITIONS:
        edition = f"--edition={year}"
        command = [rustc, *FLAGS, edition, str(project.main), "-o", project.binary]
        yield Recipe(command, [project.binary], tools, edition)


@functools.cache
def _rustc_itself() -> str:
    """The path of the real compiler. rustup's `rustc` is only a proxy, in the folder where
    `cargo install` puts programs. The model may be one of those, so a student's program must not
    read that folder."""
    limits = replace(process.GENEROUS, has_large_stack=False)
    asked = process.run([require("rustc"), "--print", "sysroot"], b"", limits, reach=TRUSTED)
    itself = Path(os.fsdecode(asked.output.strip()), "bin/rustc")
    return str(itself) if asked.status == 0 and itself.is_file() else require("rustc")
