"""Applies the edits of all the rules, and puts the crates' files together."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from support.bundle.edits import Edit, Edited, replacing
from support.bundle.joining import attributes, includes, macros, paths
from support.bundle.joining.layout import Layout
from support.bundle.joining.refusals import refusal
from support.bundle.reading import outline
from support.bundle.reading.crates import Crate
from support.bundle.reading.syntax import Code, Item
from support.bundle.reading.tokens import Source, Span

RULES = (attributes.edits, includes.edits, macros.edits, paths.edits)
MAIN = "fn main() {\n    judge_main();\n}"
# Until the file is whole, this stands for a line end in a string or a comment, which gets no
# indentation after it. We read no source with this character in it.
KEPT_LINE_END = "\r"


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
        source, start = Source(self.text), len(self.before)
        end = start + len(self.libraries)
        edited = Edited(source, (Edit(source, *span) for span in spans))
        return Joined(edited.between(0, start), edited.between(start, end), edited.between(end))


def joined(layout: Layout, own_library: Crate | None, needs_a_main: bool) -> Joined:
    """The problem's own library counts as its own code."""
    writer, root, modules = _Writer(layout), layout.root, {}
    for code, name in layout.module_names.items():
        is_off = not (code.items or code.paths)  # Its `#![cfg]` would switch the module off too.
        body = _in_braces("" if is_off else writer.text_of(code, code.top.source))
        # It is public so that another library may offer it again, with `pub use`.
        modules[code.crate] = f"#[allow(unused)]\npub mod {name} {body}\n"
    own = modules.pop(own_library, "") if own_library else ""
    libraries = "\n".join(modules.values())
    top = macros.attribute_of_the_file(layout)
    source, ending = root.top.source, f"\n\n{MAIN}\n" if needs_a_main else "\n"

    # The libraries go below, unless they would then see a macro of the problem's.
    if (own or libraries) and root in writer.with_macros:
        start = _end_of_inner_attributes(source)
        head, rest = writer.text_of(root, source, end=start), writer.text_of(root, source, start)
        pieces = [top + (head and head + "\n"), libraries, f"\n{own}\n{rest}{ending}"]
    else:
        problem = top + writer.text_of(root, source) + ending + (own and "\n" + own)
        pieces = [problem + (libraries and "\n"), libraries, ""]
    return Joined(*(piece.replace(KEPT_LINE_END, "\n") for piece in pieces))


def _end_of_inner_attributes(source: Source) -> int:
    """The place after the last `//!` or `#![…]`, which no item may come before."""
    inner = [token for each in outline.inner_attributes(source.tree) for token in each]
    code = source.tree[len(inner)].start if len(source.tree) > len(inner) else len(source.text)
    docs = [comment for comment in source.comments if comment.is_inner_doc and comment.end <= code]
    return max((token.end for token in [*inner, *docs]), default=0)


class _Writer:
    def __init__(self, layout: Layout) -> None:
        self._names = layout.names
        self._edits: dict[Source, list[Edit]] = defaultdict(list)
        for edit in (each for rule in RULES for each in rule(layout)):
            self._edits[edit.source].append(edit)
        # A macro is visible only below its definition, so in these crates the order matters.
        items = [item for code in layout.codes for item in code.items if item.setting("macro_use")]
        items += [macro for some in self._names.macros.values() for macro in some]
        self.with_macros = {item.place.code for item in items}

    def text_of(self, code: Code, source: Source, start: int = 0, end: int | None = None) -> str:
        """That part of the source, with its edits and with the code of the files that it names."""
        edits, moved = [*self._edits[source], *_kept_line_ends(source)], []
        for owner, file in code.files[source].items():
            text = self.text_of(code, file) if isinstance(file, Source) else refusal(file)
            if isinstance(owner, Item):
                edits.append(replacing(owner.tokens[-1:], " " + _in_braces(text)))
                # The modules move below the file's own code, which a reader wants first.
                if code not in self.with_macros and _is_at_the_top(owner, source):
                    moved.append(owner.span)
            elif owner.arguments and not self._names.rules_of(owner):
                # Items take the place of the semicolon too. An expression must stay in one piece.
                text = f"{text}\n" if owner.end_as_an_item else f"({text}\n)"
                last = owner.end_as_an_item or owner.arguments
                edits.append(replacing([owner.start[0], last], text))

        edited = Edited(source, edits)
        starts, ends = [start, *(span[1] for span in moved)], [*(span[0] for span in moved), end]
        own = "".join(map(edited.between, starts, ends)).strip()
        return "\n\n".join([own, *(edited.between(*span).strip() for span in moved)]).strip()


def _is_at_the_top(item: Item, source: Source) -> bool:
    scope = item.place.scope
    return scope.source is source and scope.end == len(source.text) and not item.place.call


def _kept_line_ends(source: Source) -> Iterator[Edit]:
    for token in source.in_a_row:
        if "\n" in token.text:
            yield replacing([token], token.text.replace("\n", KEPT_LINE_END))


def _in_braces(code: str) -> str:
    return "{" + re.sub(r"\n(?!\n)", "\n    ", "\n" + code) + "\n}"
