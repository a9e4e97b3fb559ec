"""The tree of modules in a source of one file."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from support.bundle.rust.mask import (
    ITEM,
    Edit,
    Span,
    blanked,
    code_in,
    end_of_item,
    mask,
    outside_brackets,
)

DECLARATION = re.compile(
    r"""
    (?P<public>\bpub\b\s*(?:\([^)]*\)\s*)?)?
    (?:(?:const|async|unsafe|extern(?:\s*"\x03*)?)\s+)*
    (?<!['*])\b(?P<keyword>mod|struct|enum|union|trait|type|fn|const|static|macro_rules)\b
    \s*!?\s* (?:mut\s+)? (?:r\#)? (?P<name>\w+)
    """,
    re.VERBOSE,
)
# These share their names with modules and crates. A function or a constant does not.
TYPE_KEYWORDS = ("mod", "struct", "enum", "union", "trait", "type")


@dataclass(eq=False)
class Module:
    name: str
    parent: "Module | None"
    # In the source, with its comments and attributes.
    span: Span
    has_macro_use: bool
    # The place in the source where `code` starts.
    offset: int
    # The mask of its body, with spaces in place of the comments and of its children's bodies.
    code: str = ""
    children: list["Module"] = field(default_factory=list)

    @cached_property
    def outer_code(self) -> str:
        """Its code outside all brackets, which is where its own items are declared."""
        return outside_brackets(self.code)

    def code_without(self, spans: Iterable[Span]) -> str:
        """With spaces in these spans of the source."""
        shifted = [(start - self.offset, end - self.offset) for start, end in spans]
        return blanked(self.code, [span for span in shifted if 0 <= span[0] < len(self.code)])

    def edit(self, found: re.Match[str], text: str) -> Edit:
        """An edit of the source, which replaces something that was found in `code`."""
        return Edit(self.offset + found.start(), self.offset + found.end(), text)

    def with_descendants(self) -> Iterator["Module"]:
        yield self
        for child in self.children:
            yield from child.with_descendants()

    def with_ancestors(self) -> list["Module"]:
        """From this module to the root."""
        return [self, *self.parent.with_ancestors()] if self.parent else [self]

    def block_around(self, place: int) -> range:
        """The places of `code` in the innermost braces around `place`, or else all its places."""
        starts = [0]
        for brace in re.finditer("[{}]", self.code):
            if brace[0] == "{":
                starts.append(brace.start())
            elif (start := starts.pop()) < place < brace.start():
                return range(start, brace.start())
        return range(len(self.code))

    def end_of_macro_scope(self, place: int) -> int:
        """The place after which a macro is not visible, if it is defined at `place`."""
        for child in self.children:
            if child.span[0] <= place < child.span[1]:
                end = child.end_of_macro_scope(place)
                if not (child.has_macro_use and end == child.offset + len(child.code)):
                    return end
        return self.offset + self.block_around(place - self.offset).stop


def outline(source: str) -> Module:
    """The root. A module inside a function or a macro counts as a part of that item's code."""
    root = Module("", None, (0, len(source)), has_macro_use=False, offset=0)
    items = [item for item in ITEM.finditer(mask(source)) if item["opener"] == "{"]
    _fill(root, code_in(source), items)
    return root


def _fill(module: Module, body: str, items: list[re.Match[str]]) -> None:
    """Sets the module's code and children. `items` are all the modules of the source."""
    outer_code = outside_brackets(body)
    childrens_bodies = []
    for item in items:
        place = item.start("keyword") - module.offset
        if not (0 <= place < len(body) and outer_code[place] != " "):
            continue
        span = (item.start(), end_of_item(item))
        start, end = item.end() - module.offset, span[1] - 1 - module.offset
        has_macro_use = "macro_use" in item["attributes"] or "#![macro_use]" in body[start:end]
        child = Module(item["module"], module, span, has_macro_use, offset=item.end())
        _fill(child, body[start:end], items)
        module.children.append(child)
        childrens_bodies.append((start, end))
    module.code = blanked(body, childrens_bodies)
