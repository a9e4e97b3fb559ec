"""Finds macros, and keeps a library's exported ones working once the library is a module.

An exported macro lands at the root of the file. There it would clash with its own import, and with
another library's macro. So `input` of `mylib` is renamed to `mylib_input`, and the library's module
offers it again under the old name.
"""

import functools
import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from support.bundle.rust import conditions
from support.bundle.rust.conditions import live_source
from support.bundle.rust.mask import (
    ATTRIBUTE,
    NO_SPACE,
    WORD,
    Edit,
    Span,
    blanked,
    code_in,
    edited,
    past_closer,
    replace,
)
from support.bundle.rust.outline import outline

DEFINITION = re.compile(
    rf"{NO_SPACE}(?P<attributes>(?:{ATTRIBUTE}\s*)*)\bmacro_rules\s*!\s*(?:r#)?(?P<name>\w+)\s*"
)
CALL = re.compile(r"(?<![\w$])(?P<name>\w+)(?=\s*!\s*[({\[])")
# These come before a `!` in other code, such as `if !(a && b)` or the pattern `$name:ident !()`.
NO_MACROS = "if|while|match|return|ident|path|tt"
# A call by the bare name, with no path in front of it.
BARE_CALL = re.compile(rf"{NO_SPACE}(?<!::)(?!(?:{NO_MACROS})\b){CALL.pattern}")
MACRO_WORD = re.compile(r"macro_(rules|use)\b")
LOCAL_INNER_MACROS = r"\bmacro_export\s*\(\s*local_inner_macros\s*\)"


@dataclass(frozen=True)
class Macro:
    name: str
    name_start: int
    attributes: str
    is_exported: bool
    # The span of its rules, with the brackets around them.
    body: Span


class Export(NamedTuple):
    """An exported macro of a library, as the root of the file has it."""

    new_name: str
    # The `#[cfg]` under which it exists, or nothing if it always does.
    condition: str

    def imported_as(self, name: str, visibility: str = "") -> str:
        return f"{self.condition}{visibility}use crate::{self.new_name} as {name};"


@functools.lru_cache(maxsize=16)
def defined_in(source: str) -> list[Macro]:
    """The macros that are not switched off."""
    code = code_in(live_source(source)) if "macro_rules" in source else ""
    return [
        Macro(
            name=found["name"],
            name_start=found.start("name"),
            attributes=source[slice(*found.span("attributes"))],
            is_exported="macro_export" in found["attributes"],
            body=(found.end(), past_closer(code, found.end())),
        )
        for found in DEFINITION.finditer(code)
    ]


def exported(source: str) -> list[Macro]:
    return [macro for macro in defined_in(source) if macro.is_exported]


def exported_rules(source: str) -> list[Span]:
    """The spans whose meaning depends on the crate that calls them."""
    return [macro.body for macro in exported(source)]


def called_in(source: str) -> set[str]:
    """The names of the macros that are called outside any exported macro."""
    return set(CALL.findall(blanked(code_in(live_source(source)), exported_rules(source))))


def words_in_rules(source: str) -> set[str]:
    code = code_in(source)
    return {word for macro in defined_in(source) for word in WORD.findall(code, *macro.body)}


def may_reach_other_code(source: str) -> bool:
    """Whether a macro makes it matter which code comes after `source`."""
    return bool(MACRO_WORD.search(source) and MACRO_WORD.search(code_in(live_source(source))))


def exports_from_a_macro(source: str) -> bool:
    """Whether another macro may be what defines one of the exported macros."""
    root = outline(source)
    for macro in exported(source):
        module = root.innermost_at(macro.name_start)
        if module.is_in_brackets(macro.name_start) or module.is_nested:
            return True
    return False


def exports(source: str, library: str) -> dict[str, Export]:
    """The macros that the library exports, under their old names."""
    root = outline(source)
    # A name may have several definitions, such as one for `unix` and one for `windows`.
    definitions: dict[str, list[list[str]]] = defaultdict(list)
    for macro in exported(source):
        modules = root.innermost_at(macro.name_start).with_ancestors()
        attributes = [macro.attributes, *(module.header for module in modules)]
        definitions[macro.name].append(conditions.undecided_in("\n".join(attributes)))
    return {
        name: Export(f"{library}_{name}", _condition_for_any(alternatives))
        for name, alternatives in definitions.items()
    }


def _condition_for_any(alternatives: list[list[str]]) -> str:
    if not all(alternatives):
        return ""
    each_one = [f"all({', '.join(needed)})" for needed in alternatives]
    return f"#[cfg(any({', '.join(each_one)}))] "


def with_inner_paths(source: str) -> str:
    """Writes out what `local_inner_macros` means: `$crate::` before each call in the rules."""
    code = code_in(source)
    edits = []
    for macro in exported(source):
        if re.search(LOCAL_INNER_MACROS, macro.attributes):
            calls = BARE_CALL.finditer(code, *macro.body)
            edits += [Edit(*call.span(), f"$crate::{call['name']}") for call in calls]
    return replace(edited(source, edits), LOCAL_INNER_MACROS, "macro_export")


def renamed(source: str, exports: Mapping[str, Export], used: Collection[str]) -> str:
    """The library's source, with the macros' new names. It offers the `used` ones by the old."""
    edits = [
        Edit(macro.name_start, macro.name_start + len(macro.name), exports[macro.name].new_name)
        for macro in exported(source)
    ]
    offers = [export.imported_as(name, "pub ") for name, export in exports.items() if name in used]
    if exports_from_a_macro(source):
        # rustc reads an import before it expands any macro, unless a macro makes the import too.
        offers = ["macro_rules! later { ($($all:tt)*) => { $($all)* }; }", "later! {", *offers, "}"]
    return "\n".join([edited(source, edits), *offers])
