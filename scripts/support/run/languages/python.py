"""Checks a Python program's syntax, with the Python that runs the script."""

import shutil
import sys
from collections.abc import Iterator

from support.run.languages.recipe import Project, Recipe


def recipes(project: Project) -> Iterator[Recipe]:
    main = project.main
    if not project.parts:
        # Away from its folder, where a classmate's random.py would hide the real one.
        main = shutil.copyfile(main, project.scratch / "solution.py")
    yield Recipe([sys.executable, "-m", "py_compile", str(main)], [sys.executable, str(main)])
