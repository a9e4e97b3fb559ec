"""Puts a program's crates in one file, with each library as a module. It leaves nothing out."""

import functools
import re
from collections.abc import Iterator
from dataclasses import replace

from support.bundle.reading.crates import Binary, Crate
from support.bundle.rust import conditions, extern_crates, macros, mask, paths
from support.bundle.rust.bare_calls import BareCalls, CrateMacros
from support.bundle.rust.conditions import live_source
from support.bundle.rust.file_layout import FileLayout, words_in
from support.bundle.rust.flatten import as_module, flatten
from support.bundle.rust.imports import uses_in
from support.bundle.rust.joined_file import Joined, arranged
from support.bundle.rust.macros import Export, Macro
from support.bundle.rust.mask import WORD, Edit, edited
from support.bundle.rust.names import Kind, Names
from support.bundle.rust.outline import outline
from support.errors import ScriptError

MAIN = "fn main() {\n    judge_main();\n}"
# Without this, no path of the same file may lead to an exported macro that another macro defines.
ALLOW_SUCH_PATHS = "#![allow(macro_expanded_macro_exports_accessed_by_absolute_paths)]\n"


def joined(binary: Binary) -> tuple[Joined, dict[str, Crate]]:
    """The file, and its libraries under the names of their modules.

    It runs `main`, unless main.rs uses the problem's library and that has a `judge_main`.
    """
    root, own_library = binary.main, binary.own_library
    if own_library and "judge_main" in words_in(flatten(own_library)):
        name = own_library.name
        path = rf"(?<![\w.]){name}\s*::|\b(use|crate)\s+{name}\b"
        if re.search(path, mask.code_in(live_source(flatten(root)))):
            root, own_library = own_library, None
    layout = FileLayout(root)
    file = _File(layout)
    problem = file.root_code() + ("\n" if root is binary.main else f"\n\n{MAIN}\n")
    if own_library and own_library in layout.libraries:
        problem = arranged(problem, file.module_of(own_library)).text
    modules = [file.module_of(crate) for crate in layout.libraries if crate is not own_library]
    whole = arranged(problem, "\n".join([*modules, *file.modules_of_ambiguous_names()]))
    return whole, {layout.paths[crate][-1]: crate for crate in layout.libraries}


class _File:
    """Rewrites each crate for its place in the file."""

    def __init__(self, layout: FileLayout) -> None:
        self._layout = layout
        self._macro_calls = {
            crate: macros.called_in(text) for crate, text in layout.sources.items()
        }
        self._words_in_rules = {
            word for source in layout.sources.values() for word in macros.words_in_rules(source)
        }
        self._macro_uses = {
            crate: list(extern_crates.macro_uses(text)) for crate, text in layout.sources.items()
        }
        self._relocated = {crate: self._relocated_crate(crate) for crate in layout.sources}
        self._bare_calls = BareCalls(self._relocated.values())

    def root_code(self) -> str:
        code = self._bare_calls.resolved(self._relocated[self._layout.root], is_a_library=False)
        code = "\n".join([code, *dict.fromkeys(self._moved_macro_uses())])
        libraries = [self._layout.sources[library] for library in self._layout.libraries]
        if any(map(macros.exports_from_a_macro, libraries)):
            return ALLOW_SUCH_PATHS + code
        return code

    def module_of(self, library: Crate) -> str:
        code = self._bare_calls.resolved(self._relocated[library], is_a_library=True)
        return self._as_module(library, code)

    def modules_of_ambiguous_names(self) -> list[str]:
        """For each crate, the module from which it imports its libraries with ambiguous names."""
        modules = []
        for crate, context in self._layout.contexts.items():
            if imports := context.imports_of_ambiguous_names():
                declaration = f"#[allow(unused)]\nmod {self._layout.libraries_of(crate)}"
                modules.append(as_module(declaration, "\n".join(imports.values())) + "\n")
        return modules

    def _relocated_crate(self, crate: Crate) -> CrateMacros:
        has_macro_use = any(line.crate in crate.libraries for line in self._macro_uses[crate])
        find = functools.cache(functools.partial(self._from_macro_use, crate))
        source, others = self._with_new_paths(crate), self._names_from_the_judge(crate)
        return CrateMacros(
            source, self._layout.exports[crate], find if has_macro_use else None, others
        )

    def _names_from_the_judge(self, crate: Crate) -> set[str]:
        """What the crate imports from crates that the file does not hold. `*` may be any name."""
        source, others = self._layout.sources[crate], crate.other_dependencies
        if any(line.crate in others for line in self._macro_uses[crate]):
            return {"*"}
        modules = outline(source).with_descendants() if others else []
        imports = [
            each for one in modules for use in uses_in(one, one.code) for each in use.imports
        ]
        return {each.name for each in imports if each.first_part in others}

    def _with_new_paths(self, crate: Crate) -> str:
        context = self._layout.contexts[crate]
        source = macros.with_inner_paths(self._layout.sources[crate])
        exported = macros.exported(source)
        new_rules = [Edit(*macro.body, self._rules_of(macro, source, crate)) for macro in exported]
        source = edited(source, new_rules)
        source = paths.relocated(source, context, skipped=macros.exported_rules(source))
        source = mask.replace(source, r"\$crate\b", "$" + "::".join(context.root))

        crates = self._layout.extern_crates_of(crate)
        crates = {name: path for name, path in crates.items() if not self._keeps_line(crate, name)}
        source = extern_crates.replaced(source, crates, self._layout.ambiguous)
        return self._with_imports_of_libraries(source, crate)

    def _with_imports_of_libraries(self, source: str, crate: Crate) -> str:
        """Adds a glob import of the libraries to each module that may use an ambiguous name."""
        names = self._layout.contexts[crate].imports_of_ambiguous_names().keys()
        glob = f"#[allow(unused_imports)]\nuse crate::{self._layout.libraries_of(crate)}::*;"
        # The paths in a macro's rules are looked up in the module that calls it.
        is_in_rules = names & self._words_in_rules
        modules = outline(source).with_descendants() if names else []
        naming = [each for each in modules if is_in_rules or names & set(WORD.findall(each.code))]
        return edited(source, [module.addition(glob) for module in naming])

    def _keeps_line(self, crate: Crate, name: str) -> bool:
        """Whether the crate's `extern crate name;` is right in the file as it is."""
        dependency = crate.other_dependencies.get(name)
        return crate is self._layout.root and dependency is not None and dependency.name == name

    def _moved_macro_uses(self) -> Iterator[str]:
        """A `#[macro_use]` for a crate of the judge's is allowed only at the root of the file."""
        for crate, lines in self._macro_uses.items():
            for line in lines:
                dependency = crate.other_dependencies.get(line.crate)
                if dependency and not self._keeps_line(crate, line.crate):
                    yield line.written_for(dependency.name)

    def _as_module(self, library: Crate, code: str) -> str:
        code = macros.renamed(code, self._layout.exports[library], used=self._layout.all_words)
        path = self._layout.paths[library]
        code = paths.with_own_visibility(code, path, skipped=macros.exported_rules(code))
        # It is public so that another library may offer it again, with `pub use`.
        return as_module(f"#[allow(unused)]\npub mod {path[-1]}", code) + "\n"

    def _from_macro_use(self, crate: Crate, name: str) -> Export | None:
        """The macro of that name which the crate's `#[macro_use] extern crate` lines bring in."""
        by_new_name = {
            each.new_name: each for own in self._layout.exports.values() for each in own.values()
        }
        # A later line wins.
        for line in reversed(self._macro_uses[crate]):
            if line.crate in crate.libraries and (line.names is None or name in line.names):
                path = (*self._layout.paths[crate.libraries[line.crate]], name)
                for target in self._names.targets(self._names.root, path):
                    if target.kind is Kind.MACRO and (export := by_new_name.get(target.name)):
                        return Export(export.new_name, line.condition + export.condition)
        return None

    @functools.cached_property
    def _names(self) -> Names:
        """What the libraries offer, also through each other's `pub use`."""
        modules = [
            self._as_module(each, self._relocated[each].source) for each in self._layout.libraries
        ]
        return Names(live_source("\n".join([*modules, *self.modules_of_ambiguous_names()])))

    def _rules_of(self, macro: Macro, source: str, owner: Crate) -> str:
        """In an exported macro, features and paths are the caller's. Only `$crate` is the owner."""
        rules = source[slice(*macro.body)]
        callers = [crate for crate, calls in self._macro_calls.items() if macro.name in calls]
        versions = set()
        for caller in callers or [self._layout.root]:
            context = replace(self._layout.contexts[caller], edition=owner.edition)
            versions.add(paths.relocated(conditions.decided(rules, caller.conditions), context))
        if len(versions) > 1:
            raise ScriptError(
                f"the macro {macro.name} of {owner.name} differs from caller to caller, by a "
                "feature or a path; write its paths with $crate, and test the feature outside it"
            )
        return versions.pop()
