"""Reads `use` declarations, and finds the text to delete when some of their imports go."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cached_property

from support.bundle.rust.mask import (
    Span,
    code_in,
    has_matching_brackets,
    items_in,
    outside_brackets,
    with_line_end,
)
from support.bundle.rust.outline import Module

# The parts between the `::`. A leading `::` is an empty first part.
RustPath = tuple[str, ...]
# A declaration with a macro's `$variable` does not match.
USE = re.compile(r"\buse\b\s*(?P<tree>[\w:{*][\w\s:{},*#]*?)\s*;")
BETWEEN_COMMAS = re.compile(r"[^,\s](?:[^,]*[^,\s])?")
COMMA = re.compile(r"(?:\s*,\s*)?")
PUBLIC = re.compile(r"\bpub\s*(\([^)]*\))?\s*$")


@dataclass(frozen=True, eq=False)
class Import:
    """One name that a declaration imports, or one group of names in braces.

    `use a::{b, c::*}` is a group with the path `a`. Its branches have the paths `a::b` and
    `a::c::*`.
    """

    path: RustPath
    # Where its text stands in the source.
    span: Span
    alias: str = ""
    # It is None unless this is a group.
    branches: "list[Import] | None" = None

    @property
    def is_glob(self) -> bool:
        return self.path[-1] == "*"

    @property
    def first_part(self) -> str:
        """It is `a` in both `a::b` and `::a::b`."""
        return self.path[0] or self.path[1]

    @property
    def target(self) -> RustPath:
        """The path without a last `self` or `*`."""
        has_ending = self.path[-1] in ("self", "*") and len(self.path) > 1
        return self.path[:-1] if has_ending else self.path

    @property
    def name(self) -> str:
        """The name that it brings into scope."""
        return "*" if self.is_glob else (self.alias or self.target[-1]).removeprefix("r#")

    @property
    def is_of_a_crate(self) -> bool:
        """Whether it has the form `use mylib;`, with no other part and no other name."""
        return self.target in [(self.name,), ("", self.name)]

    def leaves(self) -> list["Import"]:
        """The imports of single names, from the groups at any depth."""
        if self.branches is None:
            return [self]
        return [leaf for branch in self.branches for leaf in branch.leaves()]

    def starts(self) -> list["Import"]:
        """The imports whose text starts with a path's first part: two in `use {a::b, c::d}`."""
        if any(self.path):
            return [self]
        return [start for branch in self.branches or [] for start in branch.starts()]


@dataclass(frozen=True, eq=False)
class Use:
    """One declaration."""

    module: Module
    # From `use` to `;`, in the source.
    span: Span
    tree: Import

    @cached_property
    def imports(self) -> list[Import]:
        return self.tree.leaves()

    @cached_property
    def scope(self) -> range:
        """The places of the source that see its imports."""
        return self.module.block_around(self.span[0])

    @property
    def is_in_a_block(self) -> bool:
        return self.module.is_in_brackets(self.span[0])

    @cached_property
    def is_public(self) -> bool:
        start = self.span[0] - self.module.offset
        return bool(PUBLIC.search(self.module.code[max(0, start - 200) : start]))

    def spans_of(self, imports: Collection[Import], source: str) -> Iterator[Span]:
        """The text to delete, so that the declaration no longer has these imports."""
        if imports and len(imports) == len(self.imports):
            yield with_line_end(source, self._start_of_item(source), self.span[1])
        elif imports:
            yield from _spans_in(self.tree, imports, code_in(source))

    def _start_of_item(self, source: str) -> int:
        """A `///` comment belongs to the declaration. Any other comment above it does not."""
        item = next(item for item in items_in(source) if item.end() > self.span[0])
        start = item.start("attributes")
        if "///" in source[item.start() : start]:
            return item.start()
        indentation = source[source.rfind("\n", 0, start) + 1 : start]
        return start - len(indentation) if indentation.isspace() else start


def _spans_in(group: Import, imports: Collection[Import], code: str) -> Iterator[Span]:
    for branch in group.branches or []:
        if all(leaf in imports for leaf in branch.leaves()):
            comma = COMMA.match(code, branch.span[1])
            yield branch.span[0], comma.end() if comma else branch.span[1]
        else:
            yield from _spans_in(branch, imports, code)


def uses_in(module: Module, code: str) -> list[Use]:
    """`code` is the module's code, in which some parts may be blanked."""
    uses = []
    for found in USE.finditer(code):
        if has_matching_brackets(found["tree"]):
            tree = _tree(found["tree"], module.offset + found.start("tree"), prefix=())
            span = (module.offset + found.start(), module.offset + found.end())
            uses.append(Use(module, span, tree))
    return [use for use in uses if all(any(each.path) for each in use.imports)]


def _tree(text: str, start: int, prefix: RustPath) -> Import:
    """`text` stands at `start` in the source. `prefix` is the path of the group around it."""
    span = (start, start + len(text))
    head, brace, rest = text.partition("{")
    words = head.replace("::", " ").split()
    if head.startswith("::"):
        words.insert(0, "")
    path = (*prefix, *words)
    if brace:
        parts = BETWEEN_COMMAS.finditer(outside_brackets(rest.removesuffix("}")))
        inside = start + len(head) + 1
        branches = [_tree(rest[slice(*part.span())], inside + part.start(), path) for part in parts]
        return Import(path, span, branches=branches)
    if "as" in words:
        return Import(path[:-2], span, alias=words[-1])
    return Import(path, span)
