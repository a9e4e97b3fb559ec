"""Finds the Java sources that a program needs, as its own build tool would."""

import os
from collections.abc import Sequence

from support.classroom.sources import Source
from support.run.languages.java_outline import outline_of


def needed_by(main: Source, sources: Sequence[Source]) -> list[Source]:
    """Those whose classes it names, those whose classes they name, and so on."""
    outlines = {source: outline_of(source.text) for source in sources}
    # Where each class is declared, under its package and its name.
    declared: dict[tuple[str, str], list[Source]] = {}
    for source, outline in outlines.items():
        for name in outline.classes:
            declared.setdefault((outline.package, name), []).append(source)

    needed, unread = [main], [main]
    while unread:
        reader = unread.pop()
        outline = outlines[reader]
        for (package, name), places in declared.items():
            sees_package = package == outline.package or (package and f"{package}." in outline.code)
            if sees_package and name in outline.words and not set(places) & set(needed):
                found = _likeliest(places, name, reader)
                needed += found
                unread += found
    return needed[1:]


def _likeliest(places: Sequence[Source], name: str, reader: Source) -> list[Source]:
    """The files nearest to `reader`, and of those the ones that are named for the class."""

    def likelihood(place: Source) -> tuple[int, bool]:
        shared_folders = os.path.commonpath([place.path.parent, reader.path.parent])
        return len(shared_folders), place.path.stem == name

    best = max(likelihood(place) for place in places)
    return [place for place in places if likelihood(place) == best]
