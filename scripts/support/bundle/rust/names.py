"""Guesses what a path refers to, in a program of one file."""

import functools
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto

from support.bundle.rust import macros
from support.bundle.rust.contents import Contents, Link, macros_called_in
from support.bundle.rust.imports import RustPath
from support.bundle.rust.mask import WORD, code_in
from support.bundle.rust.outline import DECLARATION, Module, outline
from support.bundle.rust.paths import PRELUDE

# A macro with this in its rules takes the name of a new item from its arguments.
NAMED_BY_THE_CALL = re.compile(r"\b(?:struct|enum|union|trait|type|fn|const|static|mut)\s+\$")
Route = frozenset[Module]


class Kind(Enum):
    """One name may mean one thing of each kind, as `gcd` may be a module and a function."""

    MODULE = auto()
    MACRO = auto()
    ITEM = auto()


@dataclass(frozen=True)
class Target:
    """What a path leads to: `module` itself, or a macro or another item that is in it."""

    kind: Kind
    module: Module
    name: str = ""
    # The other modules that the path goes through.
    route: Route = frozenset()

    @property
    def modules(self) -> Route:
        """All the modules without which the path would lead nowhere."""
        return self.route | {self.module}

    def via(self, route: Route) -> "Target":
        return replace(self, route=self.route | route)


class Names:
    def __init__(self, source: str) -> None:
        self.root = outline(source)
        defined = macros.defined_in(source)
        self.contents = {each: Contents(each, defined) for each in self.root.with_descendants()}
        # For each name, the modules that declare it or import it.
        self._owners: dict[str, set[Module]] = defaultdict(set)
        self._imports: dict[tuple[Module, str], list[Link]] = defaultdict(list)
        for module, contents in self.contents.items():
            for use, imported in contents.links:
                # `use a::Trait as _` brings in the trait too, so we file it under that name.
                name = imported.target[-1] if imported.name == "_" else imported.name
                self._imports[module, name].append((use, imported))
                self._owners[name].add(module)
            for name in [*contents.items, *(child.name for child in module.children)]:
                self._owners[name].add(module)

        self._macros: dict[str, list[tuple[Module, macros.Macro]]] = defaultdict(list)
        self._code = code_in(source)
        for macro in defined:
            module = self.root.innermost_at(macro.name_start)
            self._macros[macro.name].append((module, macro))
            self._owners[macro.name].add(self.root if macro.is_exported else module)

        # For each name, the items that no declaration shows, such as those that a macro makes.
        self._unseen: dict[str, list[Target]] = defaultdict(list)
        self._globs: dict[Module, dict[Link, Target]] = defaultdict(dict)
        self._imported: dict[Link, list[Target]] = {}
        self._reachable = functools.cache(self._find_reachable)
        # The path of one glob import may start with a name from another one.
        while self._follow_more_globs():
            self._forget()
        self._find_unseen_items()
        self._forget()

    def targets(self, start: Module, path: RustPath) -> list[Target]:
        """What the path may mean in `start`. The list is empty for a variable or a name of std."""
        targets = [Target(Kind.MODULE, start)]
        for number, part in enumerate(path):
            modules = [target for target in targets if target.kind is Kind.MODULE]
            if not modules:  # The rest of the path is a method, say, or a variant.
                break
            targets = []
            for outer in modules:
                found = self._step(outer.module, part.removeprefix("r#"), start)
                # After the first part, the name must be in that module, even if we do not see it.
                if not found and number > 0:
                    found = [Target(Kind.ITEM, outer.module, part)]
                targets += [
                    each.via(outer.modules if number > 0 else outer.route) for each in found
                ]
        return targets

    def imported_by(self, link: Link) -> list[Target]:
        if link not in self._imported:
            self._imported[link] = []  # An import cannot lead to itself.
            use, imported = link
            found = self.targets(use.module, imported.path)
            # A name from another crate counts as an item of the module that imports it.
            self._imported[link] = found or [Target(Kind.ITEM, use.module, imported.name)]
        return self._imported[link]

    def macros_reached(self, module: Module, paths: set[RustPath]) -> list[Target]:
        """What these calls in `module` lead to, and the calls in those macros' rules in turn."""
        found: list[Target] = []
        seen, unread = set(paths), sorted(paths)
        while unread:
            path = unread.pop()
            targets = [*self._macros_above(module, path), *self.targets(module, path)]
            # A macro of another crate counts as an item.
            kind = Kind.MACRO if any(each.kind is Kind.MACRO for each in targets) else Kind.ITEM
            for target in (each for each in targets if each.kind is kind):
                found.append(target)
                unread += sorted(macros_called_in(self.rules_of(target)) - seen)
                seen.update(unread)
        return found

    def rules_of(self, target: Target) -> str:
        """The code of a macro's rules. It is empty for any other target."""
        definitions = self._macros[target.name] if target.kind is Kind.MACRO else []
        bodies = [macro.body for module, macro in definitions if module is target.module]
        return " ".join(self._code[start:end] for start, end in bodies).replace("$crate", "crate")

    def _macros_above(self, module: Module, path: RustPath) -> Iterator[Target]:
        """The macros of that bare name that the module may see with no import."""
        for owner, _ in self._macros[path[0]] if len(path) == 1 else []:
            scope = owner
            while scope.parent and scope.has_macro_use:
                scope = scope.parent
            if scope in module.with_ancestors():
                yield Target(Kind.MACRO, owner, path[0])

    def _step(self, module: Module, name: str, asker: Module) -> list[Target]:
        """What `name` means in `module`, to the code of `asker`."""
        if name in ("self", "*"):
            return [Target(Kind.MODULE, module)]
        if name in ("crate", "super"):
            parent = module.parent if name == "super" else None
            return [Target(Kind.MODULE, parent or self.root)]
        is_capitalised = name[:1].isupper()
        if name not in self._owners and name not in self._unseen and not is_capitalised:
            return []
        found = list(self._declared(module, name, asker))
        hidden = {target.kind for target in found}
        reachable = self._reachable(module, asker)
        for owner in self._owners[name] & reachable.keys() - {module}:
            targets = self._declared(owner, name, asker)
            found += [each.via(reachable[owner]) for each in targets if each.kind not in hidden]
        if not any(target.kind is Kind.ITEM for target in found):
            unseen = self._unseen[name] or (self._unseen["*"] if is_capitalised else [])
            found += [
                each.via(reachable[each.module]) for each in unseen if each.module in reachable
            ]
        return found

    def _declared(self, module: Module, name: str, asker: Module) -> Iterator[Target]:
        """What the module declares or imports under that name, if `asker` may use it."""
        is_inside = module in asker.with_ancestors()
        yield from (Target(Kind.MODULE, child) for child in module.children if child.name == name)
        is_public = self.contents[module].items.get(name)
        if is_public or (is_inside and is_public is not None):
            yield Target(Kind.ITEM, module, name)
        for owner, macro in self._macros[name]:
            if module is self.root if macro.is_exported else module is owner and is_inside:
                yield Target(Kind.MACRO, owner, name)
        for link in self._imports[module, name]:
            if is_inside or link[0].is_public:
                yield from (each.via(frozenset([module])) for each in self.imported_by(link))

    def _find_reachable(self, start: Module, asker: Module) -> dict[Module, Route]:
        """The modules whose names `start` has through glob imports, each with the way there."""
        around_asker = asker.with_ancestors()
        routes: dict[Module, Route] = {start: frozenset()}
        queue = [start]
        for module in queue:  # The queue grows as we go through it.
            for (use, _), target in self._globs[module].items():
                if target.module not in routes and (use.is_public or module in around_asker):
                    routes[target.module] = routes[module] | target.route | {module}
                    queue.append(target.module)
        return routes

    def _open_globs(self) -> list[Link]:
        """The glob imports that do not lead to a module, as far as we know."""
        links = [link for module in self.contents for link in self._imports[module, "*"]]
        return [link for link in links if link not in self._globs[link[0].module]]

    def _follow_more_globs(self) -> bool:
        """Gives whether it has found the module of another glob import."""
        has_found_one = False
        for link in self._open_globs():
            for target in self.imported_by(link):
                if target.kind is Kind.MODULE:
                    self._globs[link[0].module][link] = target
                    has_found_one = True
        return has_found_one

    def _find_unseen_items(self) -> None:
        for link in self._open_globs():
            module = link[0].module
            for target in self.imported_by(link) if link[0].is_public else []:
                # `pub use Dir::*` offers the variants, and `pub use std::rc::*` any name at all.
                code = self.contents[target.module].code
                enum = re.search(rf"\benum\s+{re.escape(target.name)}\b[^}}]*", code)
                for name in set(WORD.findall(enum[0])) if enum else ["*"]:
                    self._unseen[name].append(Target(Kind.ITEM, module, name, target.modules))
        for module, contents in self.contents.items():
            for call in contents.macro_calls:
                rules = " ".join(map(self.rules_of, self.macros_reached(module, {call.path})))
                names = {found["name"] for found in DECLARATION.finditer(call.arguments + rules)}
                if NAMED_BY_THE_CALL.search(rules):
                    names.update(WORD.findall(call.arguments))
                for name in names:
                    if not PRELUDE.fullmatch(name):
                        self._unseen[name].append(Target(Kind.ITEM, module, name))

    def _forget(self) -> None:
        """Drops the answers that were given with less knowledge."""
        self._imported.clear()
        self._reachable.cache_clear()
