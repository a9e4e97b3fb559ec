"""Moves new problems into the workspace: all of their files, or none."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from support.errors import ScriptError
from support.run.manifests import ask
from support.workspace import ROOT


def _new_paths(draft: Path, place: Path) -> Iterator[tuple[Path, Path]]:
    """The files and folders of `draft` that `place` lacks, each with its path in `place`."""
    for path in sorted(draft.iterdir()):
        new = place / path.name
        if not os.path.lexists(new):
            yield path, new
        elif path.is_dir():
            yield from _new_paths(path, new)


def add_to_the_workspace(draft: Path) -> None:
    """`draft` is laid out like the workspace. No file that exists is replaced."""
    added = []
    try:
        for path, new in list(_new_paths(draft, ROOT)):
            added.append(new)
            shutil.move(path, new)
        _check_the_workspace()
    except BaseException:  # Also Ctrl-C. Half a crate would break every cargo command.
        for new in filter(Path.exists, added):
            if new.is_dir():
                shutil.rmtree(new)
            else:
                new.unlink()
        raise


def _check_the_workspace() -> None:
    try:
        ask(ROOT, "metadata", "--no-deps", "--format-version=1")
    except ScriptError as error:
        raise ScriptError(f"nothing is made, because {error}") from error
