"""Guesses which parts of a joined file the program does not need.

A library's module is needed if the code that stays names it or anything in it, or if it has an
`impl` for types and traits that all stay. The guess may be wrong, so the compiler checks it.
"""

import functools
import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from support.bundle.rust import conditions, contents
from support.bundle.rust.contents import Impl
from support.bundle.rust.imports import RustPath, uses_in
from support.bundle.rust.joined_file import Joined
from support.bundle.rust.mask import LITERAL, Edit, Span, edited, mask, with_line_end
from support.bundle.rust.names import Kind, Names, Target
from support.bundle.rust.outline import Module

# What may be left out: a library's module, or some code that a `cfg` switches off.
Part = Module | Span
# A program must import these traits of std to read and write, but it need not name them.
STANDARD_TRAITS = ["Read", "BufRead", "Write", "FromStr"]
# A name that a format string uses, as in `"{YES}"` or `"{:WIDTH$}"`.
CAPTURED_NAME = re.compile(r"(?<=\{)\w+(?=[:}])|\w+(?=\$)")


@dataclass(frozen=True)
class _Mentions:
    """What the code of one module needs."""

    modules: set[Module]
    # The methods and the associated items that it may use.
    members: set[str]


@dataclass(frozen=True)
class _Trigger:
    """An `impl` applies once all of `modules` stay, and the program uses one of `members`."""

    modules: set[Module]
    # It is None if no member needs to be used.
    members: set[str] | None


class Pruning:
    def __init__(self, file: Joined) -> None:
        self._source = file.text
        self._switched_off = conditions.needless_spans(self._source)
        self._names = Names(_with_captured_names(conditions.live_source(self._source)))
        libraries = range(len(file.before), len(file.before) + len(file.libraries))
        self._optional = [each for each in self._names.contents if each.offset - 1 in libraries]
        self._traits = [
            trait for each in self._names.contents.values() for trait in contents.traits(each.code)
        ]
        self._mentions = functools.cache(self._find_mentions)
        self._triggers = functools.cache(self._find_triggers)

    def left_out(self, kept: Collection[Part] = ()) -> list[Part]:
        """The parts that neither the program nor the `kept` parts seem to need."""
        needed = self.needed([part for part in kept if isinstance(part, Module)])
        spans = set(self._switched_off).difference(kept)
        return [*sorted(spans), *(each for each in self._optional if each not in needed)]

    def spans_of(self, parts: Collection[Part]) -> list[Span]:
        """The text to delete for these parts, with the imports that lead through one of them."""
        spans = [part for part in parts if not isinstance(part, Module)]
        modules = [part for part in parts if isinstance(part, Module)]
        spans += [with_line_end(self._source, *module.span) for module in modules]
        gone = {each for module in modules for each in module.with_descendants()}
        for module in set(self._optional) - gone:
            links = self._names.contents[module].links
            broken = {
                link[1]
                for link in links
                if any(target.modules & gone for target in self._names.imported_by(link))
            }
            for use in {use for use, _ in links}:
                spans += use.spans_of(broken.intersection(use.imports), self._source)
        return spans

    def module_at(self, place: int) -> Module:
        return self._names.root.innermost_at(place)

    def needed(self, kept: list[Module]) -> set[Module]:
        """The modules that seem to be needed by the program, or by the `kept` ones."""
        needed: set[Module] = set()
        members: set[str] = set()
        unread = {*kept, *self._names.contents.keys() - self._optional}
        while unread:
            needed |= unread
            mentions = [self._mentions(module) for module in unread]
            members.update(*(each.members for each in mentions))
            unread = {module for each in mentions for module in each.modules} - needed
            if not unread:
                others = set(self._optional) - needed
                unread = {each for each in others if self._has_an_impl_for(each, needed, members)}
        return needed

    def _has_an_impl_for(self, module: Module, needed: set[Module], members: set[str]) -> bool:
        return any(
            trigger.modules <= needed and (trigger.members is None or trigger.members & members)
            for trigger in self._triggers(module)
        )

    def _find_mentions(self, module: Module) -> _Mentions:
        names, own = self._names, self._names.contents[module]
        targets = names.macros_reached(module, contents.macros_called_in(own.code))
        rules = " ".join(map(names.rules_of, targets))
        code = f"{own.code} {rules}"
        members = contents.members_used(code)
        # To call a method of a trait, code need not name the trait.
        traits = [name for name, its_members in self._traits if its_members & members]
        paths = contents.paths_in(code) | {(name,) for name in [*traits, *STANDARD_TRAITS]}
        targets += [target for path in paths for target in self._items(module, path)]

        for use, imported in own.links:
            # A library's `pub use` only offers a name. It stays if all of its path stays.
            if module not in self._optional or use.is_in_a_block or not use.is_public:
                targets += names.imported_by((use, imported))
        for use in uses_in(module, rules):
            targets += [each for one in use.imports for each in names.targets(module, one.path)]

        modules = {each for target in targets for each in target.modules}
        # A module inside a function or a macro is a part of that code.
        modules.update(child for child in module.children if child.is_nested)
        return _Mentions(modules.union(module.with_ancestors()), members)

    def _find_triggers(self, module: Module) -> list[_Trigger]:
        names, own = self._names, self._names.contents[module]
        impls = list(contents.impls(own.code))
        for call in own.macro_calls:
            rules = " ".join(map(names.rules_of, names.macros_reached(module, {call.path})))
            # In `impl Show for $t`, the type is one of the call's arguments.
            arguments = contents.paths_in(call.arguments)
            types = [path for path in arguments if path[-1][0].isupper()]
            impls += [Impl([*each.paths, *types], each.members) for each in contents.impls(rules)]
        triggers = []
        for impl in impls:
            modules = {each.module for path in impl.paths for each in self._items(module, path)}
            if modules:
                triggers.append(_Trigger(modules, impl.members))
        return triggers

    def _items(self, module: Module, path: RustPath) -> Iterator[Target]:
        """Outside an import, a path never ends in a module. Such a word is a variable."""
        return (each for each in self._names.targets(module, path) if each.kind is Kind.ITEM)


def _with_captured_names(source: str) -> str:
    """Replaces a string such as `"{YES}"` by the names that it uses, as if they were code."""
    edits = []
    for literal in re.finditer(LITERAL, mask(source)):
        if names := CAPTURED_NAME.findall(source[slice(*literal.span())]):
            edits.append(Edit(*literal.span(), " ".join(["", *names]).ljust(len(literal[0]))))
    return edited(source, edits)
