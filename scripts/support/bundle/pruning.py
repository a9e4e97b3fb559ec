"""Guesses which parts of a joined file the program does not need.

A library's module is needed if the code that stays names it or anything in it, or if it has an
`impl` for types and traits that all stay. The guess may be wrong, so the compiler checks it.
"""

import functools
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Set
from typing import NamedTuple

from support.bundle.joining.writing import Joined
from support.bundle.names.meanings import Meaning, Space
from support.bundle.names.names import Names
from support.bundle.reading.reader import read_joined
from support.bundle.reading.syntax import Item, Path, Scope
from support.bundle.reading.tokens import Span

# What may be left out: a library's module, or some other code, such as what a `cfg` switches off.
Part = Scope | Span
# A program must import these traits of std to read and write, but it need not name them.
STANDARD_TRAITS = ["Read", "BufRead", "Write", "FromStr"]


class _Needs(NamedTuple):
    """The modules that some code needs, and the methods and associated items that it may use."""

    modules: set[Scope]
    members: set[str]


class Pruning:
    def __init__(self, file: Joined) -> None:
        self.code = code = read_joined(file.text)
        self._names = Names([code])
        libraries = range(len(file.before), len(file.before) + len(file.libraries))
        self._items = {one.body: one for one in code.items if one.keyword == "mod" and one.body}
        modules = [module for module, item in self._items.items() if not item.place.macro]
        self._optional = dict.fromkeys(each for each in modules if each.end in libraries)
        self._own = [code.top, *(each for each in modules if each not in self._optional)]
        # For each name of a member, the traits that have one.
        self._traits: dict[str, set[str]] = defaultdict(set)
        for item in code.items:
            for member in item.words if item.keyword == "trait" else ():
                self._traits[member].add(item.name)
        self._needs = functools.cache(self._find_needs)
        self._impls = functools.cache(lambda module: list(self._find_impls(module)))

    def left_out(self, kept: Collection[Part] = ()) -> list[Part]:
        """The parts that neither the program nor the `kept` parts seem to need."""
        needed = self.needed([part for part in kept if isinstance(part, Scope)])
        spans = set(self.code.needless).difference(kept)
        return [*sorted(spans), *(each for each in self._optional if each not in needed)]

    def needed(self, kept: list[Scope]) -> set[Scope]:
        """The modules that seem to be needed by the program, or by the `kept` ones."""
        needed: set[Scope] = set()
        members: set[str] = set()
        unread = {*kept, *self._own}
        while unread:
            needed |= unread
            all_needs = [self._needs(module) for module in unread]
            members.update(*(needs.members for needs in all_needs))
            unread = {module for needs in all_needs for module in needs.modules} - needed
            if not unread:
                others = self._optional.keys() - needed
                unread = {each for each in others if self._has_an_impl_for(each, needed, members)}
        return needed

    def _has_an_impl_for(self, module: Scope, needed: set[Scope], members: set[str]) -> bool:
        return any(
            impl.modules <= needed and (not impl.members or impl.members & members)
            for impl in self._impls(module)
        )

    def _find_needs(self, module: Scope) -> _Needs:
        names, members, paths = self._names, set(module.members), set(module.paths)
        modules = {scope.module for scope in module.with_ancestors()}
        for item in module.items:
            # A library's `pub use` only offers a name. It stays if what it leads to stays.
            if item.target and item.visibility and item.place.scope in self._optional:
                paths.remove(item.target)
            # A module inside a function or a macro's arguments is a part of that code.
            if item.body and (item.place.call or item.place.scope is not module):
                modules.add(item.body.module)

        meanings, calls = list(self._meanings_of(paths)), [each for each in paths if each.arguments]
        expanded = {(rules, call.place): call for call in calls for rules in names.rules_of(call)}
        for (rules, _), call in expanded.items():
            members |= rules.members
            meanings += self._meanings_of(rules.paths, call)

        # To call a method of a trait, code need not name the trait.
        traits = {*STANDARD_TRAITS, *(name for each in members for name in self._traits[each])}
        for scope in {module, *(item.place.scope for item in module.items if item.name == "*")}:
            for name in traits:
                meanings += names.in_scope(scope, name, Space.TYPE)
        return _Needs(modules.union(*(meaning.route for meaning in meanings)), members)

    def _meanings_of(self, paths: Iterable[Path], call: Path | None = None) -> Iterator[Meaning]:
        # Most paths come many times, but a macro's name may change its meaning on the way.
        different = {(one.place, one.parts, one.importer, one.arguments): one for one in paths}
        for path in different.values():
            space = Space.MACRO if path.arguments else Space.NO_MACRO
            if path.importer or self._names.is_passed_on(path):
                space = Space.ANY
            # Outside an import, one word is never a module. Such a word is a variable.
            found = self._names.meanings(path, space, call)
            yield from (each for each in found if not (each.module and path.is_one_word))

    def _find_impls(self, module: Scope) -> Iterator[_Needs]:
        """For each `impl`, the modules of its types and its trait. If it has no trait, it matters
        only if the program uses one of its members."""
        for call in [None, *(path for path in module.paths if path.end_as_an_item)]:
            # In `impl Show for $t`, the type is one of the call's arguments.
            types = [path for path in call.passed if path.parts[-1][0].isupper()] if call else []
            owners = self._names.rules_of(call) if call else [module]
            for impl in (item for each in owners for item in each.items if item.keyword == "impl"):
                meanings = [*self._meanings_of(impl.header, call), *self._meanings_of(types)]
                if items := [each.item for each in meanings if not each.other_crate]:
                    yield _Needs({item.place.scope.module for item in items}, impl.words)

    def spans_of(self, parts: Collection[Part]) -> list[Span]:
        """The text to delete for these parts, with the imports that lead through one of them."""
        modules = {part for part in parts if isinstance(part, Scope)}
        spans = [part for part in parts if not isinstance(part, Scope)]
        spans += [self._items[module].span for module in modules]
        gone = {each for each in self._optional if not modules.isdisjoint(each.with_ancestors())}

        def is_broken(item: Item) -> bool:
            meanings = self._names.imported_by(item, Space.ANY)
            meanings = [each for each in meanings if each.is_certain] or meanings
            return bool(meanings) and all(each.route & gone for each in meanings)

        # A macro may import each of its arguments, as by `pub use $name::*;`.
        words = [item.target for item in self._names.guesses if item.target and is_broken(item)]
        return [*spans, *self._spans_of_imports(is_broken, gone), *_spans_of_arguments(words)]

    def imports_from(self, crate: str, gone: Collection[Part]) -> list[Span]:
        """The libraries' imports from a crate of the judge's, in the modules that stay."""

        def is_from_it(item: Item) -> bool:
            return crate in [each.other_crate for each in self._names.imported_by(item, Space.ANY)]

        return list(self._spans_of_imports(is_from_it, set(gone)))

    def _spans_of_imports(self, goes: Callable[[Item], bool], gone: Set[Part]) -> Iterator[Span]:
        """The text to delete in the libraries: each `use` or group in which no import stays."""
        for module in self._optional.keys() - gone:
            spans = {item: (item.span, *item.branches) for item in module.items if item.target}
            staying = {span for item in spans if not goes(item) for span in spans[item]}
            for item in filter(goes, spans):
                yield next(span for span in spans[item] if span not in staying)

    def module_at(self, place: int) -> Scope:
        around = [each for each, item in self._items.items() if item.span[0] <= place <= each.end]
        return min(around, key=lambda module: module.end, default=self.code.top)


def _spans_of_arguments(words: Collection[Path]) -> Iterator[Span]:
    """The text to delete for these arguments of macros, so that no comma is left at either end."""
    tokens = {word.start[0] for word in words}
    for call in {word.place.call for word in words if not word.place.macro}:
        inside = call.arguments.inside if call and call.arguments else ()
        kept = [at for at, each in enumerate(inside) if each.text != "," and each not in tokens]
        for at, token in enumerate(inside):
            is_its_comma = token.text == "," and inside[at - 1] in tokens
            if token in tokens or is_its_comma or at > max(kept, default=-1):
                yield token.start, token.end
