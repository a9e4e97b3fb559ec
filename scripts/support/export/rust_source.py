"""Turns a crate's files into one text that means the same in every Rust edition.

All searching is done on a mask: a copy of the source, of the same length, in which comments and
literals are painted over. So nothing in a string or a comment is ever taken for code.
"""

import re
from collections.abc import Callable
from pathlib import Path

from support.errors import ScriptError

# In a mask: the first character of a comment, of a module's own `//!` comment, and the paint.
COMMENT, INNER_DOC, PAINT = "\x01", "\x02", "\x03"

NOT_CODE = re.compile(
    r"""//[^\n]* | /\*
    | \b[bc]?r(?P<fence>\#*)".*?"(?P=fence)
    | "(?:\\.|[^"\\])*"
    | '(?:\\.[^'\n]*|[^'\\])'""",
    re.VERBOSE | re.DOTALL,
)
ATTRIBUTE = r"\#\[(?:[^\[\]]|\[[^\[\]]*\])*\]"
# The start of an item, with the comments and attributes that belong to it.
ITEM = re.compile(
    rf"""(?P<lead>(?:^[ \t]*(?:{COMMENT}{PAINT}*[ \t]*\n?[ \t]*)*)?
        (?:{ATTRIBUTE}[\s{COMMENT}{PAINT}]*)*)
    \b(?:pub(?:\s*\([^)]*\))?\s+)?(?:(?:const|async|unsafe)\s+(?=fn|impl))?
    (?P<keyword>mod|use|fn|impl|struct|enum|trait|type|const|static|macro_rules|extern)\b
    (?:(?<=mod)\s+(?:r\#)?(?P<module>\w+)\s*(?P<opener>[;{{]))?""",
    re.VERBOSE | re.MULTILINE,
)
GUARDED_LINE = re.compile(
    rf"^ *(?P<lead>{ATTRIBUTE})\n(?:[^\n,;(){{}}\[\]]|\([^\n()]*\))+[,;]\n", re.MULTILINE
)
ENDS_WITH_SEMICOLON = ("use", "type", "const", "static")


def mask(source: str) -> str:
    pieces, done = [], 0
    while match := NOT_CODE.search(source, done):
        start, end = match.span()
        if match[0] == "/*":
            end = _end_of_comment(source, start)
        first = '"' if source[start] != "/" else COMMENT
        if source.startswith(("//!", "/*!"), start):
            first = INNER_DOC
        pieces += [source[done:start], first.ljust(end - start, PAINT)]
        done = end
    return "".join(pieces) + source[done:]


def replace(source: str, pattern: str, replacement: str) -> str:
    """`re.sub` that leaves comments and literals alone."""
    for match in reversed(list(re.finditer(pattern, mask(source)))):
        source = source[: match.start()] + match.expand(replacement) + source[match.end() :]
    return source


def as_module(declaration: str, body: str) -> str:
    indented = replace("\n" + body.strip(), r"\n(?!\n)", "\n    ")
    return f"{declaration} {{{indented}\n}}"


def flatten(file: Path, rewrite: Callable[[str], str], folder: Path | None = None) -> str:
    """The code of `file` and of its modules, less what only tests or a feature would compile.

    `rewrite` is applied to each file. `folder` holds the files of this one's modules.
    """
    try:
        source = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError as error:
        raise ScriptError(f"{file} is not UTF-8: {error}") from error
    if re.search(r"#!\[cfg\(test\)\]", mask(source)):
        return ""
    return _inline_modules(
        rewrite(_drop_unused_lines(drop_items(source))), file, folder or file.parent, rewrite
    )


def drop_items(source: str, pattern: str = "(?!)") -> str:
    """Without the items that start with `pattern`, and those that only tests or a feature use."""
    masked, pieces, done = mask(source), [], 0
    for item in ITEM.finditer(masked):
        is_named = re.compile(pattern).match(masked, item.start("keyword"))
        if item.start() >= done and (is_named or any(map(_is_off, _attributes(source, item)))):
            pieces.append(source[done : item.start()])
            done = _end_of_item(masked, item)
            done += masked.startswith("\n", done)
    return "".join(pieces) + source[done:]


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


def with_tabs(source: str) -> str:
    return replace(source, " {4}", "\t")


def _inline_modules(source: str, file: Path, folder: Path, rewrite: Callable[[str], str]) -> str:
    """Modules move below the file's own code, which a reader wants first."""
    masked, pieces, modules, done = mask(source), [], [], 0
    for item in ITEM.finditer(masked):
        if item.start() < done or not item["module"]:
            continue
        name, attributes = item["module"], _attributes(source, item)
        pieces.append(source[done : item.start()])
        done = _end_of_item(masked, item)
        declaration = source[item.start() : item.start("opener")].strip()
        if item["opener"] == "{":
            body = _inline_modules(source[item.end() : done - 1], file, folder / name, rewrite)
            pieces.append(source[item.start() : item.end()] + body + "}")
            continue
        paths = [file.parent / it.split('"')[1] for it in attributes if it.startswith("path=")]
        candidates = paths or [folder / f"{name}.rs", folder / name / "mod.rs"]
        found = next((path for path in candidates if path.is_file()), None)
        if found is None:
            raise ScriptError(f"{file} declares module {name}, but there is no {candidates[0]}")
        if body := flatten(found, rewrite, found.parent if paths else folder / name):
            module = as_module(replace(declaration, r"#\[path\b[^\]]*\]\s*", ""), body)
            if "macro_use" in attributes:  # A macro must stay above its uses.
                pieces.append(module + "\n")
            else:
                modules.append("\n\n" + module)
        done += masked.startswith("\n", done)
    return replace("".join([*pieces, source[done:], *modules]), r"\n{3,}", "\n\n")


def _attributes(source: str, item: re.Match[str]) -> list[str]:
    """The insides of an item's attributes, without white space."""
    spans = (it.span() for it in re.compile(ATTRIBUTE).finditer(item.string, *item.span("lead")))
    return ["".join(source[start + 2 : end - 1].split()) for start, end in spans]


def _is_off(attribute: str) -> bool:
    """Whether `attribute` keeps its item out of a build with no tests and no features."""
    off = r'(test|feature="[^"]*")'
    all_of = rf"all\(([^()]*,)?{off}(,.*)?\)"
    any_of = rf"any\(({off},?)+\)"
    return bool(re.fullmatch(rf"test|cfg\(({off}|{all_of}|{any_of})\)", attribute))


def _end_of_item(masked: str, item: re.Match[str]) -> int:
    closers = ";" if item["keyword"] in ENDS_WITH_SEMICOLON else ";}"
    depth = 0
    for mark in re.compile(r"[;(){}\[\]]").finditer(masked, item.end("keyword")):
        depth += (mark[0] in "({[") - (mark[0] in ")}]")
        if depth == 0 and mark[0] in closers:
            return mark.end()
    return len(masked)


def _end_of_comment(source: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"/\*|\*/").finditer(source, start):
        depth += 1 if mark[0] == "/*" else -1
        if depth == 0:
            return mark.end()
    return len(source)
