"""Finds what a path may refer to, in a program of one file.

Where the compiler would choose one of several items, this gives them all. That can only keep a
module which is not needed. It never loses one.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from support.bundle.rust import macros
from support.bundle.rust.impls import MACRO_CALL
from support.bundle.rust.imports import Import, RustPath, Use, uses_in
from support.bundle.rust.mask import blanked, past_closer
from support.bundle.rust.outline import DECLARATION, Module

WORD = re.compile(r"\w+")
TYPE_OR_TRAIT = re.compile(r"\b(?:struct|enum|union|trait)\s+(\w+)")
# One name of one declaration.
Link = tuple[Use, Import]


@dataclass(frozen=True)
class Target:
    """An item of `module` or, if `name` is empty, the module itself."""

    module: Module
    name: str = ""
    # The modules and the imports that the path goes through.
    route: frozenset[Module | Link] = frozenset()

    def via(self, *steps: Module | Link) -> "Target":
        return replace(self, route=self.route.union(steps))


class Contents:
    """What one module declares and imports."""

    def __init__(self, module: Module) -> None:
        defined = macros.defined_in(module.code)
        # A macro's rules count where it is called, not where it is defined.
        self.code = blanked(module.code, [macro.body for macro in defined])
        self.macros: dict[str, str] = {}
        for macro in defined:
            rules = module.code[slice(*macro.body)].replace("$crate", "crate")
            self.macros[macro.name] = f"{self.macros.get(macro.name, '')} {rules}"
        self.exported_macros = {macro.name for macro in defined if macro.is_exported}
        self.links = [(use, each) for use in uses_in(module, self.code) for each in use.imports]
        found_here = DECLARATION.finditer(module.outer_code)
        declarations = [found for found in found_here if found["keyword"] != "mod"]
        self.names = {found["name"] for found in declarations}
        self.aliases = {found["name"] for found in declarations if found["keyword"] == "type"}
        self.types_and_traits = set(TYPE_OR_TRAIT.findall(self.code))
        self.public_names = {found["name"] for found in declarations if found["public"]}
        # The arguments of the macro calls that are items, and not the value of a constant.
        among_items = re.sub(r"=[^;]*", lambda value: " " * len(value[0]), module.outer_code)
        self.item_macro_calls = [
            module.code[call.end() : past_closer(module.code, call.end())]
            for call in MACRO_CALL.finditer(among_items)
        ]


class Names:
    def __init__(self, root: Module) -> None:
        self._root = root
        self.contents = {module: Contents(module) for module in root.with_descendants()}
        # What such a macro declares has its name from the call, or from the macro's rules.
        all_rules = " ".join(
            text for each in self.contents.values() for text in each.macros.values()
        )
        declared_by_rules = {found["name"] for found in DECLARATION.finditer(all_rules)}
        for contents in self.contents.values():
            for arguments in contents.item_macro_calls:
                contents.public_names |= declared_by_rules.union(WORD.findall(arguments))
        self.targets = functools.cache(self._targets)

    def _targets(
        self, start: Module, path: RustPath, following: frozenset[Link] = frozenset()
    ) -> list[Target]:
        """`following` are the imports that have led here, so that a cycle of them ends."""
        if path[0] in ("", "std"):
            return []
        targets = [Target(start)]
        for number, part in enumerate(path, 1):
            is_last = number == len(path)
            found = []
            for target in targets:
                for inner in self._step(target, part.removeprefix("r#"), start, is_last, following):
                    found.append(inner.via(target.module, *target.route))
            # After the first part, we know that the name is there, even if we do not see it.
            if not found and number > 1:
                found = [replace(target, name=part) for target in targets]
            targets = found
        return list(dict.fromkeys(targets))

    def _step(
        self, target: Target, name: str, asker: Module, is_last: bool, following: frozenset[Link]
    ) -> list[Target]:
        module = target.module
        if target.name or name in ("self", "*"):  # Such as a variant of an enum.
            return [target]
        if name in ("crate", "super"):
            return [Target(module.parent if name == "super" and module.parent else self._root)]
        children = [Target(child) for child in module.children if child.name == name]
        if children and not is_last:
            return children
        return list(self._look_up(module, name, asker, following, visited=set()))

    def _look_up(
        self,
        module: Module,
        name: str,
        asker: Module,
        following: frozenset[Link],
        visited: set[Module],
    ) -> Iterator[Target]:
        """`visited` are the modules that glob imports have led to already."""
        visited.add(module)
        contents = self.contents[module]
        is_inside = module in asker.with_ancestors()
        children = [Target(child) for child in module.children if child.name == name]
        yield from children
        if name in contents.public_names or (is_inside and name in contents.names):
            yield Target(module, name)
        if module is self._root:
            for owner, its_contents in self.contents.items():
                if name in its_contents.exported_macros:
                    yield Target(owner, name)
        for link in contents.links:
            use, imported = link
            # `use a::Trait as _` brings in the trait too, so its first name counts as well.
            if not (imported.is_glob or name in (imported.name, imported.target[-1])):
                continue
            if link in following or not (is_inside or use.is_public):
                continue
            targets = self.targets(module, imported.path, following | {link})
            for target in targets or [Target(module, name)]:  # With none, it comes from std.
                for found in self._through(target, link, name, following, visited):
                    yield found.via(module, link, *target.route)

    def _through(
        self,
        target: Target,
        link: Link,
        name: str,
        following: frozenset[Link],
        visited: set[Module],
    ) -> Iterator[Target]:
        """What an import of `target` offers under `name`."""
        use, imported = link
        is_from_std = target == Target(use.module, name)
        if not imported.is_glob or is_from_std:
            yield target
        elif target.name:  # The variants of an enum.
            if name[0].isupper() and name in WORD.findall(target.module.code):
                yield target
        elif target.module not in visited:
            yield from self._look_up(target.module, name, use.module, following, visited)
