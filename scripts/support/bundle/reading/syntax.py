"""What we know of a crate's code, once `reader.py` has read it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from support.bundle.reading.conditions import Setting
from support.bundle.reading.crates import Crate
from support.bundle.reading.tokens import Source, Span, Token, Tokens
from support.errors import ScriptError


@dataclass(eq=False)
class Scope:
    """A module, a block, an enum's variants, or a macro's rules."""

    code: "Code"
    parent: "Scope | None"
    source: Source
    # The place in `source` before its closing bracket.
    end: int
    # The `mod`, `enum` or `macro_rules` whose body it is. A block has none.
    item: "Item | None" = None
    # A module and a macro list what stands in them and in their blocks.
    items: list["Item"] = field(default_factory=list)
    paths: list["Path"] = field(default_factory=list)
    # Each word there that may be a method, or an associated function or constant.
    members: set[str] = field(default_factory=set)

    @property
    def is_module(self) -> bool:
        return self.item is not None and self.item.keyword == "mod"

    @property
    def module(self) -> "Scope":
        """The innermost module, which may be this scope itself."""
        return next(scope for scope in self.with_ancestors() if scope.is_module)

    def with_ancestors(self) -> Iterator["Scope"]:
        yield self
        if self.parent:
            yield from self.parent.with_ancestors()


class Place(NamedTuple):
    """Where a piece of code stands."""

    scope: Scope
    # The innermost call of a macro that has it among its arguments.
    call: "Path | None" = None
    # The innermost macro that has it in its rules, and the right side of that rule.
    macro: Scope | None = None
    rule: Token | None = None

    @property
    def code(self) -> "Code":
        return self.scope.code

    @property
    def is_in_a_macro(self) -> bool:
        return bool(self.call or self.macro)

    @property
    def owner(self) -> Scope:
        """The macro, or else the module, that lists it."""
        return self.macro or self.scope.module


@dataclass(eq=False)
class Item:
    """A declaration. A `use` gives one item for each name that it imports."""

    # Such as `fn` or `macro_rules`. It is `crate` for an `extern crate`.
    keyword: str
    # It is `*` for a glob import, and starts with `$` if a macro fills it in.
    name: str
    place: Place
    # From its first attribute to its last bracket or semicolon.
    tokens: Tokens = ()
    settings: Sequence[Setting] = ()
    # The conditions under which it exists, such as `unix`.
    conditions: Sequence[str] = ()
    # `pub`, `pub(` for one with a limit, or nothing.
    visibility: str = ""
    # How many paths of its crate come before it.
    order: int = 0
    # The token of its name. An import with no `as` has its path's last token.
    name_token: Token | None = None
    body: Scope | None = None
    # What a `use` or an `extern crate` leads to, without a last `self` or `*`.
    target: "Path | None" = None
    # For an import in braces, the text of each group around it and then its own, with the comma.
    branches: tuple[Span, ...] = ()
    # For an `impl`, the paths of its trait and its type.
    header: Sequence["Path"] = ()
    # The names in a trait, or in an `impl` of no trait. For a macro, the tokens of its patterns.
    words: set[str] = field(default_factory=set)
    # Whether it stands in no source, and we only think that a macro may make it.
    is_a_guess: bool = False

    def setting(self, name: str) -> Setting | None:
        return next((each for each in self.settings if each.name == name), None)

    @property
    def is_exported(self) -> bool:
        return self.keyword == "macro_rules" and self.setting("macro_export") is not None

    @property
    def span(self) -> Span:
        """With its comments and its line end. A plain comment above a `use` is not its own."""
        return self.tokens[0].source.span_of(self.tokens, only_docs=self.keyword == "use")


@dataclass(eq=False)
class Path:
    """A path such as `a::b`, or a single name."""

    parts: tuple[str, ...]
    # The tokens of its first part, with any `::` or `$` in front.
    start: Tokens
    place: Place
    # How many paths of its crate come before it.
    order: int
    # Whether it starts with `::`.
    is_global: bool = False
    # The `use` or the `extern crate` whose target it is.
    importer: Item | None = None
    # The next few tokens after it.
    following: Tokens = ()
    # For the call of a macro, the brackets after the `!`, and the paths in them.
    arguments: Token | None = None
    passed: list["Path"] = field(default_factory=list)
    # For a call that stands where an item may, its last token: its `;`, or else its braces.
    end_as_an_item: Token | None = None

    @property
    def is_one_word(self) -> bool:
        return len(self.parts) == 1 and not self.is_global and not self.importer

    @property
    def starts_with_a_variable(self) -> bool:
        return self.parts[0].startswith("$") and self.parts[0] != "$crate"


# The file of each `mod a;` and each `include!` of one source, or the reason why it cannot be read.
Files = dict[Item | Path, Source | ScriptError]


@dataclass(eq=False)
class Code:
    """One crate's code, in the order of its source. What a `cfg` switches off is not in it."""

    crate: Crate
    top: Scope = field(init=False)
    items: list[Item] = field(default_factory=list)
    paths: list[Path] = field(default_factory=list)
    # Each attribute from its `#`, the brackets of each `cfg!(…)`, and those of each `pub(crate)`.
    attributes: list[tuple[Tokens, Place]] = field(default_factory=list)
    conditions: list[tuple[Token, Place]] = field(default_factory=list)
    for_the_crate: list[tuple[Token, Place]] = field(default_factory=list)
    files: dict[Source, Files] = field(default_factory=lambda: defaultdict(dict))
    # The code that is switched off, and each `#[cfg(all())]`.
    needless: list[Span] = field(default_factory=list)
