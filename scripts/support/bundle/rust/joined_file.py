"""The text of a joined file, in which the libraries are apart from the problem's own code."""

import re
from collections.abc import Collection
from typing import NamedTuple

from support.bundle.rust import macros, mask
from support.bundle.rust.mask import COMMENT, FILLER, INNER_DOC, Edit, Span, edited

# As far as the last `//!` or `#![…]`, which no item may come before.
FILES_OWN_LINES = re.compile(rf"(?:[\s{COMMENT}{FILLER}]*(?:{INNER_DOC}{FILLER}*|#!\[[^\]]*\]))+")


class Joined(NamedTuple):
    """The text of one file, in three pieces. The first and the last are the problem's own code."""

    before: str
    libraries: str
    after: str

    @property
    def text(self) -> str:
        return "".join(self)

    def without(self, spans: Collection[Span]) -> "Joined":
        """`spans` are in `text`."""
        pieces, offset = [], 0
        for piece in self:
            inside = [span for span in spans if offset <= span[0] < offset + len(piece)]
            edits = [Edit(start - offset, end - offset) for start, end in inside]
            pieces.append(edited(piece, edits))
            offset += len(piece)
        return Joined(*pieces)


def arranged(source: str, libraries: str) -> Joined:
    """The libraries go below, unless they would then see a macro of `source`."""
    if not libraries:
        return Joined(source, "", "")
    if not macros.may_reach_other_code(source):
        return Joined(source + "\n", libraries, "")
    top = FILES_OWN_LINES.match(mask.mask(source))
    end = top.end() if top else 0
    return Joined(source[:end] + "\n" if end else "", libraries, "\n" + source[end:])
