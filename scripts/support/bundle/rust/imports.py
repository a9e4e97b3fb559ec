"""Reads and writes `use` declarations."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from support.bundle.rust.mask import ANY_COMMENT, ITEM, Edit, Span, mask, removal
from support.bundle.rust.outline import Module

# The parts between the `::`. A leading `::` is an empty first part.
RustPath = tuple[str, ...]
# One with a macro's `$variable` does not match.
USE = re.compile(r"\buse\b(?P<tree>[\w\s:{},*#]+);")
TOKEN = re.compile(r"(?:r#)?\w+|::|[{},*]")
PUBLIC = re.compile(r"\bpub\s*(\([^)]*\))?\s*$")


@dataclass(frozen=True)
class Import:
    """One name of a declaration: `use a::{b, c::*}` has `a::b` and `a::c::*`."""

    path: RustPath
    alias: str = ""

    @property
    def is_glob(self) -> bool:
        return self.path[-1] == "*"

    @property
    def target(self) -> RustPath:
        """The path without a last `self` or `*`."""
        has_ending = self.path[-1] in ("self", "*") and len(self.path) > 1
        return self.path[:-1] if has_ending else self.path

    @property
    def name(self) -> str:
        """The name that it brings into scope."""
        return "*" if self.is_glob else self.alias or self.target[-1]

    @property
    def is_of_a_crate(self) -> bool:
        """Whether it has the form `use mylib;`, with no other part and no other name."""
        return self.target in [(self.name,), ("", self.name)]


@dataclass(frozen=True, eq=False)
class Use:
    """One declaration."""

    module: Module
    # From `use` to `;`, in the module's code.
    span: Span
    imports: list[Import]

    @property
    def is_in_a_block(self) -> bool:
        return self.module.outer_code[self.span[0]] == " "

    @property
    def is_public(self) -> bool:
        start = self.span[0]
        return bool(PUBLIC.search(self.module.code[max(0, start - 200) : start]))

    def rewritten(self, source: str, imports: Sequence[Import]) -> Edit:
        """Puts `imports` in place of its own. With none, the declaration goes."""
        start, end = (self.module.offset + place for place in self.span)
        masked = mask(source)
        if not imports:
            *_, item = ITEM.finditer(masked, self.module.offset, end)
            # The comments above it stay, but not its indentation.
            line_start = len(source[: item.start("attributes")].rstrip(" \t"))
            return removal(source, line_start, end)
        comments = re.compile(ANY_COMMENT).finditer(masked, start, end)
        kept = "".join(f" {source[comment.start() : comment.end()]}\n" for comment in comments)
        return Edit(start, end, f"use {_written(imports)};{kept}")


def uses_in(module: Module, code: str) -> list[Use]:
    """`code` is the module's code, in which some parts may be blanked."""
    found = USE.finditer(code)
    uses = [Use(module, use.span(), list(_imports(use["tree"]))) for use in found]
    return [use for use in uses if use.imports and all(any(each.path) for each in use.imports)]


def _imports(tree: str) -> Iterator[Import]:
    # The path as far as each open brace.
    prefixes: list[RustPath] = [()]
    words: list[str] = []
    for token in [*TOKEN.findall(tree), ","]:
        if token == "::":
            if not words and not prefixes[-1]:
                words.append("")
        elif token == "{":
            prefixes.append((*prefixes[-1], *words))
            words = []
        elif token in ",}":
            if "as" in words:
                yield Import((*prefixes[-1], *words[:-2]), alias=words[-1])
            elif words:
                yield Import((*prefixes[-1], *words))
            words = []
            if token == "}":
                prefixes.pop()
        else:
            words.append(token)


def _written(imports: Sequence[Import]) -> str:
    shared = list(os.path.commonprefix([each.path[:-1] for each in imports]))
    ends = []
    for each in imports:
        rest = "::".join(each.path[len(shared) :])
        if len(each.path) - len(shared) > 1 and each.path[-1] == "self":
            rest = rest.removesuffix("self") + "{self}"
        ends.append(f"{rest} as {each.alias}" if each.alias else rest)
    if len(imports) == 1 and imports[0].path[-1] != "self":
        return "::".join([*shared, ends[0]])
    return "::".join([*shared, "{" + ", ".join(ends) + "}"])
