"""Finds the places where a file means one thing in one edition, and another thing in another.

Between 2021 and 2024, we compare the code that rustc makes. The code of 2015 and 2018 always
differs from theirs, so there we ask rustc's lints, which know what edition 2021 has changed.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from support.bundle.checking.compiled_code import CompiledCode
from support.bundle.reading.reader import read_joined
from support.bundle.reading.syntax import Code

LINTS = ("array_into_iter", "non_fmt_panics", "rust_2021_incompatible_closure_captures")
# With these flags, those lints give the only warnings that have a place.
LINT_FLAGS = ["-Awarnings", *(f"--force-warn={lint}" for lint in LINTS)]
# What the functions' names start with in the compiled code.
CRATE = "submitted"


class Difference(NamedTuple):
    # Such as `line 12`.
    place: str
    # The first edition that has the new meaning.
    since: str
    # The editions that the code at that place is written for. There are several if we cannot tell.
    written_for: Collection[str]

    def shows_in(self, edition: str) -> bool:
        return any((own >= self.since) != (edition >= self.since) for own in self.written_for)


class Library(NamedTuple):
    name: str
    edition: str


class Origins:
    """Which crate each part of a file comes from. Each crate may have an edition of its own."""

    def __init__(self, text: str, edition: str, libraries: Mapping[str, Library]) -> None:
        """`edition` is the problem's. `libraries` are under the names of their modules."""
        self._text = text
        self.edition = edition
        self._libraries = libraries

    @cached_property
    def code(self) -> Code:
        return read_joined(self._text)

    @property
    def all_editions(self) -> set[str]:
        return {self.edition, *(library.edition for library in self._libraries.values())}

    def library_at(self, line: int) -> Library | None:
        for item in self.code.top.items:
            if item.keyword == "mod" and item.place.scope is self.code.top:
                first, last = map(
                    self.code.top.source.line_at, (item.tokens[0].start, item.tokens[-1].end)
                )
                if first <= line <= last:
                    return self._libraries.get(item.name)
        return None

    def editions_of(self, function: str) -> set[str]:
        """A name such as `<a::T as b::Trait>::f` leads to two crates."""
        libraries = map(self._libraries.get, re.findall(rf"\b{CRATE}::(\w+)", function))
        return {library.edition if library else self.edition for library in libraries}


def lines_of(kind: str, report: str) -> list[int]:
    """The line of each `error` or `warning` in the compiler's report."""
    places = re.findall(rf"(?m)^{kind}\b.*\n *--> .*:(\d+):\d+$", report)
    return list(dict.fromkeys(map(int, places)))


def from_2021_on(report: str, origins: Origins) -> Iterator[Difference]:
    """`report` is what rustc said of the file in an older edition, given `LINT_FLAGS`."""
    for line in lines_of("warning", report):
        library = origins.library_at(line)
        edition = library.edition if library else origins.edition
        yield Difference(f"line {line}", "2021", [edition])


def from_2024_on(older: CompiledCode, newer: CompiledCode, origins: Origins) -> list[Difference]:
    if older.is_same_as(newer):
        return []
    own = [name for name in older.changed_in(newer) if re.match(rf"(<.*)?{CRATE}::", name)]
    differences = [
        Difference(f"`{_as_in_the_file(name)}`", "2024", origins.editions_of(name)) for name in own
    ]
    return differences or [Difference("a static or a type", "2024", origins.all_editions)]


def _as_in_the_file(function: str) -> str:
    """A closure has no name, so it gets that of the function around it."""
    return re.sub(rf"\b{CRATE}::|::\{{+closure[^:]*", "", function)
