"""Rewrites a crate's paths for a file in which each library is a module.

A library's name that has no other meaning in the program is replaced by the module's path:
`mylib::gcd` becomes `crate::mylib::gcd`. A name that has another meaning too, such as a library
`dsu` with a module `dsu`, is *ambiguous*. It stays as it is written, and a glob import offers the
library under that name. Then rustc chooses as it does in cargo's build: any other module or import
of that name comes first.

The new paths mean the same in every edition. Edition 2015 reads `use a::b` from the crate's root
and the later ones from the current scope, so an import gets `crate::` or `self::` in front.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from support.bundle.rust.extern_crates import EXTERN_CRATE, import_of
from support.bundle.rust.imports import USE, Import, RustPath, Use, uses_in
from support.bundle.rust.mask import NO_SPACE, WORD, Edit, Span, blanked, code_in, edited
from support.bundle.rust.outline import DECLARATION, TYPE_KEYWORDS, Module, outline

ROOT = ("crate",)
# The first part of a path: not a variable, a field, or a call such as `sum::<i64>`.
FIRST_PART = re.compile(
    rf"""{NO_SPACE}
    (?:(?P<colons>(?<![\w:>])::) | (?<![\w$])(?<!::)) (?P<name>\w+) (?=::(?!<))
    """,
    re.VERBOSE,
)
FIRST_PART_OF_AN_IMPORT = re.compile(r"(?:::\s*)?(?:r#)?(?:\w+|\*)")
FOR_THE_CRATE = re.compile(r"\bpub\s*\(\s*(?:in\s+)?crate\s*\)")
# These need no import, so `self::` does not lead to them.
PRELUDE = re.compile(r"Option|Result|Vec|String|Box|Some|None|Ok|Err|bool|char|[iuf]\d+|[iu]size")


@dataclass(frozen=True)
class Context:
    """What the first part of a path may mean in one crate."""

    # Where the crate's root is in the file.
    root: RustPath
    edition: str
    # Where each name of another crate leads. A dependency that the file lacks keeps its name.
    crates: Mapping[str, RustPath]
    # The names in `crates` that are ambiguous.
    ambiguous: Collection[str]
    # The crate's macros, each with the path by which `use name;` imports it in the file.
    macros: Mapping[str, RustPath]

    def imports_of_ambiguous_names(self) -> dict[str, str]:
        """For each ambiguous name that rustc would not find by itself, the `use` that offers it."""
        return {
            name: f"pub {import_of(path, name)}"
            for name, path in self.crates.items()
            if name in self.ambiguous and name not in ("std", "core") and path != (name,)
        }


def words_with_other_meanings(source: str) -> set[str]:
    """All words but those that only start a path, or stand in `use a;` or `extern crate a;`."""
    code = code_in(source)
    words: set[str] = set()
    for module in outline(source).with_descendants():
        for use in uses_in(module, module.code):
            for imported in use.imports:
                words.update(imported.path[2 if imported.path[0] == "" else 1 :])
                if imported.alias or use.is_public:
                    words.add(imported.name)
    for line in EXTERN_CRATE.finditer(code):
        if line["alias"] or line["public"]:
            words.add(line["alias"] or line["crate"])
    other_code = EXTERN_CRATE.sub(" ", USE.sub(" ", code))
    return words.union(WORD.findall(FIRST_PART.sub(" ", other_code)))


def relocated(source: str, context: Context, skipped: Collection[Span] = ()) -> str:
    """The paths in the `skipped` spans stay as they are."""
    edits: list[Edit] = []
    for module in outline(source).with_descendants():
        scope = _Scope(module, module.code_without(skipped), context)
        edits += scope.edits_of_imports(source)
        edits += scope.edits_of_other_paths()
    return edited(source, edits)


def with_own_visibility(library: str, root: RustPath, skipped: Collection[Span]) -> str:
    """`pub(crate)` must still mean the library. Else such a method could hide a trait's method."""
    edits = []
    top = outline(library)
    for module in top.with_descendants():
        code = module.code_without(skipped)
        # The short form is right only one level below the root, and a macro may be used anywhere.
        is_plain = not module.is_nested and "macro_rules" not in code
        scope = "super" if module.parent is top and is_plain else "in " + "::".join(root)
        edits += [module.edit(found, f"pub({scope})") for found in FOR_THE_CRATE.finditer(code)]
    return edited(library, edits)


class _Scope:
    """The names that one module declares and imports."""

    def __init__(self, module: Module, code: str, context: Context) -> None:
        self._module = module
        self._code = code
        self._context = context
        self._uses = uses_in(module, code)
        self._imports: dict[str, list[tuple[Use, Import]]] = defaultdict(list)
        for use in self._uses:
            for imported in use.imports:
                self._imports[imported.name].append((use, imported))
        # The places of the modules and types that it declares, under their names.
        self._types: dict[str, list[int]] = defaultdict(list)
        for found in DECLARATION.finditer(code):
            if found["keyword"] in TYPE_KEYWORDS:
                self._types[found["name"]].append(module.offset + found.start("name"))

    def edits_of_other_paths(self) -> Iterator[Edit]:
        context = self._context
        imports = [use.span() for use in USE.finditer(self._code)]
        for first in FIRST_PART.finditer(blanked(self._code, imports)):
            name = first["name"]
            if name == "crate":
                path = context.root
            elif first["colons"]:
                path = self._from_outside(name)
            elif name in context.crates and name not in context.ambiguous:
                path = context.crates[name]
            else:
                continue
            if path != (name,):
                yield self._module.edit(first, "::".join(path))

    def edits_of_imports(self, source: str) -> Iterator[Edit]:
        for use in self._uses:
            needless = [each for each in use.imports if self._is_needless(each)]
            yield from (Edit(*span) for span in use.spans_of(needless, source))
            if use.tree.path == ("",):  # In `use ::{a, b}`, each branch gets a path of its own.
                yield Edit(use.tree.span[0], use.tree.span[0] + len("::"))
            for start in use.tree.starts():
                yield from self._edits_of_import(start, use, source)

    def _edits_of_import(self, start: Import, use: Use, source: str) -> Iterator[Edit]:
        path = self._new_start(start, use)
        first = FIRST_PART_OF_AN_IMPORT.match(code_in(source), start.span[0])
        if not first or path == (start.first_part,):
            return
        yield Edit(*first.span(), "::".join(path))
        # `use old;` must still import the name `old`, wherever its path now leads.
        for each in start.leaves():
            is_renamed = each.is_of_a_crate and not each.alias and path[-1] != start.first_part
            if is_renamed and not self._is_needless(each):
                yield Edit(each.span[1], each.span[1], f" as {each.name}")

    def _is_needless(self, imported: Import) -> bool:
        """`use mylib;` is unused once the paths are rewritten, and at the root it would clash."""
        context, name = self._context, imported.name
        return imported.is_of_a_crate and self._is_a_library(name) and name not in context.ambiguous

    def _is_a_library(self, name: str) -> bool:
        return self._context.crates.get(name, ())[:1] == ROOT

    def _from_outside(self, name: str) -> RustPath:
        """Where `::name` leads: to another crate or, in edition 2015, to an item of the root."""
        context = self._context
        if context.edition != "2015":
            return context.crates.get(name, (name,))
        top = self._module.with_ancestors()[-1]
        is_a_module = any(child.name == name for child in top.children)
        is_the_crate = name in ("std", "core") or name not in context.ambiguous
        if name in context.crates and is_the_crate and not is_a_module:
            return context.crates[name]
        return (*context.root, name)

    def _new_start(self, imported: Import, use: Use) -> RustPath:
        """What takes the place of the first part of the import's path."""
        context = self._context
        first = imported.first_part
        if first in ("self", "super"):
            return (first,)
        if first == "crate":
            return context.root
        if imported.path[0] == "" or context.edition == "2015":
            return self._from_outside(first)
        is_one_word = imported.branches is None and len(imported.path) == 1
        if is_one_word and first in context.macros and first not in context.crates:
            return context.macros[first]
        return self._start_in_scope(first, imported, use)

    def _start_in_scope(self, name: str, imported: Import, use: Use) -> RustPath:
        """Where `name` leads in that declaration. If we cannot tell, it stays as it is written."""
        place, crates = use.span[0], self._context.crates
        types = [each for each in self._types[name] if place in self._module.block_around(each)]
        imports = [
            (other, each)
            for other, each in self._imports[name]
            if place in other.scope and each is not imported and not each.is_of_a_crate
        ]
        # rustc refuses an import that could mean either a crate or a name from a glob import.
        if name in crates and not types and not imports:
            return crates[name]
        if any(self._module.is_in_brackets(each) for each in types):
            return (name,)
        if in_blocks := [(other, each) for other, each in imports if other.is_in_a_block]:
            other, each = in_blocks[-1]
            if name in crates or other.span[0] >= place:
                return (name,)
            # As in `use std::cmp::Ordering; use Ordering::*;` in a function.
            return (*self._new_start(each, other), *each.target[1 if each.path[0] else 2 :])
        if name in crates and not types and not self._is_a_library(name):
            return (name,)
        is_unknown = not types and not imports
        if self._may_come_from_a_block(use) or (is_unknown and PRELUDE.fullmatch(name)):
            return (name,)
        return ("self", name)

    def _may_come_from_a_block(self, use: Use) -> bool:
        """Whether a function around the declaration imports all of a module, as by `use a::*`."""
        return any(
            other.is_in_a_block and other is not use and use.span[0] in other.scope
            for other, glob in self._imports["*"]
            if glob.target[-1].islower()
        )
