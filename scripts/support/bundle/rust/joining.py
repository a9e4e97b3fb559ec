"""Puts a program's crates in one file, with each library as a module. It leaves nothing out."""

import functools
import re
from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from support.bundle.rust import conditions, extern_crates, macros, mask, paths
from support.bundle.rust.bare_calls import BareCalls, CrateMacros
from support.bundle.rust.conditions import live_source
from support.bundle.rust.crates import Binary, Crate
from support.bundle.rust.flatten import as_module, flatten
from support.bundle.rust.imports import RustPath, uses_in
from support.bundle.rust.macros import Export, Macro
from support.bundle.rust.mask import COMMENT, FILLER, INNER_DOC, WORD, Edit, Span, code_in, edited
from support.bundle.rust.names import Kind, Names
from support.bundle.rust.outline import outline
from support.bundle.rust.paths import ROOT, Context
from support.errors import ScriptError

MAIN = "fn main() {\n    judge_main();\n}"
# A lint changes nothing that a program does, but would apply to all the crates of the file.
LINTS = r"#!\[\s*(warn|deny|forbid)\b[^\]]*\]\n?"
ONLY_FOR_A_ROOT = r"#!\[\s*(no_std|doc|crate_name|crate_type|recursion_limit)\b[^\]]*\]\n?"
# No path of the same file may lead to an exported macro that is under such an attribute, or that
# another macro defines. We delete the attributes, and allow the paths to the other macros.
FOR_A_TOOL = r"#!?\[\s*(rustfmt|clippy|rust_analyzer)::[^\]]*\]\s*"
ALLOW_SUCH_PATHS = "#![allow(macro_expanded_macro_exports_accessed_by_absolute_paths)]\n"
# As far as the last `//!` or `#![…]`, which no item may come before.
FILES_OWN_LINES = re.compile(rf"(?:[\s{COMMENT}{FILLER}]*(?:{INNER_DOC}{FILLER}*|#!\[[^\]]*\]))+")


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
        pieces, offset = [], 0
        for piece in self:
            inside = [span for span in spans if offset <= span[0] < offset + len(piece)]
            edits = [Edit(start - offset, end - offset) for start, end in inside]
            pieces.append(edited(piece, edits))
            offset += len(piece)
        return Joined(*pieces)


def joined(binary: Binary) -> Joined:
    """The file runs the `judge_main` of the problem's library if there is one, and else `main`."""
    root, own_library = binary.main, binary.own_library
    if own_library and "judge_main" in _words_in(flatten(own_library)):
        root, own_library = own_library, None
    file = _File(root)
    problem = file.root_code() + ("\n" if root is binary.main else f"\n\n{MAIN}\n")
    if own_library and own_library in file.libraries:
        problem = _arranged(problem, file.module_of(own_library)).text
    modules = [file.module_of(crate) for crate in file.libraries if crate is not own_library]
    return _arranged(problem, "\n".join([*modules, *file.modules_of_ambiguous_names()]))


def _arranged(source: str, libraries: str) -> Joined:
    """The libraries go below, unless they would then see a macro of `source`."""
    if not libraries:
        return Joined(source, "", "")
    if not macros.may_reach_other_code(source):
        return Joined(source + "\n", libraries, "")
    top = FILES_OWN_LINES.match(mask.mask(source))
    end = top.end() if top else 0
    return Joined(source[:end] + "\n" if end else "", libraries, "\n" + source[end:])


def _words_in(source: str) -> set[str]:
    """The words of the code that is not switched off. A macro's definition does not count."""
    return set(WORD.findall(macros.DEFINITION.sub(" ", code_in(live_source(source)))))


class _File:
    """The crates of one file. The problem's crate is the root, and the others are its modules."""

    def __init__(self, root: Crate) -> None:
        self._root = root
        self._sources: dict[Crate, str] = {}
        self._words: dict[Crate, set[str]] = {}
        self._add(root)
        self.libraries = list(self._sources)[1:]
        self._all_words = {word for words in self._words.values() for word in words}
        self._ambiguous = {
            word
            for source in self._sources.values()
            for word in paths.words_with_other_meanings(source)
        }
        self._paths = self._choose_paths()
        self._exports = {
            crate: {} if crate is root else macros.exports(source, self._paths[crate][-1])
            for crate, source in self._sources.items()
        }
        self._contexts = {crate: self._context(crate) for crate in self._sources}
        self._macro_calls = {crate: macros.called_in(text) for crate, text in self._sources.items()}
        self._words_in_rules = {
            word for source in self._sources.values() for word in macros.words_in_rules(source)
        }
        self._relocated = {crate: self._with_macros(crate) for crate in self._sources}
        self._bare_calls = BareCalls(self._relocated.values())

    def root_code(self) -> str:
        code = self._bare_calls.resolved(self._relocated[self._root], is_a_library=False)
        code = "\n".join([code, *dict.fromkeys(self._moved_macro_uses())])
        if any(macros.exports_from_a_macro(self._sources[crate]) for crate in self.libraries):
            return ALLOW_SUCH_PATHS + code
        return code

    def module_of(self, library: Crate) -> str:
        code = self._bare_calls.resolved(self._relocated[library], is_a_library=True)
        return self._as_module(library, code)

    def modules_of_ambiguous_names(self) -> list[str]:
        """For each crate, the module from which it imports its libraries with ambiguous names."""
        modules = []
        for crate, context in self._contexts.items():
            if imports := context.imports_of_ambiguous_names():
                declaration = f"#[allow(unused)]\nmod {self._libraries_of(crate)}"
                modules.append(as_module(declaration, "\n".join(imports.values())) + "\n")
        return modules

    def _add(self, crate: Crate) -> None:
        """Adds the crate, and each library that its code names. Cargo links no other."""
        source = mask.replace(flatten(crate), LINTS, "")
        if crate is not self._root:
            source = mask.replace(source, f"{ONLY_FOR_A_ROOT}|{FOR_A_TOOL}", "")
        self._sources[crate], self._words[crate] = source, _words_in(source)
        # An exported macro may name a library that only its caller depends on.
        callers_libraries = self._root.libraries if macros.exported(source) else {}
        for name, library in {**callers_libraries, **crate.libraries}.items():
            if name in self._words[crate] and library not in self._sources:
                self._add(library)

    def _choose_paths(self) -> dict[Crate, RustPath]:
        """A library's module has the problem's name for it, unless that name means more."""
        direct = {library: name for name, library in self._root.libraries.items()}
        taken = self._words[self._root] | self._root.libraries.keys()
        chosen: dict[Crate, RustPath] = {self._root: ROOT}
        for crate in self.libraries:
            name = direct.get(crate, crate.name)
            if crate not in direct or name in self._ambiguous:
                while name in taken:
                    name += "_"
            taken.add(name)
            chosen[crate] = (*ROOT, name)
        return chosen

    def _libraries_of(self, crate: Crate) -> str:
        """The name of the crate's module in `modules_of_ambiguous_names`."""
        return f"libraries_of_{self._paths[crate][-1]}"

    def _context(self, crate: Crate) -> Context:
        source = self._sources[crate]
        crates = self._dependencies_of(crate)
        # An `extern crate` at the root gives its name to the whole crate.
        root = outline(source)
        known = {**crates, "alloc": ("std",), "self": self._paths[crate]}
        for line in extern_crates.lines_in(source):
            if line["crate"] in known and not root.is_in_brackets(line.start("crate")):
                crates[line["alias"] or line["crate"]] = known[line["crate"]]
        macro_paths: dict[str, RustPath] = {
            macro.name: (macro.name,) for macro in macros.defined_in(source)
        }
        for name, export in self._exports[crate].items():
            macro_paths[name] = (*ROOT, export.new_name)
        return Context(self._paths[crate], crate.edition, crates, self._ambiguous, macro_paths)

    def _dependencies_of(self, crate: Crate) -> dict[str, RustPath]:
        """The path in the file of each crate that this one may use."""
        # std has all that core has, and edition 2015 imports only from std.
        crates: dict[str, RustPath] = {"std": ("std",), "core": ("std",)}
        for name, dependency in crate.other_dependencies.items():
            # A judge has the crate under its own name, whatever our manifest calls it.
            crates[name] = (name,) if name == dependency.name else ("", dependency.name)
        for name, library in crate.libraries.items():
            if library in self._paths:
                crates[name] = self._paths[library]
        return crates

    def _with_macros(self, crate: Crate) -> CrateMacros:
        lines = extern_crates.macro_uses(self._sources[crate])
        has_macro_use = any(line.crate in crate.libraries for line in lines)
        find = functools.cache(functools.partial(self._from_macro_use, crate))
        source, others = self._with_new_paths(crate), self._names_from_the_judge(crate)
        return CrateMacros(source, self._exports[crate], find if has_macro_use else None, others)

    def _names_from_the_judge(self, crate: Crate) -> set[str]:
        """What the crate imports from crates that the file does not hold. `*` may be any name."""
        source, others = self._sources[crate], crate.other_dependencies
        if any(line.crate in others for line in extern_crates.macro_uses(source)):
            return {"*"}
        modules = outline(source).with_descendants() if others else []
        imports = [
            each for one in modules for use in uses_in(one, one.code) for each in use.imports
        ]
        return {each.name for each in imports if each.first_part in others}

    def _with_new_paths(self, crate: Crate) -> str:
        source, context = macros.with_inner_paths(self._sources[crate]), self._contexts[crate]
        exported = macros.exported(source)
        source = edited(
            source, [Edit(*each.body, self._rules_of(each, source, crate)) for each in exported]
        )
        source = paths.relocated(source, context, skipped=macros.exported_rules(source))
        source = mask.replace(source, r"\$crate\b", "$" + "::".join(context.root))
        crates = {**self._dependencies_of(crate), "alloc": ("std",), "self": context.root}
        crates = {name: path for name, path in crates.items() if not self._keeps_line(crate, name)}
        source = extern_crates.replaced(source, crates, self._ambiguous)

        names = context.imports_of_ambiguous_names().keys()
        glob = f"#[allow(unused_imports)]\nuse crate::{self._libraries_of(crate)}::*;"
        # The paths in a macro's rules are looked up in the module that calls it.
        is_in_rules = names & self._words_in_rules
        modules = outline(source).with_descendants() if names else []
        naming = [each for each in modules if is_in_rules or names & set(WORD.findall(each.code))]
        return edited(source, [module.addition(glob) for module in naming])

    def _keeps_line(self, crate: Crate, name: str) -> bool:
        """Whether the crate's `extern crate name;` is right in the file as it is."""
        dependency = crate.other_dependencies.get(name)
        return crate is self._root and dependency is not None and dependency.name == name

    def _moved_macro_uses(self) -> Iterator[str]:
        """A `#[macro_use]` for a crate of the judge's is allowed only at the root of the file."""
        for crate, source in self._sources.items():
            for line in extern_crates.macro_uses(source):
                dependency = crate.other_dependencies.get(line.crate)
                if dependency and not self._keeps_line(crate, line.crate):
                    yield line.written_for(dependency.name)

    def _as_module(self, library: Crate, code: str) -> str:
        code = macros.renamed(code, self._exports[library], used=self._all_words)
        code = paths.with_own_visibility(code, self._paths[library], macros.exported_rules(code))
        # It is public so that another library may offer it again, with `pub use`.
        return as_module(f"#[allow(unused)]\npub mod {self._paths[library][-1]}", code) + "\n"

    def _from_macro_use(self, crate: Crate, name: str) -> Export | None:
        """The macro of that name which the crate's `#[macro_use] extern crate` lines bring in."""
        by_new_name = {
            each.new_name: each for own in self._exports.values() for each in own.values()
        }
        # A later line wins.
        for line in reversed(list(extern_crates.macro_uses(self._sources[crate]))):
            if line.crate in crate.libraries and (line.names is None or name in line.names):
                path = (*self._paths[crate.libraries[line.crate]], name)
                for target in self._names.targets(self._names.root, path):
                    if target.kind is Kind.MACRO and (export := by_new_name.get(target.name)):
                        return Export(export.new_name, line.condition + export.condition)
        return None

    @functools.cached_property
    def _names(self) -> Names:
        """What the libraries offer, also through each other's `pub use`."""
        modules = [self._as_module(each, self._relocated[each].source) for each in self.libraries]
        return Names(live_source("\n".join([*modules, *self.modules_of_ambiguous_names()])))

    def _rules_of(self, macro: Macro, source: str, owner: Crate) -> str:
        """In an exported macro, features and paths are the caller's. Only `$crate` is the owner."""
        rules = source[slice(*macro.body)]
        callers = [crate for crate, calls in self._macro_calls.items() if macro.name in calls]
        versions = set()
        for caller in callers or [self._root]:
            context = replace(self._contexts[caller], edition=owner.edition)
            versions.add(paths.relocated(conditions.decided(rules, caller.conditions), context))
        if len(versions) > 1:
            raise ScriptError(
                f"the macro {macro.name} of {owner.name} differs from caller to caller, by a "
                "feature or a path; write its paths with $crate, and test the feature outside it"
            )
        return versions.pop()
