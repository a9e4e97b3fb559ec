"""Finds the paths, the traits and the `impl` blocks in a piece of code.

Each function takes a mask without comments.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from support.export.rust.imports import RustPath
from support.export.rust.mask import outside_brackets, past_closer

# It does not start after a dot, as a field does, or after the `$` of a macro's variable.
PATH = re.compile(r"(?:(?<=\.\.)|(?<![\w.$']))(?<!::)(?:r#)?[^\W\d]\w*(?:\s*::\s*(?:r#)?\w+)*")
# In a type, such as `x: impl Read`, something else comes before the word.
IMPL = re.compile(r"(?:^|[;{}\])*+]|\$\(|!\s*[(\[])\s*(?:unsafe\s+)?impl\b")
TRAIT = re.compile(r"\btrait\s+(?P<name>\w+)")
MEMBER = re.compile(r"\b(?:const\s+fn|const\s+unsafe\s+fn|fn|const|type)\s+(?:r#)?(\w+)")
MACRO_CALL = re.compile(r"\w\s*!\s*(?=[({\[])")


@dataclass(frozen=True)
class Impl:
    # Of the trait, the type and their arguments, but not of the bounds.
    paths: list[RustPath]
    # The names of its methods and constants. It is None if it may matter without a call of one,
    # as the `impl` of a trait does.
    members: set[str] | None
    # Whether a macro fills a part of its first line in.
    is_a_template: bool


@functools.lru_cache(maxsize=1024)
def paths_in(code: str) -> list[RustPath]:
    written = dict.fromkeys(PATH.findall(code))
    return [tuple(re.split(r"\s*::\s*", path)) for path in written]


def macro_arguments(code: str) -> Iterator[RustPath]:
    for call in MACRO_CALL.finditer(code):
        yield from paths_in(code[call.end() : past_closer(code, call.end())])


def declares(keywords: str, code: str, name: str) -> bool:
    """`keywords` is a pattern, such as `struct|enum`."""
    return bool(re.search(rf"\b({keywords})\s+{name}\b", code))


def traits(code: str) -> Iterator[tuple[str, set[str]]]:
    """Each one's name, with the names of its members."""
    for trait in TRAIT.finditer(code):
        _, body = _header_and_body(code, trait.end())
        yield trait["name"], set(MEMBER.findall(body))


def impls(code: str) -> Iterator[Impl]:
    for impl in IMPL.finditer(code):
        header, body = _header_and_body(code, impl.end())
        header = re.split(r"\bwhere\b", _without_parameters(header))[0]
        outer_body = outside_brackets(body)
        has_fixed_members = not re.search(r"\$|!\s*[({\[]", outer_body)
        is_of_a_trait = re.search(r"\bfor\b", header)
        members = (
            set(MEMBER.findall(outer_body)) if has_fixed_members and not is_of_a_trait else None
        )
        yield Impl(paths_in(header), members, is_a_template="$" in header)


def _header_and_body(code: str, start: int) -> tuple[str, str]:
    end = past_closer(code, start, ";}")
    header, _, body = code[start : end - 1].partition("{")
    return header, body


def _without_parameters(header: str) -> str:
    """`<T: Ord> Tree<T>` becomes ` Tree<T>`."""
    header = header.lstrip()
    if not header.startswith("<"):
        return header
    depth = 0
    for mark in re.finditer(r"<|(?<!-)>", header):
        depth += 1 if mark[0] == "<" else -1
        if depth == 0:
            return header[mark.end() :]
    return header
