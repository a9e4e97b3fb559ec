"""Looks a path up as rustc does: in blocks, modules, glob imports, crates and macros' scopes."""

import functools
from collections import defaultdict
from collections.abc import Iterable, Sequence

from support.bundle.names.meanings import STANDARD_MACROS, Meaning, Space, Way, is_settled
from support.bundle.reading.syntax import Code, Item, Path, Place, Scope

STANDARD_CRATES = ("std", "core", "alloc")


class Lookup:
    def __init__(self, codes: Sequence[Code]) -> None:
        self._codes = {code.crate: code for code in codes}
        # For each name, what declares or imports it in each scope. The glob imports are under `*`.
        self._bindings: dict[str, dict[Scope, list[Item]]] = defaultdict(dict)
        self.macros: dict[str, list[Item]] = defaultdict(list)
        # What each glob import leads to, once we have found that it is a module or an enum.
        self._globs: dict[Item, list[Meaning]] = {}
        self._imported: dict[tuple[Item, Space], list[Meaning]] = {}
        self._reachable = functools.cache(self._find_reachable)
        # Each crate's `extern crate` lines, and all the words by which some crate knows another.
        self._lines: dict[Code, list[Item]] = {}
        self.of_crates = set(STANDARD_CRATES)
        for code in codes:
            self._lines[code] = [item for item in code.items if item.keyword == "crate"]
            aliases = [line.name for line in self._lines[code]]
            self.of_crates.update(aliases, code.crate.libraries, code.crate.other_dependencies)
        self.bind(item for code in codes for item in code.items)

    def bind(self, items: Iterable[Item]) -> None:
        """Adds each item's name to its scope."""
        for item in items:
            # `use a::Trait as _` brings in the trait's methods, so we file it under that name.
            name = item.target.parts[-1] if item.target and item.name == "_" else item.name
            if item.keyword == "macro_rules":
                self.macros[name].append(item)
            if item.keyword != "macro_rules" or item.is_exported:
                scope = item.place.code.top if item.is_exported else item.place.scope
                self._bindings[name].setdefault(scope, []).append(item)
        # The path of one glob import may start with a name from another, so this takes rounds.
        unknown = [glob for some in self._bindings["*"].values() for glob in some]
        count = -1
        while count < len(self._globs):
            count = len(self._globs)
            self._imported.clear()
            self._reachable.cache_clear()
            found = {glob: self.imported_by(glob, Space.TYPE) for glob in unknown}
            unknown = [glob for glob in found if not any(each.item.body for each in found[glob])]
            self._globs |= {glob: found[glob] for glob in found.keys() - unknown}

    def crate_named(self, name: str, code: Code, with_aliases: bool = True) -> Meaning | None:
        """The crate that all the modules of `code` know by that name."""
        # An `extern crate` at the root gives its name to the whole crate.
        for line in self._lines[code] if with_aliases else []:
            if line.name == name and line.place.scope is code.top:
                return self.imported_by(line, Space.TYPE)[0]._replace(way=Way.CRATE)
        if name == "self":
            return _meaning_of_module(code.top)
        if (library := code.crate.libraries.get(name)) in self._codes and library:
            return _meaning_of_module(self._codes[library].top)._replace(way=Way.CRATE)
        if dependency := code.crate.other_dependencies.get(name):
            return _other_crate(dependency.name, code)
        return _other_crate(name, code) if name in STANDARD_CRATES else None

    def meanings(self, path: Path, space: Space, call: Path | None = None) -> list[Meaning]:
        """For a path in a macro's rules, `call` is the call that leads to those rules."""
        found = self.first_part(path, space, call)
        for number, part in enumerate(path.parts[1:], 2):
            wanted = space if number == len(path.parts) else Space.TYPE
            found = [each for outer in found for each in self._step(outer, part, wanted)]
        return found

    def first_part(self, path: Path, space: Space, call: Path | None = None) -> list[Meaning]:
        """What the first part may mean, if the whole path is in that namespace."""
        name, site = path.parts[0], call or path
        scopes, code = _scopes_around(path, site), site.place.code
        if name in ("crate", "$crate", "*"):
            return [_meaning_of_module((path.place.code if name == "$crate" else code).top)]
        if name in ("self", "super"):
            return self._step(_meaning_of_module(scopes[-1]), name, Space.TYPE)
        if starts_at_the_root(path) or path.is_global:
            scopes = [code.top] if starts_at_the_root(path) else []
        space = space if len(path.parts) == 1 else Space.TYPE

        found = self._macros_above(name, site) if Space.MACRO in space else []
        if space is Space.MACRO and is_settled(found):
            return found
        for scope in scopes:
            here = self.in_scope(scope, name, space, path.importer)
            found += here
            if is_settled(here):
                return found
        if Space.TYPE in space and (crate := self.crate_named(name, code)):
            found.append(crate)
        return found + (self._from_macro_use(name, code) if Space.MACRO in space else [])

    def _step(self, outer: Meaning, part: str, space: Space) -> list[Meaning]:
        """What `outer::part` may mean."""
        module, crate = outer.module, outer.other_crate
        if not module:  # The rest is a method, say, or in a crate that we have not read.
            may_be_a_macro = crate and (part in STANDARD_MACROS or crate not in STANDARD_CRATES)
            rest = outer._replace(is_certain=outer.is_certain and not crate)
            return [rest] if may_be_a_macro or space is not Space.MACRO else []
        if part in ("self", "super"):
            parent = module.parent if part == "super" else None
            return [outer.then(_meaning_of_module((parent or module).module))]
        found = self.in_scope(module, part, space)
        if not found and Space.NO_MACRO in space:  # It must be there, although we do not see it.
            found = [Meaning.of(Item("type", part, Place(module), is_a_guess=True))]
        return [outer.then(each) for each in found]

    def in_scope(
        self, scope: Scope, name: str, space: Space, asker: Item | None = None
    ) -> list[Meaning]:
        """What this one scope has under that name. No `use` can start with its own imports."""
        owners = self._bindings.get(name, {})
        own = [one for one in owners.get(scope, []) if not (asker and one.tokens is asker.tokens)]
        found = [each for item in own for each in self._meanings_of(item, space)]
        if is_settled(found) or scope not in self._bindings["*"]:
            return found
        ways, unread_globs = self._reachable(scope)
        for other in (each for each in owners if each in ways and each is not scope):
            for item in (each for each in owners[other] if _is_visible(each, scope)):
                found += map(ways[other].then, self._meanings_of(item, space))
        for glob, way in unread_globs.items():
            if glob is not asker and _may_offer(glob, name, space, asker is not None):
                unsure = way._replace(is_certain=False)
                found += map(unsure.then, self._meanings_of(glob, Space.TYPE))
        return found

    def _meanings_of(self, item: Item, space: Space) -> list[Meaning]:
        if item.target:
            return list(map(Meaning.of(item).then, self.imported_by(item, space)))
        return [Meaning.of(item)] if space.has(item) else []

    def imported_by(self, item: Item, space: Space) -> list[Meaning]:
        """What a `use` or an `extern crate` leads to."""
        target, code = item.target, item.place.code
        if not target:
            return []
        name = target.parts[0]
        if item.keyword == "crate":
            crate = self.crate_named(name, code, with_aliases=False)
            return [crate or _other_crate(name, code)] if Space.TYPE in space else []
        if (item, space) not in self._imported:
            self._imported[item, space] = []  # An import cannot lead to itself.
            found = self.meanings(target, space)
            if not found and not self.first_part(target, Space.ANY):
                # It starts with a crate that we do not know, or with a name of std's prelude.
                found = self._step(_other_crate(name, code), target.parts[-1], space)
            self._imported[item, space] = found
        return self._imported[item, space]

    def _find_reachable(self, start: Scope) -> tuple[dict[Scope, Meaning], dict[Item, Meaning]]:
        """The scopes whose names `start` has through glob imports, and the glob imports there that
        lead to code which we have not read. Each comes with the way to it."""
        ways, unread_globs, queue = {start: _meaning_of_module(start.module)}, {}, [start]
        for scope in queue:  # The queue grows as we go through it.
            globs = self._bindings["*"].get(scope, [])
            for glob in (each for each in globs if _is_visible(each, start)):
                step = Meaning.of(glob, Way.GLOB)
                way = step if scope is start else ways[scope].then(step)
                if glob not in self._globs:
                    unread_globs[glob] = way
                for target in self._globs.get(glob, []):
                    if (body := target.item.body) and body not in ways:
                        ways[body] = way.then(target)
                        queue.append(body)
        return ways, unread_globs

    def _macros_above(self, name: str, site: Path) -> list[Meaning]:
        """The macros of that name that need no import at the site. The last one comes first."""
        found: list[Meaning] = []
        for macro in sorted(self.macros.get(name, []), key=lambda macro: macro.order)[::-1]:
            scope = macro.place.scope
            while scope.parent and scope.item and scope.item.setting("macro_use"):
                scope = scope.parent
            is_above = macro.order <= site.order and scope in site.place.scope.with_ancestors()
            if is_above and not is_settled(found):
                found.append(Meaning.of(macro, Way.ABOVE))
        return found

    def _from_macro_use(self, name: str, code: Code) -> list[Meaning]:
        found: list[Meaning] = []
        for line in reversed(self._lines[code]):  # A later line wins.
            setting = line.setting("macro_use")
            listed = [token.name for token in setting.arguments] if setting else []
            if setting and (name in listed or not listed) and not is_settled(found):
                crate = Meaning.of(line, Way.MACRO_USE).then(self.imported_by(line, Space.TYPE)[0])
                found += self._step(crate, name, Space.MACRO)
        return found


def starts_at_the_root(path: Path) -> bool:
    """In edition 2015, an import and a path that starts with `::` do."""
    return path.place.code.crate.edition == "2015" and bool(path.is_global or path.importer)


def _meaning_of_module(scope: Scope) -> Meaning:
    return Meaning(scope.item or Item("mod", "", Place(scope)), route=frozenset([scope]))


def _other_crate(name: str, code: Code) -> Meaning:
    return Meaning(Item("other crate", name, Place(code.top)), way=Way.CRATE)


def _scopes_around(path: Path, site: Path) -> list[Scope]:
    """From the innermost block to the module. A macro's rules stand in the scope of its call."""
    scopes = []
    for scope in path.place.scope.with_ancestors():
        scopes.append(scope)
        if scope.is_module:
            break
        if scope is path.place.macro and site is not path:
            return scopes + _scopes_around(site, site)
    return scopes


def _is_visible(item: Item, viewer: Scope) -> bool:
    if item.visibility == "pub" or item.is_exported:
        return True
    if item.visibility:
        return item.place.code is viewer.code
    return item.place.scope in viewer.with_ancestors()


def _may_offer(glob: Item, name: str, space: Space, is_for_an_import: bool) -> bool:
    """Whether a glob import from a crate that we have not read may offer that name."""
    parts = glob.target.parts if glob.target else ("*",)
    if parts[-1][0].isupper():  # It imports the variants of an enum.
        return name[0].isupper() and Space.VALUE in space
    # A word in lower case is most often a variable, unless it is called or starts a path.
    is_inside_std = parts[0] in STANDARD_CRATES and len(parts) > 1
    is_no_variable = space in (Space.TYPE, Space.MACRO) and not is_inside_std
    return name[0].isupper() or is_for_an_import or is_no_variable
