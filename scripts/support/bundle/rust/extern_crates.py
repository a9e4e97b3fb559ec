"""Reads and replaces the `extern crate` lines of a crate."""

import re
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from support.bundle.rust import conditions
from support.bundle.rust.imports import RustPath
from support.bundle.rust.mask import (
    ATTRIBUTE,
    NO_SPACE,
    WORD,
    Edit,
    code_in,
    edited,
    replace,
    with_line_end,
)

EXTERN_CRATE = re.compile(
    rf"""{NO_SPACE}
    (?P<attributes>(?:{ATTRIBUTE}\s*)*) (?P<public>\bpub\s*(?:\([^)]*\)\s*)?)?
    \bextern\s+crate\s+ (?P<crate>\w+) (?:\s+as\s+(?P<alias>\w+))? \s*;
    """,
    re.VERBOSE,
)
MACRO_USE = r"#\[macro_use(?:\s*\((?P<names>[^)]*)\))?\]\s*"


class MacroUse(NamedTuple):
    """One `#[macro_use] extern crate`."""

    crate: str
    # The macros that it lists, as in `#[macro_use(a, b)]`. It is None if it takes them all.
    names: list[str] | None
    # The `#[cfg]` under which it holds, if there is one.
    condition: str

    def written_for(self, crate: str) -> str:
        """A line that takes these macros from `crate`, and declares no name."""
        names = "" if self.names is None else f"({', '.join(self.names)})"
        return f"{self.condition}#[macro_use{names}] extern crate {crate} as _;"


def lines_in(source: str) -> list[re.Match[str]]:
    """The `extern crate` lines that are not switched off."""
    return list(EXTERN_CRATE.finditer(code_in(conditions.live_source(source))))


def macro_uses(source: str) -> Iterator[MacroUse]:
    for line in lines_in(source):
        if found := re.search(MACRO_USE, line["attributes"]):
            names = None if found["names"] is None else WORD.findall(found["names"])
            undecided = conditions.undecided_in(source[slice(*line.span("attributes"))])
            yield MacroUse(line["crate"], names, conditions.as_attribute(undecided))


def import_of(path: RustPath, name: str) -> str:
    """An item that gives that name to the crate at `path`."""
    # In edition 2015, `pub use std` is an error.
    keyword = "extern crate" if path == ("std",) else "use"
    return f"{keyword} {'::'.join(path)} as {name};"


def replaced(source: str, crates: Mapping[str, RustPath], ambiguous: Collection[str]) -> str:
    """The source without the lines of those `crates`, whose paths have been rewritten already.

    Some paths of an `ambiguous` name are still as they were written, so its line becomes a `use`.
    """
    edits = []
    for line in lines_in(source):
        if line["crate"] not in crates:
            continue
        name = line["alias"] or line["crate"]
        if name in ambiguous and name != "std":
            attributes = replace(source[slice(*line.span("attributes"))], MACRO_USE, "")
            use = (line["public"] or "") + import_of(crates[line["crate"]], name)
            edits.append(Edit(*line.span(), f"#[allow(unused)] {attributes}{use}"))
        else:
            edits.append(Edit(*with_line_end(source, *line.span())))
    return edited(source, edits)
