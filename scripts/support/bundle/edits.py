"""Changes a source by edits, so that all the rest of its text stays as it was written."""

import bisect
from collections.abc import Iterable
from typing import NamedTuple

from support.bundle.reading.tokens import Source, Tokens


class Edit(NamedTuple):
    """`text` takes the place of `source.text[start:end]`."""

    source: Source
    start: int
    end: int
    text: str = ""


def replacing(tokens: Tokens, text: str) -> Edit:
    return Edit(tokens[0].source, tokens[0].start, tokens[-1].end, text)


class Edited:
    """A source after its edits. An edit that starts inside an earlier one is ignored."""

    def __init__(self, source: Source, edits: Iterable[Edit]) -> None:
        self._text = source.text
        # An insertion comes first. Of two other edits at one place, the longer comes first.
        self._edits = sorted(
            dict.fromkeys(edits), key=lambda edit: (edit.start, edit.start < edit.end, -edit.end)
        )

    def between(self, start: int = 0, end: int | None = None) -> str:
        """What becomes of that part of the source. An insertion at `end` belongs to the next."""
        first = bisect.bisect_left(self._edits, start, key=lambda edit: edit.start)
        pieces, done = [], start
        for index in range(first, len(self._edits)):
            edit = self._edits[index]
            if end is not None and edit.start >= end:
                break
            if edit.start >= done:
                pieces += [self._text[done : edit.start], edit.text]
                done = edit.end
        return "".join(pieces) + self._text[done:end]
