"""Keeps the meaning of each call such as `input!(…)`, although exported macros are renamed.

If the program has only one macro of that name, the call gets that macro's path. If it has several,
the call stays as it is written, and rustc chooses. For that, the calling module imports the renamed
macro wherever cargo's build would see it with no import: below its definition, or through
`#[macro_use] extern crate`.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import NamedTuple

from support.bundle.rust import macros
from support.bundle.rust.conditions import live_source
from support.bundle.rust.imports import uses_in
from support.bundle.rust.includes import refusal
from support.bundle.rust.macros import BARE_CALL, CALL, Export
from support.bundle.rust.mask import Edit, code_in, edited
from support.bundle.rust.outline import Module, outline
from support.errors import ScriptError

STANDARD_MACROS = """
    assert assert_eq assert_ne cfg cfg_select column compile_error concat dbg debug_assert
    debug_assert_eq debug_assert_ne env eprint eprintln file format format_args include
    include_bytes include_str line matches module_path option_env panic print println stringify
    thread_local todo try unimplemented unreachable vec write writeln
"""


class CrateMacros(NamedTuple):
    """One crate, and the renamed macros that its code may call with no import."""

    source: str
    # Those that it exports itself.
    own: Mapping[str, Export]
    # Finds one that `#[macro_use] extern crate` brings in. It is None if there is no such line.
    from_macro_use: Callable[[str], Export | None] | None
    # What it imports from crates that we cannot read. `*` stands for names that we do not know.
    foreign_names: Collection[str]


class _Call(NamedTuple):
    name: str
    is_bare: bool


def _call(found: re.Match[str]) -> _Call:
    return _Call(found["name"], bool(BARE_CALL.match(found.string, found.start())))


class BareCalls:
    """Knows the macros of all the crates of one file."""

    def __init__(self, crates: Collection[CrateMacros]) -> None:
        # For each name, the calls in the rules of all the macros that have it.
        self._inner_calls: dict[str, set[_Call]] = defaultdict(set)
        meanings = Counter(STANDARD_MACROS.split())
        # A macro that a macro defines may have any name.
        has_unknown_macros = False
        for crate in crates:
            code = code_in(live_source(crate.source))
            defined = macros.defined_in(crate.source)
            for macro in defined:
                self._inner_calls[macro.name].update(map(_call, CALL.finditer(code, *macro.body)))
            meanings.update({macro.name for macro in defined if macro.is_exported})
            meanings.update({macro.name for macro in defined if not macro.is_exported})
            meanings.update(re.findall(r"\bas\s+(\w+)", code))
            meanings.update(crate.foreign_names)
            has_unknown_macros |= "*" in crate.foreign_names
            has_unknown_macros |= bool(re.search(r"\bmacro_rules\s*!\s*\$", code))
        self._only_meanings = {
            name: export
            for crate in crates
            for name, export in crate.own.items()
            if meanings[name] == 1 and not has_unknown_macros
        }

    def resolved(self, crate: CrateMacros, is_a_library: bool) -> str:
        """The crate's source, in which each bare call means what it does in cargo's build."""
        edits = []
        # Without `#[macro_use]`, the problem's code has an import for each macro that it calls.
        if is_a_library or crate.from_macro_use:
            for call in BARE_CALL.finditer(code_in(crate.source)):
                if export := self._only_meanings.get(call["name"]):
                    edits.append(Edit(*call.span(), f"crate::{export.new_name}"))
        if crate.own or crate.from_macro_use:
            scopes = _Scopes(crate)
            for module in scopes.root.with_descendants():
                edits += self._edits_for_several_meanings(module, scopes)
        return edited(crate.source, edits)

    def _edits_for_several_meanings(self, module: Module, scopes: "_Scopes") -> Iterator[Edit]:
        code = module.code_without(scopes.rules)
        # For each name, what the module's calls mean by it. None is a macro that is not renamed.
        meanings: dict[str, set[Export | None]] = defaultdict(set)
        for found in CALL.finditer(code):
            call, place = _call(found), module.offset + found.start()
            names = self._bare_calls_inside(call.name)
            if call.is_bare and call.name not in self._only_meanings:
                if export := scopes.export_above(call.name, place):
                    yield module.edit(found, f"crate::{export.new_name}")
                else:
                    names.add(call.name)
            for name in names:
                if not scopes.has_plain_macro_above(name, place):
                    meanings[name].add(scopes.export_seen(name, place))

        uses = [use for use in uses_in(module, code) if not use.is_in_a_block]
        imported = {each.name for use in uses for each in use.imports}
        if module is scopes.root:  # A library's root imports all its own macros.
            imported.update(scopes.crate.own)
        for name in sorted(meanings.keys() - imported):
            export, *others = meanings[name]
            if others:
                error = ScriptError(f"one module calls two macros named {name}; rename one of them")
                yield module.addition(refusal(error) + ";")
            elif export:
                yield module.addition(export.imported_as(name))

    def _bare_calls_inside(self, macro: str) -> set[str]:
        """The names with several meanings that `macro` calls with no path, directly or not."""
        calls: set[_Call] = set()
        unread = [macro]
        while unread:
            new_calls = self._inner_calls[unread.pop()] - calls
            calls |= new_calls
            unread += [call.name for call in new_calls]
        return {call.name for call in calls if call.is_bare} - self._only_meanings.keys()


class _Scopes:
    """Which macros one crate sees with no import, at each place of its source."""

    def __init__(self, crate: CrateMacros) -> None:
        self.crate = crate
        self.root = outline(live_source(crate.source))
        defined = macros.defined_in(crate.source)
        self.rules = [macro.body for macro in defined]
        # For each name, the scope of each definition, and its export if it is renamed.
        self._definitions: dict[str, list[tuple[range, Export | None]]] = defaultdict(list)
        for macro in defined:
            export = crate.own.get(macro.name) if macro.is_exported else None
            self._definitions[macro.name].append((self.root.macro_scope(macro.name_start), export))

    def _last_above(self, name: str, place: int) -> list[Export | None]:
        """A list of the last definition whose scope has `place`. It is empty if none has."""
        return [export for scope, export in self._definitions[name] if place in scope][-1:]

    def has_plain_macro_above(self, name: str, place: int) -> bool:
        """Whether the name means a macro that keeps its name, which rustc finds by itself."""
        return self._last_above(name, place) == [None]

    def export_above(self, name: str, place: int) -> Export | None:
        return next(iter(self._last_above(name, place)), None)

    def export_seen(self, name: str, place: int) -> Export | None:
        export = self.export_above(name, place)
        if not export and self.crate.from_macro_use:
            return self.crate.from_macro_use(name)
        return export
