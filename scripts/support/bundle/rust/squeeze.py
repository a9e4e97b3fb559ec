"""Makes source shorter, and leaves its meaning as it is."""

import re

from support.bundle.rust.mask import ANY_COMMENT, Edit, edited, mask, replace
from support.bundle.rust.outline import outline

# A space must stay where the characters on its two sides would make another operator, as in `> =`.
NEEDLESS_SPACES = r" ?([,{}]) ?|(?<![-+*/%^&|!<>=.]) (=>?|->) (?![=>])"


def without_extra_lines(source: str) -> str:
    """Without the empty lines that pile up where code was left out."""
    return replace(replace(source, r"\n\s*\n", "\n\n"), r"\n(\n *\})", r"\1")


def compact(source: str) -> str:
    """The source without comments and blank lines, indented with tabs and by two levels less."""
    bare = replace(source, ANY_COMMENT, " ")
    return with_tabs(replace(bare, r"\s*\n {0,8}", "\n"))


def dense(source: str) -> str:
    """Like `compact`, but with no indentation, and no spaces around the usual punctuation."""
    unindented = replace(compact(source), r"(?<=\n)\t+", "")
    # `stringify!` turns code into text, and that text has the spaces of the source.
    if "stringify!" in mask(source):
        return unindented
    return replace(unindented, NEEDLESS_SPACES, r"\1\2")


def with_tabs(source: str) -> str:
    return replace(source, " {4}", "\t")


def with_flat_modules(source: str) -> str:
    """The code of each module is indented as it is in a file of its own."""
    masked = mask(source)
    edits = []
    for module in outline(source).with_descendants():
        depth = len(module.with_ancestors()) - 1
        indentation = re.compile(rf" {{0,{4 * depth}}}")
        for line_end in re.finditer("\n", module.code):
            place = module.offset + line_end.end()
            if module.innermost_at(place) is module and (
                spaces := indentation.match(masked, place)
            ):
                edits.append(Edit(*spaces.span()))
    return edited(source, edits)
