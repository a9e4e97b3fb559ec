"""Starts a problem as a copy of another one: its crate and its tools, but none of its cases."""

import re
import shutil
from pathlib import Path

from support import generators
from support.files import scratch_folder
from support.workspace import crate_of, fixtures_of

NOT_COPIED = shutil.ignore_patterns("target", ".git", "__pycache__")


def copy_problem(template: str, name: str) -> None:
    _copy_tools(template, name)
    # The crate is finished in another folder, because half a crate would break the workspace.
    with scratch_folder() as scratch:
        copy = scratch / "crate"
        shutil.copytree(crate_of(template), copy, ignore=NOT_COPIED, copy_function=shutil.copy)
        _rename(copy, template, name)
        shutil.move(copy, crate_of(name))


def _copy_tools(template: str, name: str) -> None:
    """It replaces no file that the new problem's folder has already."""
    top = fixtures_of(template)
    fixtures_of(name).mkdir(parents=True, exist_ok=True)
    for path in [*top.glob("tools/**/*"), generators.path_of(template)]:
        copy = fixtures_of(name) / path.relative_to(top)
        if path.is_file() and "__pycache__" not in path.parts and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, copy)


def _rename(crate: Path, old: str, new: str) -> None:
    """Only the places that surely mean the crate change. `sum` may be a variable's name too."""
    old_in_code, new_in_code = old.replace("-", "_"), new.replace("-", "_")
    # A library's name may not have a hyphen.
    _replace(
        crate / "Cargo.toml",
        rf"""(\[lib\][^\[]*?\bname\s*=\s*["']){old_in_code}(?=["'])""",
        new_in_code,
    )
    _replace(crate / "Cargo.toml", rf"""(\b(?:name|default-run)\s*=\s*["']){old}(?=["'])""", new)
    has_a_library = (crate / "src/lib.rs").exists() or b"[lib]" in (
        crate / "Cargo.toml"
    ).read_bytes()
    for source in crate.rglob("*.rs"):
        # These two start the program's error messages, and the last one finds it for a test.
        _replace(source, rf"""(\brun\(\s*"|\bNAME: &str = "|"CARGO_BIN_EXE_){old}(?=")""", new)
        has_such_a_module = re.search(rf"\bmod {old_in_code}\b".encode(), source.read_bytes())
        if has_a_library and not has_such_a_module:
            _replace(source, rf"((?<![\w.])(?<!\w::)){old_in_code}(?=::(?!<))", new_in_code)
            _replace(source, rf"(\b(?:use|extern crate) ){old_in_code}\b", new_in_code)


def _replace(path: Path, pattern: str, name: str) -> None:
    """Puts `name` in place of each match, but keeps the match's first group in front of it."""
    path.write_bytes(re.sub(pattern.encode(), rf"\g<1>{name}".encode(), path.read_bytes()))
