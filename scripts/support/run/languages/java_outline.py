"""Finds the package and the classes of a Java source, without compiling it."""

import re
from dataclasses import dataclass, field

from support.run.languages.source_text import code_in

LANDMARK = re.compile(
    r"""
      (?<![.\w]) (?:class|interface|enum|record) \s+ (?P<class>[\w$]+)
    | (?P<main> \bvoid \s+ main \s* \( )
    | \bpublic\b
    | [{}]
    """,
    re.VERBOSE,
)
PACKAGE = re.compile(r"^\s*package\s+([\w.]+)", re.MULTILINE)


@dataclass
class JavaOutline:
    # The source without its comments and strings, and the words of that.
    code: str
    words: set[str]
    package: str = ""
    # The top-level classes.
    classes: list[str] = field(default_factory=list)
    public_class: str = ""
    # The classes that have a main function. A nested one is written `Outer$Inner`.
    main_classes: list[str] = field(default_factory=list)


def outline_of(text: str) -> JavaOutline:
    code = code_in(text, ".java")
    outline = JavaOutline(code, set(re.findall(r"[\w$]+", code)))
    if package := PACKAGE.search(code):
        outline.package = package[1]
    # For each open brace, the class that it opens, or "" if it opens none.
    open_blocks: list[str] = []
    next_block = ""
    is_public = False
    for landmark in LANDMARK.finditer(code):
        if landmark["class"]:
            next_block = landmark["class"]
            if not open_blocks:
                outline.classes.append(next_block)
            if is_public and not outline.public_class:
                outline.public_class = next_block
        elif landmark["main"]:
            outline.main_classes.append("$".join(name for name in open_blocks if name))
        elif landmark[0] == "public":
            is_public = not open_blocks
        elif landmark[0] == "{":
            open_blocks.append(next_block)
            next_block = ""
            is_public = False
        elif open_blocks:
            open_blocks.pop()
    return outline
