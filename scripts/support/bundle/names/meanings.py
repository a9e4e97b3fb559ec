"""The answers that the model gives, and the names that need no import."""

import enum
from collections.abc import Sequence
from typing import NamedTuple

from support.bundle.reading.syntax import Item, Scope
from support.bundle.reading.tokens import words_in

STANDARD_MACROS = words_in("""
    assert assert_eq assert_ne cfg cfg_select column compile_error concat dbg debug_assert
    debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include
    include_bytes include_str line matches module_path option_env panic print println stringify
    thread_local todo try unimplemented unreachable vec write writeln
""")
PRELUDE = STANDARD_MACROS | words_in("""
    AsMut AsRef Box Clone Copy Debug Default DoubleEndedIterator Drop Eq Err ExactSizeIterator
    Extend Fn FnMut FnOnce From FromIterator Hash Into IntoIterator Iterator None Ok Option Ord
    PartialEq PartialOrd Result Send Sized Some String Sync ToOwned ToString TryFrom TryInto Unpin
    Vec align_of bool char drop f32 f64 i8 i16 i32 i64 i128 isize size_of str u8 u16 u32 u64 u128
    usize
""")
TYPES = ("mod", "enum", "union", "trait", "type", "struct", "variant")
VALUES = ("fn", "const", "static", "struct", "variant")


class Space(enum.Flag):
    """One name may mean one thing in each namespace, as `gcd` may be a module and a function."""

    TYPE = enum.auto()
    VALUE = enum.auto()
    MACRO = enum.auto()
    NO_MACRO = TYPE | VALUE
    ANY = TYPE | VALUE | MACRO

    def has(self, item: Item) -> bool:
        if item.keyword == "macro_rules":
            return Space.MACRO in self
        is_a_value = Space.VALUE in self and item.keyword in VALUES
        return is_a_value or (Space.TYPE in self and item.keyword in TYPES)


class Way(enum.Enum):
    """How the first part of a path is found."""

    NAMED = "a declaration or an import has that name"
    GLOB = "a glob import offers it"
    CRATE = "it is the name of a crate"
    ABOVE = "a macro of that name is defined above"
    MACRO_USE = "a `#[macro_use] extern crate` brings it in"


class Meaning(NamedTuple):
    """One thing that a path may mean. A list of them is empty for a variable or a name of std."""

    # For all that is in a crate which we have not read, it is an item of the kind `other crate`.
    item: Item
    # If not, it depends on a macro, on the judge's `cfg`, or on a crate that we have not read.
    is_certain: bool = True
    # All the modules without which the path would lead nowhere.
    route: frozenset[Scope] = frozenset()
    # How the first part of the path is found, and by which declaration or import.
    way: Way = Way.NAMED
    binding: Item | None = None

    @staticmethod
    def of(item: Item, way: Way = Way.NAMED) -> "Meaning":
        """What the item's name means where it is declared. For an import, it is the first step."""
        # `use a::Trait as _` gives no name.
        is_certain = not (item.is_a_guess or item.conditions or item.name == "_")
        scopes = [item.place.scope, *([item.body] if item.body and not item.is_a_guess else [])]
        return Meaning(item, is_certain, frozenset(scope.module for scope in scopes), way, item)

    @property
    def module(self) -> Scope | None:
        """The module that it is, if it is one."""
        return self.item.body if self.item.keyword == "mod" else None

    @property
    def other_crate(self) -> str:
        """The name of the crate that it is in, if we have not read that."""
        return self.item.name if self.item.keyword == "other crate" else ""

    def then(self, inner: "Meaning") -> "Meaning":
        """What a path means that starts as this one and goes on as `inner`."""
        is_certain = self.is_certain and inner.is_certain
        return self._replace(item=inner.item, is_certain=is_certain, route=self.route | inner.route)


def is_settled(meanings: Sequence[Meaning]) -> bool:
    """Whether one of them hides all that is further out."""
    return any(each.is_certain for each in meanings)
