"""Drafts a problem as a copy of another one: its crate and its tools, but none of its cases."""

import os
import re
import shutil
from collections.abc import Collection
from pathlib import Path

from support import generators
from support.errors import ScriptError
from support.files import shown
from support.run.manifests import main_target, members, package_in
from support.workspace import crate_of, fixtures_of

NOT_COPIED = ("target", ".git", "__pycache__")
PATH_IN_A_MANIFEST = re.compile(rb"""(?P<key>\bpath\s*=\s*["'])(?P<path>[^"']*)""")


def copy_tools(template: str, fixtures: Path) -> None:
    top = fixtures_of(template)
    for path in (top / "tools", generators.path_of(template)):
        if os.path.lexists(path):
            _copy(path, fixtures / path.relative_to(top))


def copy_crate(template: str, crate: Path) -> None:
    """The copy is named for its folder."""
    original = crate_of(template).resolve()
    # No two packages may have one name, so the copy uses the template's own.
    libraries = [folder for folder in members() if original in folder.parents]
    _copy(original, crate, left_out=[*libraries, *_about_its_short_program(original)])
    _lead_to_the_libraries(crate / "Cargo.toml", template, libraries)

    package = package_in(original)
    if not package["default_run"]:
        # Without it, a src/bin/brute.rs would break `cargo run`.
        default_run = f'\ndefault-run = "{main_target(package)["name"]}"'
        _replace(crate / "Cargo.toml", r"(?m)(^\s*\[package\][^\r\n]*)", default_run)
    _rename(crate, package["name"], crate.name)


def _about_its_short_program(crate: Path) -> list[Path]:
    """`short.rs` solves the old problem, so the copy has neither it nor a page that leads to it."""
    short, page = crate / "short.rs", crate / "README.md"
    return [short, page] if page.is_file() and b"short.rs" in page.read_bytes() else [short]


def _copy(path: Path, copy: Path, left_out: Collection[Path] = ()) -> None:
    """Copies a file or a folder. In place of a link, it copies what that leads to."""
    if path.name in NOT_COPIED or path in left_out:
        return
    if not path.exists():
        raise ScriptError(f"{shown(path)} is a link that leads nowhere; fix it or remove it")
    if path.is_dir():
        for part in path.iterdir():
            _copy(part, copy / part.name, left_out)
    else:
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)


def _lead_to_the_libraries(manifest: Path, template: str, libraries: Collection[Path]) -> None:
    def new_path(found: re.Match[bytes]) -> bytes:
        path = os.fsdecode(found["path"])
        if (crate_of(template) / path).resolve() not in libraries:
            return found[0]
        return found["key"] + os.fsencode(Path("..", template, path).as_posix())

    manifest.write_bytes(PATH_IN_A_MANIFEST.sub(new_path, manifest.read_bytes()))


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
