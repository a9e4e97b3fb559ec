"""Leaves out the libraries' modules that a program does not need.

That the rest compiles would not be enough: without an `impl Drop`, or without a method that hides
a trait's method, it compiles and does something else. So a module stays if

- the code that stays names it, or anything in it, or
- it has an `impl` that could apply to that code, or an item for the linker.
"""

import functools
import re
from collections.abc import Iterator

from support.bundle.rust import impls
from support.bundle.rust.imports import RustPath, uses_in
from support.bundle.rust.mask import Edit, edited, removal, replace
from support.bundle.rust.names import Link, Names, Target
from support.bundle.rust.outline import Module, outline

FOR_THE_LINKER = re.compile(
    r"\b(global_allocator|no_mangle|export_name|link_section|global_asm)\b|#\[\s*(used|link)\b"
)


def pruned(problem: str, libraries: str) -> str:
    """`libraries`, with only what the `problem`'s code needs. Each library is one module."""
    # The empty line keeps a last comment of the problem apart from the first library.
    problem += "\n\n"
    source = problem + libraries
    root = outline(source)
    tops = [module for module in root.children if module.span[1] > len(problem)]
    result = edited(source, _Needs(root, tops).removals(source))[len(problem) :]
    # The empty lines around a module that is gone would pile up.
    return replace(replace(result, r"\n\s*\n", "\n\n"), r"\n(\n *\})", r"\1")


class _Needs:
    """Finds all the modules and the imports that the problem's own code needs."""

    def __init__(self, root: Module, libraries: list[Module]) -> None:
        self._names = Names(root)
        self._optional = [module for top in libraries for module in top.with_descendants()]
        self._kept: set[Module | Link] = set()
        # The methods and the associated items that the code which stays may use.
        self._members: set[str] = set()
        self._traits = [trait for each in self._names.contents for trait in impls.traits(each.code)]
        self._unread: list[Module] = []
        self._macros_of = functools.cache(self._find_macros)
        for module in root.with_descendants():
            if module not in self._optional:
                self._keep(module)
        while self._unread:
            while self._unread:
                self._read(self._unread.pop())
            for module in self._optional:
                if module not in self._kept and self._has_an_effect(module):
                    self._keep(module)

    def removals(self, source: str) -> Iterator[Edit]:
        for module in self._optional:
            if module not in self._kept:
                yield removal(source, *module.span)
                continue
            links = self._names.contents[module].links
            for use in dict.fromkeys(use for use, _ in links):
                imports = [each for each in use.imports if self._still_works((use, each))]
                if imports != use.imports:
                    yield use.rewritten(source, imports)

    def _still_works(self, link: Link) -> bool:
        use, imported = link
        targets = self._names.targets(use.module, imported.path)
        steps = [step for target in targets for step in [target.module, *target.route]]
        return all(step in self._kept for step in steps if isinstance(step, Module))

    def _keep(self, step: Module | Link) -> None:
        if step in self._kept:
            return
        self._kept.add(step)
        if isinstance(step, Module):
            self._unread.append(step)
            if step.parent:
                self._keep(step.parent)
        else:
            use, imported = step
            self._keep_targets(self._names.targets(use.module, imported.path))

    def _keep_targets(self, targets: list[Target]) -> None:
        for target in targets:
            for step in [target.module, *target.route]:
                self._keep(step)

    def _read(self, module: Module) -> None:
        """Keeps all that the module's code names."""
        for link in self._names.contents[module].links:
            # A library's `pub use` only offers a name, so it is kept once a path goes through it.
            if module not in self._optional or link[0].is_in_a_block or not link[0].is_public:
                self._keep(link)
        code = self._with_its_macros(module)
        members = impls.members_used(code)
        self._members |= members
        # To call a method of a trait, code need not name the trait.
        traits = [(name,) for name, its_members in self._traits if its_members & members]
        for path in [*self._paths_in(module, code), *traits]:
            self._keep_targets(self._targets(module, path))
        for owner, _ in self._macros_of(module):
            self._keep(owner)

    def _paths_in(self, module: Module, code: str) -> list[RustPath]:
        """`code` is the module's own, followed by the rules of the macros that it calls."""
        paths = impls.paths_in(code)
        in_macros = [use for use in uses_in(module, code) if use.span[0] >= len(module.code)]
        imports = [each for use in in_macros for each in use.imports]
        # A macro's own import may be what another of its paths starts with.
        longer = [
            (*each.target, *(path if each.is_glob else path[1:]))
            for each in imports
            for path in paths
            if each.is_glob or each.name == path[0]
        ]
        return [*paths, *longer, *((*each.target, "self") for each in imports)]

    def _targets(self, module: Module, path: RustPath) -> list[Target]:
        """Outside an import, a path never ends in a module. Such a word is a variable."""
        targets = self._names.targets(module, path)
        return [target for target in targets if target.name or path[-1] == "self"]

    def _with_its_macros(self, module: Module) -> str:
        rules = [
            self._names.contents[owner].macros[name] for owner, name in self._macros_of(module)
        ]
        return " ".join([self._names.contents[module].code, *rules])

    def _find_macros(self, module: Module) -> list[tuple[Module, str]]:
        """The macros that the module may call, directly or through another macro."""
        contents = self._names.contents
        crate = module.with_ancestors()[-2:][0]
        sharing = [each for each in crate.with_descendants() if each.has_macro_use]
        found: list[tuple[Module, str]] = []
        unread = [contents[module].code]
        while unread:
            for path in impls.paths_in(unread.pop()):
                by_path = [(each.module, each.name) for each in self._targets(module, path)]
                by_name = [(owner, path[0]) for owner in [*module.with_ancestors(), *sharing]]
                for owner, name in by_path + by_name:
                    if name in contents[owner].macros and (owner, name) not in found:
                        found.append((owner, name))
                        unread.append(contents[owner].macros[name])
        return found

    def _has_an_effect(self, module: Module) -> bool:
        """Whether it may change what the program does, although nothing names it."""
        if module.with_ancestors()[-2] not in self._kept:  # Nothing of its library is used.
            return False
        code = self._with_its_macros(module)
        if FOR_THE_LINKER.search(code):
            return True
        return any(self._may_apply(impl, module, code) for impl in impls.impls(code))

    def _may_apply(self, impl: impls.Impl, module: Module, code: str) -> bool:
        if impl.members is not None and not impl.members & self._members:
            return False
        # An `impl` of a type or a trait that is left out applies to nothing.
        if any(self._is_left_out(module, path) for path in impl.paths):
            return False
        if not impl.is_a_template:
            return True
        # Rust wants a type or a trait of the library in it, and a macro's argument may be that.
        paths = [*impl.paths, *impls.macro_arguments(code)]
        targets = [target for path in paths for target in self._targets(module, path)]
        return any(
            target.module in self._kept
            or target.name in self._names.contents[target.module].aliases
            for target in targets
        )

    def _is_left_out(self, module: Module, path: RustPath) -> bool:
        """Whether the path surely means a type or a trait of a module that is not kept."""
        targets = self._targets(module, path)
        return bool(targets) and all(
            target.module not in self._kept
            and target.name in self._names.contents[target.module].types_and_traits
            for target in targets
        )
