"""Fills in what a crate's build reads: the files of `include!` and its kin, and `env!`."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from support.bundle.rust.mask import ITEM, LITERAL, Edit, code_in, edited, mask, past_closer
from support.errors import ScriptError
from support.files import check_utf8, shown

INCLUDE = re.compile(
    rf"""
    (?:(?:::)?\b(?:std|core)::)? \b(?P<macro>include(?:_str|_bytes)?)!(?!=)
    (?: \s*\(\s* (?P<path>{LITERAL}) \s*,?\s*\) (?P<semicolon>\s*;)? )?
    """,
    re.VERBOSE,
)
ENV = re.compile(
    rf"(?:(?:::)?\b(?:std|core)::)?\b(?P<option>option_)?env!\s*\(\s*(?P<name>{LITERAL})"
)


def with_includes(source: str, file: Path, read_code: Callable[[Path], str]) -> str:
    edits = []
    for call in INCLUDE.finditer(mask(source)):
        path, semicolon = _path_in(call, source, file), call["semicolon"] or ""
        if call["macro"] == "include_str":
            check_utf8(path)
            text = _string_literal(path.read_bytes().decode()) + semicolon
        elif call["macro"] == "include_bytes":
            text = _bytes_literal(path.read_bytes()) + semicolon
        else:
            text = read_code(path) + "\n"
            # Items take the place of the semicolon too. An expression must stay in one piece.
            if not _holds_items(text):
                text = f"({text.rstrip()}\n){semicolon}"
        edits.append(Edit(*call.span(), text))
    return edited(source, edits)


def with_variables(source: str, variables: Mapping[str, str]) -> str:
    """Any other variable is left to the judge's compiler."""
    masked = mask(source)
    edits = []
    for call in ENV.finditer(masked):
        name = text_of_literal(source[call.start("name") : call.end("name")])
        if name in variables:
            value = _string_literal(variables[name])
            text = f"Some({value})" if call["option"] else value
            edits.append(Edit(call.start(), past_closer(masked, call.start()), text))
    return edited(source, edits)


def text_of_literal(literal: str) -> str:
    """For a path or a name, whose only escape is the backslash of Windows."""
    text = literal.split('"')[1]
    return text if literal.startswith("r") else text.replace("\\\\", "\\")


def _path_in(call: re.Match[str], source: str, file: Path) -> Path:
    if not call["path"]:
        arguments = source[call.end() : past_closer(call.string, call.end())]
        what = (
            "a file that build.rs writes" if "OUT_DIR" in arguments else "a path that it computes"
        )
        advice = "write the path as one plain string, or paste the file's content in"
        raise ScriptError(f"{shown(file)} has an {call['macro']}! of {what}; {advice}")
    path = file.parent / text_of_literal(source[call.start("path") : call.end("path")])
    if not path.is_file():
        raise ScriptError(f"{shown(file)} includes {shown(path)}, which is missing")
    return path


def _holds_items(text: str) -> bool:
    """Whether the first thing after any comments starts an item, or there is nothing."""
    code = code_in(text).strip()
    return not code or bool(ITEM.match(code))


def _string_literal(text: str) -> str:
    """It keeps every character, line ends too, as the macros do."""
    return '"' + "".join(_escaped(each) if each.isascii() else each for each in text) + '"'


def _bytes_literal(content: bytes) -> str:
    return 'b"' + "".join(_escaped(chr(byte)) for byte in content) + '"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    return character.encode("unicode_escape").decode()
