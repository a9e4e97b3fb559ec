"""Turns a crate's files into one text."""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from support.bundle.reading.crates import Crate
from support.bundle.rust import conditions, macros, mask
from support.bundle.rust.includes import refusal, text_of_literal, with_includes, with_variables
from support.bundle.rust.mask import LITERAL, Edit, edited
from support.bundle.rust.outline import INNER_ATTRIBUTES
from support.errors import ScriptError
from support.files import check_utf8, read_text, shown

PATH_ATTRIBUTE = re.compile(rf"#\[\s*path\s*=\s*(?P<path>{LITERAL})\s*\]\s*")
PATH_UNDER_A_CONDITION = re.compile(r"\bcfg_attr\b.*\bpath\s*=", re.DOTALL)
INCLUDED_DOC = r"#!?\[\s*doc\s*=\s*include_str![^\]]*\]\s*"


@dataclass(frozen=True)
class _Place:
    """Where a piece of code stands, which decides where the files of its modules are."""

    file: Path
    # `mod a;` is a.rs or a/mod.rs in this folder.
    module_folder: Path
    # The path in a `#[path]` is relative to this folder.
    path_folder: Path
    # The files whose `mod` or `include!` has led to this one.
    parents: tuple[Path, ...] = ()

    def in_file(self, file: Path, module_folder: Path) -> "_Place":
        parents = (*self.parents, self.file.resolve())
        if file.resolve() in parents:
            raise ScriptError(f"{shown(file)} includes itself")
        return _Place(file, module_folder, file.parent, parents)


@functools.cache
def flatten(crate: Crate) -> str:
    """The code of the crate's files. A file that cargo's build switches off is not in it."""
    folder = crate.first_file.parent
    return (_read(crate, _Place(crate.first_file, folder, folder)) or "").strip()


def as_module(declaration: str, body: str) -> str:
    indented = mask.replace("\n" + body.strip(), r"\n(?!\n)", "\n    ")
    return f"{declaration} {{{indented}\n}}"


def _read(crate: Crate, place: _Place) -> str | None:
    """The code of one file and of its modules, or None if the whole file is switched off."""
    check_utf8(place.file)
    source = read_text(place.file)
    if not mask.has_matching_brackets(source):
        raise ScriptError(
            f"the brackets in {shown(place.file)} do not match; `cargo check` shows where"
        )
    source = conditions.decided(source, crate.conditions, skipped=macros.exported_rules(source))
    attributes = INNER_ATTRIBUTES.match(mask.code_in(source))
    if attributes and f"#![cfg({conditions.FALSE})]" in attributes[0]:
        return None

    def read_included(file: Path) -> str:
        return _read(crate, place.in_file(file, file.parent)) or ""

    source = with_includes(mask.replace(source, INCLUDED_DOC, ""), place.file, read_included)
    return _with_modules(with_variables(source, crate.variables), crate, place)


def _with_modules(source: str, crate: Crate, place: _Place) -> str:
    """`source`, with the code of each module in place of its `mod a;`.

    The modules move below the file's own code, which a reader wants first. But a macro is visible
    only below its definition, so in a file that has one, nothing moves.
    """
    has_macros = macros.may_reach_other_code(source)
    outer_code = mask.outside_brackets(mask.mask(source))
    edits, moved = [], []
    for item in _outermost_modules(source):
        if item["opener"] == "{":
            edits.append(_inline_module(item, source, crate, place))
            continue
        if conditions.IS_OFF.search(item["attributes"]):
            continue
        try:
            module = _module_from_file(item, source, crate, place)
        except ScriptError as error:
            module = as_module(_declaration(item, source).strip(), refusal(error) + ";")
        is_nested = outer_code[item.start("keyword")] == " "
        if module and (is_nested or has_macros or "#![macro_use]" in module):
            edits.append(Edit(*item.span(), module))
        else:
            edits.append(Edit(*mask.with_line_end(source, *item.span())))
            moved.append("\n\n" + module)
    return mask.replace(edited(source, edits) + "".join(moved), r"\n{3,}", "\n\n")


def _outermost_modules(source: str) -> Iterator[re.Match[str]]:
    done = 0
    for item in mask.items_in(source):
        if item["module"] and item.start() >= done:
            done = mask.end_of_item(item)
            yield item


def _inline_module(item: re.Match[str], source: str, crate: Crate, place: _Place) -> Edit:
    """Fills in the modules inside `mod a { … }`. Their files are in `a/`, or in its `#[path]`."""
    folder = _path_of(item, source, place) or place.module_folder / item["module"]
    inside = replace(place, module_folder=folder, path_folder=folder)
    end = mask.end_of_item(item) - 1
    body = _with_modules(source[item.end() : end], crate, inside)
    return Edit(item.start(), end, f"{_declaration(item, source)}{{{body}")


def _module_from_file(item: re.Match[str], source: str, crate: Crate, place: _Place) -> str:
    """What takes the place of `mod a;`. It is empty if the module's file is switched off."""
    name = item["module"]
    if path := _path_of(item, source, place):
        files, its_folder = [path], path.parent
    else:
        its_folder = place.module_folder / name
        files = [place.module_folder / f"{name}.rs", its_folder / "mod.rs"]
    for file in filter(Path.is_file, files):
        body = _read(crate, place.in_file(file, its_folder))
        return "" if body is None else as_module(_declaration(item, source).strip(), body)
    raise ScriptError(f"{shown(place.file)} declares module {name}, but there is no {files[0]}")


def _path_of(item: re.Match[str], source: str, place: _Place) -> Path | None:
    """What the module's `#[path]` leads to, if it has one."""
    if PATH_UNDER_A_CONDITION.search(item["attributes"]):
        raise ScriptError(
            f"{shown(place.file)} chooses the file of module {item['module']} with cfg_attr; "
            "declare the module once for each file, with #[cfg] and #[path]"
        )
    attribute = PATH_ATTRIBUTE.search(item.string, *item.span("attributes"))
    if not attribute:
        return None
    literal = source[attribute.start("path") : attribute.end("path")]
    return place.path_folder / text_of_literal(literal)


def _declaration(item: re.Match[str], source: str) -> str:
    """The module's comments, attributes and `mod a`, but not its `#[path]`."""
    return mask.replace(source[item.start() : item.start("opener")], PATH_ATTRIBUTE.pattern, "")
