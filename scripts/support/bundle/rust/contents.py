"""What one module declares, imports and mentions, as far as regular expressions can tell."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from support.bundle.rust.imports import USE, Import, RustPath, Use, uses_in
from support.bundle.rust.macros import Macro
from support.bundle.rust.mask import NO_SPACE, outside_brackets, past_closer
from support.bundle.rust.outline import DECLARATION, Module

# A path such as `a::b`. The `b` of the field `a.b`, or of the macro's variable `$b`, is no path.
PATH = re.compile(
    rf"""{NO_SPACE}
    (?:(?<=\.\.)|(?<![\w.$']))(?<!::)
    (?P<path>(?:r\#)?[^\W\d]\w* (?:\s*::\s*(?:r\#)?\w+)*)
    (?P<call>\s*!\s*(?=[({{\[]))?
    """,
    re.VERBOSE,
)
NEW_NAME = re.compile(r"\b(?:mod\s|fn\s|macro_rules\s*!)\s*\w+")
# The start of an `impl` block. The `impl` in a type, as in `x: impl Read`, does not match.
IMPL = re.compile(r"(?:^|[;{}\])*+]|(?:\$|=>)\s*\()\s*(?:unsafe\s+)?impl\b")
TRAIT = re.compile(r"\btrait\s+(?P<name>\w+)")
MEMBER = re.compile(r"\b(?:const\s+fn|const\s+unsafe\s+fn|fn|const|type)\s+(?:r#)?(\w+)")
# `.name(`, `.name::<` or `::name`.
USED_MEMBER = re.compile(r"\.\s*(?:r#)?(\w+)\s*(?:\(|::)|::\s*(?:r#)?(\w+)")
# One name of one `use` declaration.
Link = tuple[Use, Import]


@dataclass(frozen=True)
class MacroCall:
    path: RustPath
    arguments: str


@dataclass(frozen=True)
class Impl:
    # The paths of its trait, its type and their arguments, but not those of its bounds.
    paths: list[RustPath]
    # The names of its methods and constants. It is None for the `impl` of a trait, which may
    # matter although the program names none of them.
    members: set[str] | None


class Contents:
    def __init__(self, module: Module, macros: Sequence[Macro]) -> None:
        """`macros` are those of the whole file."""
        # A macro's rules count where it is called, not where it is defined.
        self.code = module.code_without(macro.body for macro in macros)
        self.links = [(use, each) for use in uses_in(module, self.code) for each in use.imports]
        found_here = DECLARATION.finditer(module.outer_code)
        # Whether each of its functions, types and constants is public.
        self.items = {
            found["name"]: bool(found["public"])
            for found in found_here
            if found["keyword"] not in ("mod", "macro_rules")
        }
        # The calls that are items, and not the value of a constant.
        among_items = re.sub(r"=[^;]*", lambda value: " " * len(value[0]), module.outer_code)
        self.macro_calls = [
            MacroCall(
                _parts(call["path"]), self.code[call.end() : past_closer(self.code, call.end())]
            )
            for call in PATH.finditer(among_items)
            if call["call"]
        ]


def _parts(path: str) -> RustPath:
    return tuple(re.split(r"\s*::\s*", path))


def paths_in(code: str) -> set[RustPath]:
    """The paths that the code uses, but not its imports, new names and calls of macros."""
    found = PATH.findall(NEW_NAME.sub(" ", USE.sub(" ", code)))
    return {_parts(path) for path, call in set(found) if not call}


def macros_called_in(code: str) -> set[RustPath]:
    return {_parts(path) for path, call in PATH.findall(code) if call}


def members_used(code: str) -> set[str]:
    """The words that may be a method, or an associated function or constant."""
    return {method or item for method, item in USED_MEMBER.findall(USE.sub(" ", code))}


def traits(code: str) -> Iterator[tuple[str, set[str]]]:
    """Each trait's name, with the names of its members."""
    for trait in TRAIT.finditer(code):
        _, body = _header_and_body(code, trait.end())
        yield trait["name"], set(MEMBER.findall(body))


def impls(code: str) -> Iterator[Impl]:
    for impl in IMPL.finditer(code):
        header, body = _header_and_body(code, impl.end())
        header = re.split(r"\bwhere\b", _without_parameters(header))[0]
        members = set(MEMBER.findall(outside_brackets(body)))
        is_of_a_trait = re.search(r"\bfor\b", header)
        yield Impl(list(paths_in(header)), None if is_of_a_trait or not members else members)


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
