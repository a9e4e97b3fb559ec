"""Finds the paths, the traits and the `impl` blocks in a piece of code.

Each function takes a mask without comments.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

from support.bundle.rust.imports import USE, RustPath
from support.bundle.rust.mask import outside_brackets, past_closer

# It does not start after a dot, as a field does, or after the `$` of a macro's variable.
PATH = re.compile(r"(?:(?<=\.\.)|(?<![\w.$']))(?<!::)(?:r#)?[^\W\d]\w*(?:\s*::\s*(?:r#)?\w+)*")
NEW_NAME = re.compile(r"\b(?:mod\s|fn\s|macro_rules\s*!)\s*\w+")
# In a type, such as `x: impl Read`, something else comes before the word.
IMPL = re.compile(r"(?:^|[;{}\])*+]|(?:\$|!|=>)\s*[(\[])\s*(?:unsafe\s+)?impl\b")
TRAIT = re.compile(r"\btrait\s+(?P<name>\w+)")
MEMBER = re.compile(r"\b(?:const\s+fn|const\s+unsafe\s+fn|fn|const|type)\s+(?:r#)?(\w+)")
# `.name(`, `.name::<` or `::name`.
USED_MEMBER = re.compile(r"\.\s*(?:r#)?(\w+)\s*(?:\(|::)|::\s*(?:r#)?(\w+)")
# A call of any macro but the usual ones of std, which declare no `impl`.
MACRO_CALL = re.compile(
    r"\b(?!(?:(?:debug_)?assert(?:_eq|_ne)?|e?print(?:ln)?|write(?:ln)?|format|panic|vec)\b)"
    r"\w+\s*!\s*(?=[({\[])"
)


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
    """Those that the code uses: not its imports, and not the names that it declares."""
    written = dict.fromkeys(PATH.findall(NEW_NAME.sub(" ", USE.sub(" ", code))))
    return [tuple(re.split(r"\s*::\s*", path)) for path in written]


def members_used(code: str) -> set[str]:
    """The words that may be a method, or an associated function or constant."""
    return {method or item for method, item in USED_MEMBER.findall(USE.sub(" ", code))}


def macro_arguments(code: str) -> Iterator[RustPath]:
    for call in MACRO_CALL.finditer(code):
        yield from paths_in(code[call.end() : past_closer(code, call.end())])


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
