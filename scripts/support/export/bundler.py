"""Puts a crate and the libraries that it uses into one source file."""

import re
from collections.abc import Callable, Collection
from pathlib import Path
from typing import NamedTuple

from support.export.rust import flatten as rust_source
from support.export.rust.flatten import Treatment, with_library
from support.export.rust.mask import ATTRIBUTE, mask, replace
from support.run.cargo import Crate
from support.workspace import crate_of

# omegaUp's default limit, and SPOJ's, which is the smallest that cannot be raised.
SMALL_BYTES = 10_240
MAX_BYTES = 50_000
IO_UTIL = crate_of("io-util") / "src/lib.rs"
MAIN = "fn main() {\n    judge_main();\n}"
SHARED = "// Shared by several programs, each of which uses a part.\n"
ALLOW = "#[allow(dead_code, unused_imports)]\n"
EXPORTED_MACRO = rf"#\[macro_export[^\]]*\](?:\s|{ATTRIBUTE}|[\x01\x03])*macro_rules!\s*(\w+)"


class Bundle(NamedTuple):
    text: str
    # The size that it would have with io-util squeezed as far as we can.
    least_bytes: int


def with_io_util(solution: str, compiles: Callable[[str], bool]) -> Bundle:
    """`compiles` shows which modules of io-util the file can do without."""
    if compiles(solution):
        text = _with_tabs_if_long(solution)
        return Bundle(text, len(text.encode()))
    to_try = re.findall(r"\bmod (\w+) \{", mask(_flatten(IO_UTIL, ["io_util"])))
    needed: list[str] = []
    unneeded: list[str] = []
    while to_try:
        module = to_try.pop(0)
        if compiles(with_library(solution, _library(IO_UTIL, "io_util", [*unneeded, module]))):
            unneeded.append(module)
            # It may have been the last user of one that was needed so far.
            to_try += needed
            needed = []
        else:
            needed.append(module)
    return _fitted(solution, _library(IO_UTIL, "io_util", unneeded))


def _fitted(solution: str, library: str) -> Bundle:
    """The library is squeezed only if, and as far as, that gets it under a judge's limit."""
    whole = with_library(solution, SHARED + library)
    compact = with_library(solution, rust_source.compact(library))
    dense = with_library(solution, rust_source.dense(library))
    texts = [whole, compact, dense]
    fitting = [text for text in texts if len(text.encode()) <= SMALL_BYTES]
    fitting += [text for text in map(_with_tabs_if_long, texts) if len(text.encode()) < MAX_BYTES]
    return Bundle(fitting[0] if fitting else _with_tabs_if_long(dense), len(dense.encode()))


def _with_tabs_if_long(source: str) -> str:
    """Indentation is a quarter of a file, and tabs read as well as spaces."""
    return rust_source.with_tabs(source) if len(source.encode()) >= MAX_BYTES else source


def main_as_text(main: Path, features: Collection[str] = ()) -> str:
    return _flatten(main, ["io_util"], features) + "\n"


def crate_as_text(crate: Crate) -> str:
    """`judge_main` if the crate's library has one, and else the crate's own `main`."""
    features = crate.default_features
    if crate.library is None:
        return main_as_text(crate.main, features)
    name, library = crate.library
    source = _flatten(library, ["io_util"], features)
    if re.search(r"\bjudge_main\b", mask(source)):
        return f"{source}\n\n{MAIN}\n"
    main = _flatten(crate.main, ["io_util", name], features)
    return with_library(main + "\n", _library(library, name, features=features))


def _flatten(file: Path, crates: list[str], features: Collection[str] = ()) -> str:
    treatment = Treatment(lambda source: _with_paths_from_root(source, crates), features)
    return rust_source.flatten(file, treatment).strip()


def _library(
    file: Path, name: str, unneeded: Collection[str] = (), features: Collection[str] = ()
) -> str:
    """The crate as the module `name`."""
    modules = "|".join(unneeded)

    def rewrite(source: str) -> str:
        if unneeded:
            declared_or_used = rf"mod ({modules});|use (self::)?({modules})::"
            source = rust_source.drop_items(source, declared_or_used)
        source = replace(source, r"\bcrate::", f"crate::{name}::")
        return _with_paths_from_root(source, ["io_util"])

    source = rust_source.flatten(file, Treatment(rewrite, features))
    # An exported macro lands at the file's root, where it would clash with its own import.
    for macro in re.findall(EXPORTED_MACRO, mask(source)):
        source = replace(source, rf"(macro_rules!\s*){macro}\b", rf"\1{name}_{macro}")
        source = replace(source, rf"(?<![:\w]){macro}!", f"crate::{name}_{macro}!")
        source = replace(source, rf"\buse\s+{macro}\s*;", f"use {macro} as {macro};")
        source = replace(source, rf"\buse\s+{macro}\s+as\b", f"use crate::{name}_{macro} as")
        source += f"\npub use crate::{name}_{macro} as {macro};"
    return rust_source.as_module(f"{ALLOW}mod {name}", source) + "\n"


def _with_paths_from_root(source: str, crates: list[str]) -> str:
    """Makes `source` mean the same in every edition, once `crates` are modules of the file."""
    names = "|".join(crates)
    for pattern, replacement in [
        (r"#!\[warn\(missing_docs\)\]\n", ""),
        (rf"#\[macro_use\]\s*extern crate ({names});", r"use \1::*;"),
        (rf"\bextern crate ({names})\b", r"use \1"),
        # No import of the crate itself is needed, and at the root it would clash with the module.
        (rf"\buse (::)?({names});\n?", ""),
        # The same import, written as `self` in a list.
        (rf"\b((?:{names})::\{{[\w\s,:]*?)\bself\s*(,\s*|(?=\}}))", r"\1"),
        (rf"\buse (?:::)?({names}) as\b", r"use crate::\1 as"),
        # Only a path's first part can be a crate: not a variable, a field or a generic call.
        (rf"(?:(?<![\w:>])::|(?<![\w$])(?<!::))({names})(?=::(?!<))", r"crate::\1"),
    ]:
        source = replace(source, pattern, replacement)
    # Edition 2015 takes `use foo::…` from the crate's root, so say where `foo` is.
    known = ["crate", "self", "super", "std", "core", "alloc"]
    known += rust_source.declared_in_functions(source)
    return replace(source, rf"\buse\s+(?!(?:{'|'.join(known)})\b)(?=\w+::)", "use self::")
