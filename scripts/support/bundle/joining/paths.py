"""Rewrites the first part of each path, for a file in which each library is a module.

`mylib::gcd` becomes `crate::mylib::gcd`, and so does `crate::gcd` in that library. If the model
cannot tell that `mylib` is the library, the path stays as it is written, and a glob import offers
the library under that name. Then rustc chooses as it does in cargo's build: any other module or
import of that name comes first.

The new paths mean the same in every edition. Edition 2015 reads `use a::b` from the crate's root
and the later ones from the current scope, so an import gets `crate::` or `self::` in front.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import partial

from support.bundle.edits import Edit, replacing
from support.bundle.joining.layout import REWRITTEN_TOKENS, Layout
from support.bundle.joining.refusals import adding, refusing
from support.bundle.names.lookup import STANDARD_CRATES, starts_at_the_root
from support.bundle.names.meanings import PRELUDE, Meaning, Space, Way, is_settled
from support.bundle.reading.syntax import Code, Item, Path, Scope
from support.bundle.reading.tokens import text_of, texts_in


def edits(layout: Layout) -> Iterator[Edit]:
    rule, crates = _Rule(layout), {"crate", "$crate", *layout.names.of_crates}
    for path in layout.paths:
        importer = path.importer
        if importer and importer.keyword == "crate":
            yield from _extern_crate(importer, layout)
        elif importer or path.is_global or path.parts[0] in crates:
            yield from rule.edits_of(path)

    name = layout.unused_name("libraries")
    for module, imports in rule.offered.items():
        yield adding(module, f"#[allow(unused)]\nmod {name} {{ {' '.join(sorted(imports))} }}")
        # It is public because a macro may write a `pub use` of such a name.
        yield adding(module, f"#[allow(unused)]\npub use self::{name}::*;")


class _Rule:
    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._names = layout.names
        # For each module, the imports of the crates that it must offer.
        self.offered: dict[Scope, set[str]] = defaultdict(set)

    def edits_of(self, path: Path) -> Iterator[Edit]:
        if self._is_in_doubt(path):
            yield from self._offer_for(path)
        use = path.importer
        for edit in self._layout.rewritten(path.start, path.place, partial(self._new_start, path)):
            yield edit
            # `use old;` must still import the name `old`, wherever its path now leads.
            if use and len(path.parts) == 1 and (last := use.name_token):
                yield Edit(last.source, last.end, last.end, f" as {path.start[-1].text}")
        # In `use ::{a, b};`, each name in the braces gets a start of its own.
        if use and [token.text for token in use.tokens[-4:-1]] == ["use", "::", "{"]:
            yield replacing(use.tokens[-3:-2], "")

    def _is_in_doubt(self, path: Path) -> bool:
        """Whether the first part may mean a crate, and yet must stay as it is written."""
        if path.parts[0] not in self._names.of_crates or path.is_global or starts_at_the_root(path):
            return False
        if path.is_one_word:
            return self._names.is_passed_on(path)
        has_rivals = any(self._rivals(path, call) for _, call in self._names.sites_of(path.place))
        return has_rivals or self._names.looks_for(path.place, *REWRITTEN_TOKENS)

    def _rivals(self, path: Path, call: Path | None) -> list[Meaning]:
        """What the first part may mean, other than a crate."""
        # rustc refuses an import that could mean either a crate or a name from a glob import.
        ways = (Way.NAMED,) if path.importer else (Way.NAMED, Way.GLOB)
        return [each for each in self._names.first_part(path, Space.TYPE, call) if each.way in ways]

    def _offer_for(self, path: Path) -> Iterator[Edit]:
        """Notes that each module in which the path ends up must offer the crate of that name."""
        name = path.parts[0]
        for module, call in self._names.sites_of(path.place):
            crate = self._names.crate_named(name, (call or path).place.code)
            if not crate or crate.other_crate == name:
                continue
            rivals = self._rivals(path, call)
            if path.is_one_word and _is_beyond_a_glob(self._names.rules_of(path.place.call)):
                cause = "a macro writes `::` or `extern crate` before this library; write it out"
                yield refusing(path.place, path.start, cause)
            elif path.is_one_word or not is_settled(rivals):
                self.offered[module].add("pub " + self._layout.import_of(crate, name))
            elif any(_is_ambiguous(each, crate) for each in rivals):
                cause = f"`{name}` is ambiguous, since a glob import offers it and a library has it"
                advice = f"import it by name, or write `::{name}` for the library"
                yield refusing(path.place, path.start, f"{cause}; {advice}")

    def _new_start(self, path: Path, caller: Code) -> str | None:
        """What takes the place of the first part, if the code ends up in the crate `caller`."""
        name, written, root = path.parts[0], path.start[-1].text, self._layout.path_of(caller)
        if name == "$crate":  # With `local_inner_macros`, it is not written.
            own = "$" + self._layout.path_of(path.place.code)
            if written != "crate":
                return f"{own}::{written}"
            return None if own == name else own
        if name == "crate":
            return None if root == name else root
        if name in ("self", "super") or path.is_one_word or path.starts_with_a_variable:
            return None
        crate = self._names.crate_named(name, caller)
        if starts_at_the_root(path):
            in_the_root = self._names.in_scope(caller.top, name, Space.TYPE)
            if not crate or any(each.is_certain and each.module for each in in_the_root):
                return f"{root}::{written}"
        if not crate or self._is_in_doubt(path):
            return self._start_in_scope(path, path.importer, caller) if path.importer else None
        if crate.module:
            return self._layout.path_of(crate.module.code)
        # std has all that core and alloc have, and edition 2015 imports only from std.
        if crate.other_crate in ("core", "alloc"):
            return "::std"
        # A judge has the crate under its own name, whatever our manifest calls it.
        return None if crate.other_crate == name else f"::{crate.other_crate}"

    def _start_in_scope(self, path: Path, use: Item, caller: Code) -> str | None:
        """For an import that starts with no crate. It stays as it is, unless we know better."""
        found = self._names.first_part(path, Space.ANY)
        for each in found:
            if each.way in (Way.ABOVE, Way.MACRO_USE):
                new_name = self._layout.new_names.get(each.item)
                return f"crate::{new_name}" if new_name else None
            other = each.binding
            if other and not other.place.scope.is_module and not other.is_exported:
                # `self::` does not lead into a block: `use std::cmp::Ordering; use Ordering::*;`
                is_plain = each.way is Way.NAMED and not other.conditions and not other.is_a_guess
                if not (is_plain and other.target and other.order < use.order):
                    return None
                start = self._new_start(other.target, caller) or text_of(other.target.start)
                return "::".join([start, *other.target.parts[1:]])
        may_be_outside = path.parts[0] in PRELUDE or path.parts[0] in self._names.of_crates
        is_named = any(each.way is Way.NAMED for each in found)
        if path.is_global or path.place.macro or (may_be_outside and not is_named):
            return None
        return f"self::{path.start[-1].text}"


def _extern_crate(line: Item, layout: Layout) -> Iterator[Edit]:
    """The line becomes an import of the crate, wherever that is in the file."""
    [crate], texts = layout.names.imported_by(line, Space.TYPE), texts_in(line.tokens)
    if "$" in texts or (line.place.scope is layout.root.top and crate.other_crate in texts):
        return
    condition = f"#[cfg(all({', '.join(line.conditions)}))] " if line.conditions else ""
    visibility = {"": "", "pub": "pub ", "pub(": "pub(crate) "}[line.visibility]
    import_ = layout.import_of(crate, line.tokens[-2].text)
    yield replacing(line.tokens, f"{condition}#[allow(unused)] {visibility}{import_}")
    # A `#[macro_use]` is allowed only at the root of the file. std has the macros of `alloc`.
    macro_use = line.setting("macro_use")
    if macro_use and crate.other_crate not in ("", *STANDARD_CRATES):
        moved = f"#[{text_of(macro_use.tokens)}] {layout.import_of(crate, '_')}"
        yield adding(layout.root.top, condition + moved)


def _is_beyond_a_glob(all_rules: list[Scope]) -> bool:
    """Whether they have `use ::$name;` or `extern crate $name;`, which no import can serve."""
    paths = [path for rules in all_rules for path in rules.paths if path.starts_with_a_variable]
    return any(one.is_global or (one.importer and one.importer.keyword == "crate") for one in paths)


def _is_ambiguous(meaning: Meaning, crate: Meaning) -> bool:
    """Whether a module's glob import offers something else under the crate's name."""
    is_of_a_module = meaning.binding is not None and meaning.binding.place.scope.is_module
    return meaning.way is Way.GLOB and is_of_a_module and meaning.item is not crate.item
