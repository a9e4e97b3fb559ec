"""Builds Rust, with no Cargo."""

from collections.abc import Iterator

from support.run.languages.recipe import Project, Recipe
from support.run.tools import require

FLAGS = ["-O", "-Awarnings", "--crate-name=solution"]
EDITIONS = (2021, 2024, 2018, 2015)


def recipes(project: Project) -> Iterator[Recipe]:
    for year in EDITIONS:
        edition = f"--edition={year}"
        command = [require("rustc"), *FLAGS, edition, str(project.main), "-o", project.binary]
        yield Recipe(command, [project.binary], edition)
