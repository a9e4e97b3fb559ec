"""Puts the files of `include!`, `include_str!` and `include_bytes!` into a source."""

import re
from pathlib import Path

from support.errors import ScriptError
from support.export.rust.mask import ITEM, PAINT, mask
from support.files import check_utf8, read_text, shown

CALL = re.compile(
    rf"""
    (?:\b(?:std|core)::)? \b(?P<macro>include(?:_str|_bytes)?)!
    (?: \s*\(\s* (?P<path>"{PAINT}*) \s*,?\s*\) (?P<semicolon>\s*;)? )?
    """,
    re.VERBOSE,
)
MOST_NESTED = 20


def with_includes(source: str, file: Path, depth: int = 0) -> str:
    for call in reversed(list(CALL.finditer(mask(source)))):
        path = _path_in(call, source, file)
        if call["macro"] == "include":
            if depth == MOST_NESTED:
                raise ScriptError(f"{shown(path)} includes itself")
            check_utf8(path)
            text = with_includes(read_text(path), path, depth + 1)
        else:
            text = _literal(path, is_text=call["macro"] == "include_str")
        # Items take the place of the semicolon too. An expression must stay in one piece.
        if call["macro"] != "include":
            text += call["semicolon"] or ""
        elif not _holds_items(text):
            text = f"({text.rstrip()}\n){call['semicolon'] or ''}"
        source = source[: call.start()] + text + source[call.end() :]
    return source


def _path_in(call: re.Match[str], source: str, file: Path) -> Path:
    if not call["path"]:
        advice = "write the path as one plain string, or paste the file's content in"
        raise ScriptError(f"{shown(file)} has an {call['macro']}! that we cannot follow; {advice}")
    literal = source[call.start("path") : call.end("path")]
    path = file.parent / literal.split('"')[1]
    if not path.is_file():
        raise ScriptError(f"{shown(file)} includes {shown(path)}, which is missing")
    return path


def _holds_items(text: str) -> bool:
    """Whether the first thing after any comments starts an item, or there is nothing."""
    code = re.sub(r"[\x01-\x03]", " ", mask(text)).strip()
    return not code or bool(ITEM.match(code))


def _literal(path: Path, is_text: bool) -> str:
    """It keeps every byte, line ends too, as the macros do."""
    if not is_text:
        return 'b"' + "".join(_escaped(chr(byte)) for byte in path.read_bytes()) + '"'
    check_utf8(path)
    characters = path.read_bytes().decode()
    return '"' + "".join(_escaped(each) if each.isascii() else each for each in characters) + '"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    return character.encode("unicode_escape").decode()
