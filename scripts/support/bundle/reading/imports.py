"""Reads a `use` declaration."""

from collections.abc import Iterator
from dataclasses import replace

from support.bundle.reading.syntax import Item, Path
from support.bundle.reading.tokens import Tokens, split_at_commas, text_at


def imports_in(branch: Tokens, use: Item, group: Path | None = None) -> Iterator[Item]:
    """An item for each name. `group` is the path before the braces that `branch` stands in."""
    has_alias = text_at(branch, len(branch) - 2) == "as"
    path = branch[:-2] if has_alias else branch
    if not path:
        return
    target = group or Path((), (), use.place, use.order)
    words = [at for at, token in enumerate(path) if token.is_word]
    parts = [path[at].name if text_at(path, at - 1) != "$" else f"${path[at].name}" for at in words]
    target = replace(target, parts=(*target.parts, *parts))
    target.is_global |= path[0].text == "::"
    if not target.start and (words or path[-1].text == "*"):
        target.start = path[: words[0] + 1] if words else path

    if inside := path[-1].inside:
        branches = split_at_commas(inside)
        ends = [*(each[0].start for each in branches[1:]), inside[-1].end]
        for each, end in zip(branches, ends, strict=False):
            spans = (*use.branches, (each[0].start, end))
            yield from imports_in(each, replace(use, branches=spans), target)
    elif target.start:
        if len(target.parts) > 1 and target.parts[-1] == "self":
            target.parts = target.parts[:-1]
        target.parts = target.parts or ("*",)  # Edition 2015 has `use *;`.
        name = {"*": "*", "{": "_"}.get(path[-1].text, target.parts[-1])
        item = replace(use, name=branch[-1].name if has_alias else name, target=target)
        item.name_token = None if has_alias or name in ("*", "_") else path[-1]
        target.importer = item
        yield item
