"""Checks a Python program's syntax, and starts it as its author would."""

import os
import re
import shutil
import site
import sys
from collections.abc import Iterator
from pathlib import Path

from support.files import read_text
from support.run.languages.recipe import Project, Recipe

# `python -m py_compile` would write beside the source.
COMPILE = "import py_compile, sys; sys.exit(not py_compile.compile(sys.argv[2], sys.argv[1]))"
# Runs a script where it lies. Unlike `python SCRIPT`, it searches the script's folder last, because
# a student's random.py may lie beside a teacher's model.
RUN_IN_PLACE = (
    "import os, sys; del sys.argv[0]; __file__ = sys.argv[0]; "
    "sys.path.append(os.path.dirname(os.path.realpath(__file__))); "
    "exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))"
)
OWN_PLACE = re.compile(r"\b(__file__|argv|sys\.path)\b")


def recipes(project: Project) -> Iterator[Recipe]:
    main = project.main
    check_syntax = [sys.executable, "-c", COMPILE, str(project.output / "main.pyc")]
    # Python itself, the one that a virtual environment was made from, and `pip install --user`.
    tools = [Path(sys.executable), Path(sys.base_prefix, "bin/python3")]
    tools.append(Path(site.getusersitepackages()))
    if project.reach.is_trusted:
        # With -B, it writes no __pycache__ among the user's files.
        run = [sys.executable, "-B", "-c", RUN_IN_PLACE, str(main)]
        yield Recipe([*check_syntax, str(main)], run, tools)
        return

    home = project.hand_in if _looks_beside_itself(project) else None
    if not project.parts and not home:
        # We copy it out of its folder, where a classmate's random.py would hide Python's own.
        name = "solution" if main.stem in sys.stdlib_module_names else main.stem
        copy = str(shutil.copyfile(main, project.scratch / f"{name}.py"))
        yield Recipe([*check_syntax, copy], [sys.executable, copy], tools)
        return

    # An editor lets imports start at the project's top, which may be any of these folders.
    top = Path(os.path.commonpath([main, *project.parts])).parent
    folders = [folder for folder in main.parents if folder.is_relative_to(top)]
    package = _package_of(main, top)
    if package == home:  # It is imported by its folder's name, which the run's folder lacks.
        home = None
    start = [_place(main, home)]
    if package:
        folders.insert(0, package.parent)
        start = ["-m", ".".join(main.relative_to(package.parent).with_suffix("").parts)]
    variables = {"PYTHONPATH": os.pathsep.join(_place(folder, home) for folder in folders)}
    scripts = _scripts_in(home) if home else {}
    run = [sys.executable, *start]
    yield Recipe([*check_syntax, str(main)], run, tools, variables=variables, files=scripts)


def _looks_beside_itself(project: Project) -> bool:
    """Whether it looks for files beside its source. If so, each run gets a copy of the source in
    the run's folder, where it may read and write."""
    return any(OWN_PLACE.search(read_text(path)) for path in [project.main, *project.parts])


def _scripts_in(home: Path) -> dict[str, Path]:
    scripts = [path for path in home.rglob("*") if path.suffix.lower() == ".py" and path.is_file()]
    return {os.path.relpath(path, home): path for path in scripts}


def _place(path: Path, home: Path | None) -> str:
    """Where a run finds it, if what lies in `home` is copied to the run's folder."""
    return os.path.join(os.curdir, os.path.relpath(path, home)) if home else str(path)


def _package_of(main: Path, top: Path) -> Path | None:
    """The outermost package around `main`, if it has to run as a module of that."""
    text = read_text(main)
    # `from . import` reaches one folder up, and each further dot one more.
    reach = max(map(len, re.findall(r"^\s*from\s+(\.+)", text, re.MULTILINE)), default=0)
    packages: list[Path] = []
    for folder in main.parents:
        is_package = len(packages) < reach or (folder / "__init__.py").exists()
        if folder == top or "." in folder.name or not is_package:
            break
        packages.append(folder)
    if not packages:
        return None
    imports_by_its_name = re.search(rf"\b(from|import)\s+{re.escape(packages[-1].name)}\.", text)
    return packages[-1] if reach or imports_by_its_name or main.name == "__main__.py" else None
