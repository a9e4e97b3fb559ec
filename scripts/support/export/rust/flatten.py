"""Turns a crate's files into one text."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass
from pathlib import Path

from support.errors import ScriptError
from support.export.rust.includes import with_includes
from support.export.rust.mask import ATTRIBUTE, COMMENT, INNER_DOC, ITEM, PAINT, mask, replace
from support.files import check_utf8, read_text

# An attribute, and below it a field or a statement of one line.
GUARDED_LINE = re.compile(
    rf"^ *(?P<lead>{ATTRIBUTE})\n(?:[^\n,;(){{}}\[\]]|\([^\n()]*\))+[,;]\n", re.MULTILINE
)
ENDS_WITH_SEMICOLON = ("use", "type", "const", "static")
CONDITION = re.compile(r"\bcfg(?:_attr|!)?\s*(?=\()")
FEATURE = re.compile(rf'\bfeature\s*=\s*(?P<name>"{PAINT}*)')
# As far as the last `//!` or `#![…]`, which no item may come before.
FILES_OWN_LINES = re.compile(rf"(?:[\s{COMMENT}{PAINT}]*(?:{INNER_DOC}{PAINT}*|#!\[[^\]]*\]))+")
BRINGS_A_MACRO = re.compile(r"\bmacro_(rules|use)\b")


@dataclass(frozen=True)
class Treatment:
    """What is done to each file of a crate."""

    rewrite: Callable[[str], str]
    # The features that are on.
    features: Collection[str] = ()


def as_module(declaration: str, body: str) -> str:
    indented = replace("\n" + body.strip(), r"\n(?!\n)", "\n    ")
    return f"{declaration} {{{indented}\n}}"


def with_library(source: str, library: str) -> str:
    """The library goes below, unless a macro of `source` would then hold in the library too."""
    masked = mask(source)
    if not BRINGS_A_MACRO.search(masked):
        return f"{source}\n{library}"
    top = FILES_OWN_LINES.match(masked)
    end = top.end() if top else 0
    return f"{source[:end]}\n{library}\n{source[end:]}".lstrip()


def flatten(file: Path, treatment: Treatment, folder: Path | None = None) -> str:
    """The code of `file` and of its modules, less what is only for tests or a feature that is off.

    `folder` holds the files of this one's modules.
    """
    check_utf8(file)
    source = read_text(file)
    if re.search(r"#!\[cfg\(test\)\]", mask(source)):
        return ""
    # What only tests include need not exist, and what is included may hold tests too.
    source = drop_items(_with_features_on(source, treatment.features))
    source = drop_items(_with_features_on(with_includes(source, file), treatment.features))
    source = treatment.rewrite(_drop_unused_lines(source))
    return _inline_modules(source, file, folder or file.parent, treatment)


def _with_features_on(source: str, features: Collection[str]) -> str:
    """A judge turns no feature on, so a test for one of these becomes `all()`, which is true."""
    masked = mask(source)
    spans = [(it.end(), _past_a_closer(masked, it.end(), ")")) for it in CONDITION.finditer(masked)]
    for test in reversed(list(FEATURE.finditer(masked))):
        name = source[test.start("name") : test.end("name")].strip('"')
        if name in features and any(start < test.start() < end for start, end in spans):
            source = source[: test.start()] + "all()" + source[test.end() :]
    return source


def drop_items(source: str, pattern: str | None = None) -> str:
    """Without the items that start with `pattern`, and those that only tests or a feature use."""
    masked = mask(source)
    pieces, done = [], 0
    for item in ITEM.finditer(masked):
        if item.start() < done:  # It lies inside one that was dropped.
            continue
        is_named = pattern and re.compile(pattern).match(masked, item.start("keyword"))
        if is_named or any(map(_is_off, _attributes(source, item))):
            pieces.append(source[done : item.start()])
            done = _past_a_line_end(masked, _end_of_item(masked, item))
    return "".join(pieces) + source[done:]


def _past_a_line_end(text: str, place: int) -> int:
    return place + 1 if text.startswith("\n", place) else place


def _drop_unused_lines(source: str) -> str:
    """The same for a field or a statement of one line. The compiler drops any longer one."""
    for line in reversed(list(GUARDED_LINE.finditer(mask(source)))):
        if all(map(_is_off, _attributes(source, line))):
            source = source[: line.start()] + source[line.end() :]
    return source


def declared_in_functions(source: str) -> list[str]:
    masked = mask(source)
    functions = (item for item in ITEM.finditer(masked) if item["keyword"] == "fn")
    bodies = "".join(masked[item.end() : _end_of_item(masked, item)] for item in functions)
    return re.findall(r"\b(?:enum|mod)\s+(\w+)", bodies)


def compact(source: str) -> str:
    """Without comments and blank lines, and indented with tabs, but not for its outer modules."""
    bare = replace(source, f"[{COMMENT}{INNER_DOC}]{PAINT}*", " ")
    return with_tabs(replace(bare, r"\s*\n {0,8}", "\n"))


def dense(source: str) -> str:
    """Like `compact`, but with no indentation, and no spaces around the usual punctuation."""
    unindented = replace(compact(source), r"\t", "")
    return replace(unindented, r" ?(=>|->|[,{}]) ?| (=) ", r"\1\2")


def with_tabs(source: str) -> str:
    return replace(source, " {4}", "\t")


def _inline_modules(source: str, file: Path, folder: Path, treatment: Treatment) -> str:
    """Modules move below the file's own code, which a reader wants first.

    A macro holds from its place downwards, so in a file that has one they stay where they are.
    """
    masked = mask(source)
    must_stay = BRINGS_A_MACRO.search(masked)
    pieces, modules, done = [], [], 0
    for item in ITEM.finditer(masked):
        if item.start() < done or not item["module"]:
            continue
        name, attributes = item["module"], _attributes(source, item)
        pieces.append(source[done : item.start()])
        done = _end_of_item(masked, item)
        declaration = source[item.start() : item.start("opener")].strip()
        if item["opener"] == "{":
            body = _inline_modules(source[item.end() : done - 1], file, folder / name, treatment)
            pieces.append(source[item.start() : item.end()] + body + "}")
            continue
        module_file, its_folder = _find_module(name, attributes, file, folder)
        if body := flatten(module_file, treatment, its_folder):
            module = as_module(replace(declaration, r"#\[path\b[^\]]*\]\s*", ""), body)
            if must_stay:
                pieces.append(module + "\n")
            else:
                modules.append("\n\n" + module)
        done = _past_a_line_end(masked, done)
    return replace("".join([*pieces, source[done:], *modules]), r"\n{3,}", "\n\n")


def _find_module(name: str, attributes: list[str], file: Path, folder: Path) -> tuple[Path, Path]:
    """The file of a module that `file` declares, and the folder of that module's own modules."""
    candidates = [folder / f"{name}.rs", folder / name / "mod.rs"]
    its_folder = folder / name
    for attribute in attributes:
        if attribute.startswith("path="):
            path = file.parent / attribute.split('"')[1]
            candidates, its_folder = [path], path.parent
    for path in candidates:
        if path.is_file():
            return path, its_folder
    raise ScriptError(f"{file} declares module {name}, but there is no {candidates[0]}")


def _attributes(source: str, item: re.Match[str]) -> list[str]:
    """The insides of an item's attributes, without white space."""
    insides = []
    for attribute in re.compile(ATTRIBUTE).finditer(item.string, *item.span("lead")):
        text = source[attribute.start() : attribute.end()]
        insides.append("".join(text.removeprefix("#[").removesuffix("]").split()))
    return insides


def _is_off(attribute: str) -> bool:
    """Whether `attribute` keeps its item out of a build with no tests and no features."""
    off = r'(test|feature="[^"]*")'
    all_of = rf"all\(([^()]*,)?{off}(,.*)?\)"
    any_of = rf"any\(({off},?)+\)"
    return bool(re.fullmatch(rf"test|cfg\(({off}|{all_of}|{any_of})\)", attribute))


def _end_of_item(masked: str, item: re.Match[str]) -> int:
    closers = ";" if item["keyword"] in ENDS_WITH_SEMICOLON else ";}"
    return _past_a_closer(masked, item.end("keyword"), closers)


def _past_a_closer(masked: str, start: int, closers: str) -> int:
    """The place after the first of `closers` that leaves no bracket open."""
    depth = 0
    for mark in re.compile(r"[;(){}\[\]]").finditer(masked, start):
        if mark[0] in "({[":
            depth += 1
        elif mark[0] in ")}]":
            depth -= 1
        if depth == 0 and mark[0] in closers:
            return mark.end()
    return len(masked)
