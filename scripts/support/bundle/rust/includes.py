"""Fills in what a crate's build reads: `env!`, and the files of the three `include` macros."""

import re
from collections.abc import Callable, Mapping
from pathlib import Path

from support.bundle.rust.mask import ITEM, LITERAL, Edit, code_in, edited, mask, past_closer
from support.errors import ScriptError
from support.files import check_utf8, shown

INCLUDE = re.compile(
    rf"""
    (?:(?:::)?\b(?:std|core)::)? \b(?P<macro>include(?:_str|_bytes)?)!
    (?=\s*[({{\[])
    (?: \s*\(\s* (?P<path>{LITERAL}) \s*,?\s*\) (?P<semicolon>\s*;)? )?
    """,
    re.VERBOSE,
)
ENV = re.compile(
    rf"(?:(?:::)?\b(?:std|core)::)?\b(?P<option>option_)?env!\s*\(\s*(?P<name>{LITERAL})"
)
# It starts the message of each `refusal`, so that we know the message in the compiler's report.
REFUSED = "bundle.py: "


def refusal(error: ScriptError) -> str:
    """Code that refuses the bundle for that reason, but only if the compiler does not skip it."""
    return f"compile_error!({_string_literal(REFUSED + str(error))})"


def with_includes(source: str, file: Path, read_code: Callable[[Path], str]) -> str:
    masked = mask(source)
    edits = []
    for call in INCLUDE.finditer(masked):
        try:
            content = _content(call, _path_in(call, source, file), read_code)
            edits.append(Edit(*call.span(), content))
        except ScriptError as error:
            edits.append(Edit(call.start(), past_closer(masked, call.start()), refusal(error)))
    return edited(source, edits)


def _content(call: re.Match[str], path: Path, read_code: Callable[[Path], str]) -> str:
    semicolon = call["semicolon"] or ""
    if call["macro"] == "include_str":
        check_utf8(path)
        return _string_literal(path.read_bytes().decode()) + semicolon
    if call["macro"] == "include_bytes":
        return _bytes_literal(path.read_bytes()) + semicolon
    code = read_code(path) + "\n"
    # Items take the place of the semicolon too. An expression must stay in one piece.
    return code if _holds_items(code) else f"({code.rstrip()}\n){semicolon}"


def with_variables(source: str, variables: Mapping[str, str]) -> str:
    """Fills in each `env!` of these variables. Any other is left to the judge's compiler."""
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
    """The text of a literal with a path or a name. The only escape that it reads is `\\\\`."""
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
    """A literal with every character of `text`. Line ends are kept, as `include_str!` does."""
    return '"' + "".join(_escaped(each) if each.isascii() else each for each in text) + '"'


def _bytes_literal(content: bytes) -> str:
    return 'b"' + "".join(_escaped(chr(byte)) for byte in content) + '"'


def _escaped(character: str) -> str:
    if character == '"':
        return '\\"'
    return character.encode("unicode_escape").decode()
