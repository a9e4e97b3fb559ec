"""Fills in what a crate's build reads: `env!`, `include_str!` and `include_bytes!`."""

from collections.abc import Iterator
from functools import partial

from support.bundle.edits import Edit, replacing
from support.bundle.joining.layout import Layout
from support.bundle.joining.refusals import refusal, refusing, string_literal
from support.bundle.reading.files import included_file
from support.bundle.reading.syntax import Code
from support.bundle.reading.tokens import Token
from support.errors import ScriptError
from support.files import check_utf8

INCLUDES = ("include", "include_str", "include_bytes")


def edits(layout: Layout) -> Iterator[Edit]:
    for call in layout.paths:
        name, arguments = call.parts[-1], call.arguments
        is_one_of_them = name in (*INCLUDES, "env", "option_env")
        # The user may have a macro of the same name.
        if not (arguments and is_one_of_them) or layout.names.rules_of(call):
            continue
        whole = [call.start[0], arguments]
        # In a macro's rules, the path is relative to the file that calls the macro.
        calls = [call, *(site.call or call for site in layout.names.sites_of(call.place))]
        folders = {each.start[0].source.file.parent for each in calls}
        if name not in INCLUDES:
            yield from layout.rewritten(whole, call.place, partial(_variable, name, arguments))
        elif len(folders) > 1:
            cause = "the path of its file depends on the caller; read the file outside the macro"
            yield refusing(call.place, call.start, cause)
        elif name != "include":  # writing.py puts in the code of an `include!`.
            yield replacing(whole, _content(name, arguments))


def _variable(macro: str, arguments: Token, caller: Code) -> str | None:
    """The value, if cargo sets that variable. Any other is left to the judge's compiler."""
    name = arguments.inside[0].string if arguments.inside and arguments.inside[0].is_string else ""
    if name not in caller.crate.variables:
        return None
    value = string_literal(caller.crate.variables[name])
    return value if macro == "env" else f"Some({value})"


def _content(macro: str, arguments: Token) -> str:
    try:
        file = included_file(macro, arguments)
        if macro == "include_bytes":
            escaped = file.read_bytes().decode("latin-1").encode("unicode_escape").decode()
            return 'b"' + escaped.replace('"', '\\"') + '"'
        check_utf8(file)
        return string_literal(file.read_bytes().decode())
    except ScriptError as error:
        return refusal(error)
