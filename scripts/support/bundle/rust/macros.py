"""Finds macros, and keeps a library's exported ones working once the library is a module.

An exported macro lands at the root of the file. There it would clash with its own import, and with
another library's macro. So `input` of `mylib` is renamed to `mylib_input`, and the library's module
offers it again under the old name.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from support.bundle.rust.mask import (
    ATTRIBUTE,
    Edit,
    Span,
    blanked,
    code_in,
    edited,
    mask,
    past_closer,
    replace,
)
from support.bundle.rust.outline import outline

DEFINITION = re.compile(
    rf"(?P<attributes>(?:{ATTRIBUTE}\s*)*)\bmacro_rules\s*!\s*(?:r#)?(?P<name>\w+)\s*"
)
# A call by the bare name, with no path in front of it.
BARE_CALL = re.compile(r"(?<![\w$])(?<!::)(?P<name>\w+)(?=\s*!\s*[({\[])")


@dataclass(frozen=True)
class Macro:
    name: str
    name_start: int
    # The span of its rules, with the brackets around them.
    body: Span
    is_exported: bool


def defined_in(code: str) -> list[Macro]:
    """`code` is a mask without comments."""
    return [
        Macro(
            name=found["name"],
            name_start=found.start("name"),
            body=(found.end(), past_closer(code, found.end())),
            is_exported="macro_export" in found["attributes"],
        )
        for found in DEFINITION.finditer(code)
    ]


def exported(source: str) -> list[Macro]:
    return [macro for macro in defined_in(code_in(source)) if macro.is_exported]


def exported_rules(source: str) -> list[Span]:
    """The spans whose meaning depends on the crate that calls them."""
    return [macro.body for macro in exported(source)]


def called_in(source: str) -> set[str]:
    """The names of the macros that are called outside any exported macro."""
    code = blanked(code_in(source), exported_rules(source))
    return set(re.findall(r"\b(\w+)\s*!\s*[({\[]", code))


def may_reach_other_code(source: str, module: str = "") -> bool:
    """Whether a macro makes the order of `source` and of one of its modules matter."""
    return bool(re.search(r"\bmacro_(rules|use)\b", mask(source))) or "#![macro_use]" in module


def new_names(source: str, library: str) -> dict[str, str]:
    """For each macro that the library exports, its name at the root of the file."""
    return {macro.name: f"{library}_{macro.name}" for macro in exported(source)}


def renamed(source: str, names: Mapping[str, str]) -> str:
    """The library's source, in which its exported macros have their new `names`."""
    if not names:
        return source
    edits = list(_calls_of_exported(source, names))
    for macro in exported(source):
        edits.append(Edit(macro.name_start, macro.name_start + len(macro.name), names[macro.name]))
    # Each inner call has a path by now, which is all that `local_inner_macros` is for.
    source = replace(edited(source, edits), r"\bmacro_export\s*\(\w+\)", "macro_export")
    return source + "".join(f"\npub use crate::{new} as {old};" for old, new in names.items())


def with_macro_use(source: str, names: Mapping[str, str]) -> str:
    """Does what `#[macro_use] extern crate` did for these macros. The crate's own ones win."""
    code = code_in(source)
    own = {macro.name for macro in defined_in(code)}
    calls = [call for call in BARE_CALL.finditer(code) if call["name"] in names.keys() - own]
    return edited(source, (Edit(*call.span(), f"crate::{names[call['name']]}") for call in calls))


def _calls_of_exported(source: str, names: Mapping[str, str]) -> Iterator[Edit]:
    """A bare name means the last macro of that name whose scope the call is in."""
    code, modules = code_in(source), outline(source)
    macros = defined_in(code)
    scope_ends = {macro: modules.end_of_macro_scope(macro.name_start) for macro in macros}
    for call in BARE_CALL.finditer(code):
        name, place = call["name"], call.start()
        if name not in names:
            continue
        same_name = [macro for macro in macros if macro.name == name]
        in_scope = [macro for macro in same_name if macro.name_start < place < scope_ends[macro]]
        # A call inside a macro is looked up later, when the macros further down are known too.
        is_in_a_macro = any(macro.body[0] < place < macro.body[1] for macro in macros)
        if in_scope[-1].is_exported if in_scope else is_in_a_macro:
            yield Edit(*call.span(), f"crate::{names[name]}")
