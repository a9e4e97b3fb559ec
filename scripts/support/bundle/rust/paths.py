"""Rewrites a crate's paths for a file in which each library is a module.

The new paths mean the same in every edition. Edition 2015 reads `use a::b` from the crate's root
and the later ones from the current scope, so an import gets `crate::` or `self::` in front.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace

from support.bundle.rust.imports import Import, RustPath, Use, uses_in
from support.bundle.rust.mask import Edit, Span, blanked, edited
from support.bundle.rust.outline import DECLARATION, TYPE_KEYWORDS, Module, outline

ROOT = ("crate",)
# The first part of a path: not a variable, a field, or a call such as `sum::<i64>`.
FIRST_PART = re.compile(r"(?:(?P<colons>(?<![\w:>])::)|(?<![\w$])(?<!::))(?P<name>\w+)(?=::(?!<))")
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
    # The new names of the macros that this crate exports.
    macros: Mapping[str, str] = field(default_factory=dict)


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
        may_be_short = module.parent is top and not re.search(r"\b(macro_rules|mod)\b", code)
        scope = "super" if may_be_short else "in " + "::".join(root)
        edits += [module.edit(found, f"pub({scope})") for found in FOR_THE_CRATE.finditer(code)]
    return edited(library, edits)


class _Scope:
    """The names that one module can see."""

    def __init__(self, module: Module, code: str, context: Context) -> None:
        self._module = module
        self._code = code
        self._context = context
        self._uses = uses_in(module, code)
        self._declarations = list(DECLARATION.finditer(code))

    def edits_of_imports(self, source: str) -> Iterator[Edit]:
        for use in self._uses:
            needed = [each for each in use.imports if not self._is_needless(each, use)]
            imports = [self._relocated(each, use) for each in needed]
            if imports != use.imports:
                yield use.rewritten(source, imports)

    def edits_of_other_paths(self) -> Iterator[Edit]:
        context = self._context
        for first in FIRST_PART.finditer(blanked(self._code, [use.span for use in self._uses])):
            name, is_absolute = first["name"], bool(first["colons"])
            if context.crates.get(name) == (name,):
                continue
            if name == "crate":
                yield self._edit(first, context.root)
            elif name in context.crates and (is_absolute or not self._hides(name, first.start())):
                yield self._edit(first, context.crates[name])
            elif is_absolute and context.edition == "2015":
                yield self._edit(first, (*context.root, name))

    def _edit(self, found: re.Match[str], path: RustPath) -> Edit:
        return self._module.edit(found, "::".join(path))

    def _is_needless(self, imported: Import, use: Use) -> bool:
        """`use mylib;` is unused once the paths are rewritten, and at the root it would clash."""
        is_a_library = self._context.crates.get(imported.name) == (*ROOT, imported.name)
        if self._context.root != ROOT or not (is_a_library and imported.is_of_a_crate):
            return False
        return self._module.parent is None or not use.is_public

    def _relocated(self, imported: Import, use: Use) -> Import:
        path = self._path_from(imported.path, use)
        moved = replace(imported, path=path)
        return moved if moved.name == imported.name else replace(moved, alias=imported.name)

    def _path_from(self, path: RustPath, use: Use) -> RustPath:
        context, place = self._context, use.span[0]
        is_absolute = path[0] == ""
        first, *rest = path[1:] if is_absolute else path
        if first in ("self", "super"):
            return path
        if first == "crate":
            return (*context.root, *rest)
        if first in context.crates and (is_absolute or not self._hides(first, place)):
            return (*context.crates[first], *rest)
        if context.edition == "2015":
            return (*context.root, first, *rest)
        if not rest and first in context.macros:
            return (*ROOT, context.macros[first])
        for other, imported in self._imports_seen_from(place):
            if other.is_in_a_block and other is not use and imported.name == first:
                return (*self._relocated(imported, other).target, *rest)
        return ("self", *path) if self._is_of_the_module(first, use) else path

    def _is_of_the_module(self, name: str, use: Use) -> bool:
        """Whether `self::name` means the same as `name` does in that declaration."""
        place = use.span[0]
        declared = self._declarations_seen_from(name, place)
        for found in declared:
            is_local = self._module.outer_code[found.start("name")] == " "
            if is_local or found["keyword"] == "macro_rules":
                return False
        imports = [pair for pair in self._imports_seen_from(place) if pair[0] is not use]
        if declared or any(imported.name == name for _, imported in imports):
            return True
        # The name may come from a glob import in a function, unless that is one of an enum.
        from_a_local_glob = any(
            other.is_in_a_block and imported.is_glob and imported.target[-1].islower()
            for other, imported in imports
        )
        return not from_a_local_glob and not PRELUDE.fullmatch(name)

    def _hides(self, crate: str, place: int) -> bool:
        """Whether a module, a type or an import with that crate's name is in scope at `place`."""
        declared = self._declarations_seen_from(crate, place)
        if any(found["keyword"] in TYPE_KEYWORDS for found in declared):
            return True
        imports = [each for _, each in self._imports_seen_from(place) if each.name == crate]
        # `use gcd::gcd;` imports a function, which hides no crate.
        return any(each.path[0] not in ("", crate) for each in imports)

    def _declarations_seen_from(self, name: str, place: int) -> list[re.Match[str]]:
        named = [found for found in self._declarations if found["name"] == name]
        return [found for found in named if place in self._module.block_around(found.start("name"))]

    def _imports_seen_from(self, place: int) -> Iterator[tuple[Use, Import]]:
        """Those of inner blocks come first."""
        for use in reversed(self._uses):
            if not use.is_in_a_block or place in self._module.block_around(use.span[0]):
                yield from ((use, imported) for imported in use.imports)
