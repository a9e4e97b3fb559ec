"""The tree of modules in a source of one file."""

import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from support.bundle.rust.mask import (
    NO_SPACE,
    Edit,
    Span,
    blanked,
    code_in,
    end_of_item,
    items_in,
    outside_brackets,
)

DECLARATION = re.compile(
    rf"""{NO_SPACE}
    (?P<public>\bpub\b\s*(?:\([^)]*\)\s*)?)?
    (?:(?:const|async|unsafe|extern(?:\s*"\x03*)?)\s+)*
    (?<!['*])\b(?P<keyword>mod|struct|enum|union|trait|type|fn|const|static|macro_rules)\b
    \s*!?\s* (?:mut\s+)? (?:r\#)? (?P<name>\w+)
    """,
    re.VERBOSE,
)
# An item of these kinds hides a crate of the same name. A function or a constant does not.
TYPE_KEYWORDS = ("mod", "struct", "enum", "union", "trait", "type")
# The `#![…]` lines at the start of a file or a module.
INNER_ATTRIBUTES = re.compile(r"(?:\s*#!\[[^\]]*\])*")


@dataclass(eq=False)
class Module:
    name: str
    parent: "Module | None"
    # Where the module stands in the source, with its comments and attributes.
    span: Span
    # The place in the source where `code` starts.
    offset: int
    # The source from the module's first attribute to its last `#![…]`.
    header: str = ""
    # The mask of its body, with spaces in place of the comments and of its children's bodies.
    code: str = ""
    children: list["Module"] = field(default_factory=list)

    @cached_property
    def outer_code(self) -> str:
        """Its code outside all brackets, which is where its own items are declared."""
        return outside_brackets(self.code)

    @cached_property
    def has_macro_use(self) -> bool:
        return "macro_use" in code_in(self.header)

    @property
    def is_nested(self) -> bool:
        """Whether it stands in a function or a macro, and not directly in its parent."""
        return self.parent is not None and self.parent.is_in_brackets(self.offset - 1)

    @property
    def end(self) -> int:
        """The place in the source where `code` ends."""
        return self.offset + len(self.code)

    def is_in_brackets(self, place: int) -> bool:
        """`place` is that of a word or a mark in the source."""
        return self.outer_code[place - self.offset] == " "

    def code_without(self, spans: Iterable[Span]) -> str:
        """Its code, with spaces in these spans of the source."""
        inside = [(max(start, self.offset), min(end, self.end)) for start, end in spans]
        shifted = [(start - self.offset, end - self.offset) for start, end in inside if start < end]
        return blanked(self.code, shifted)

    def edit(self, found: re.Match[str], text: str) -> Edit:
        """An edit of the source, which replaces something that was found in `code`."""
        return Edit(self.offset + found.start(), self.offset + found.end(), text)

    def addition(self, item: str) -> Edit:
        """An edit of the source, which adds an item at the module's end."""
        return Edit(self.end, self.end, f"\n{item}\n")

    def with_descendants(self) -> Iterator["Module"]:
        yield self
        for child in self.children:
            yield from child.with_descendants()

    def with_ancestors(self) -> list["Module"]:
        """This module, its parent, and so on up to the root."""
        return [self, *self.parent.with_ancestors()] if self.parent else [self]

    def innermost_at(self, place: int) -> "Module":
        """The module whose own code has that place of the source."""
        for child in self.children:
            if child.offset <= place < child.end:
                return child.innermost_at(place)
        return self

    def block_around(self, place: int) -> range:
        """The places in the innermost braces around `place`, or else in the whole module."""
        return next(block for block in self._blocks if place in block)

    @cached_property
    def _blocks(self) -> list[range]:
        """Each block comes before the blocks around it."""
        blocks, starts = [], []
        for brace in re.finditer("[{}]", self.code):
            if brace[0] == "{":
                starts.append(self.offset + brace.end())
            elif starts:
                blocks.append(range(starts.pop(), self.offset + brace.start()))
        return [*blocks, range(self.offset, self.end)]

    def macro_scope(self, place: int) -> range:
        """The places of the source that can call a macro which is defined at `place`."""
        module = self.innermost_at(place)
        end = module.block_around(place).stop
        while module.parent and module.has_macro_use and end == module.end:
            end = module.parent.block_around(module.end).stop
            module = module.parent
        return range(place, end)


@functools.lru_cache(maxsize=4)
def outline(source: str) -> Module:
    """The root module."""
    code = code_in(source)
    root = innermost = Module("", None, (0, len(source)), offset=0, code=code)
    for item in items_in(source):
        if item["opener"] != "{":
            continue
        while innermost.parent and innermost.end < item.end():
            innermost = innermost.parent
        end = end_of_item(item)
        attributes = INNER_ATTRIBUTES.match(code, item.end())
        header = source[item.start("attributes") : attributes.end() if attributes else item.end()]
        body = code[item.end() : end - 1]
        child = Module(item["module"], innermost, (item.start(), end), item.end(), header, body)
        innermost.children.append(child)
        innermost = child
    for module in root.with_descendants():
        module.code = module.code_without((child.offset, child.end) for child in module.children)
    return root
