"""Rewrites a program's crates so that they can stand in one file, with each library as a module."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from support.bundle.rust import conditions, macros, mask
from support.bundle.rust.crates import Binary, Crate
from support.bundle.rust.flatten import as_module, flatten
from support.bundle.rust.imports import RustPath, uses_in
from support.bundle.rust.macros import Macro
from support.bundle.rust.mask import ATTRIBUTE, Edit, code_in, edited
from support.bundle.rust.outline import DECLARATION, TYPE_KEYWORDS, Module, outline
from support.bundle.rust.paths import ROOT, Context, relocated, with_own_visibility
from support.errors import ScriptError

MAIN = "fn main() {\n    judge_main();\n}"
STANDARD_CRATES = ("std", "core", "alloc")
# A lint changes nothing that a program does, but would apply to all the crates of the file.
LINTS = r"#!\[\s*(warn|deny|forbid)\b[^\]]*\]\n?"
ONLY_FOR_A_ROOT = r"#!\[\s*(no_std|doc|crate_name|crate_type|recursion_limit)\b[^\]]*\]\n?"
EXTERN_CRATE = re.compile(
    rf"""
    (?P<attributes>(?:{ATTRIBUTE}\s*)*) (?P<public>\bpub\s+)?
    \bextern\s+crate\s+ (?P<crate>\w+) (?:\s+as\s+(?P<alias>\w+))? \s*;
    """,
    re.VERBOSE,
)
MACRO_USE = r"#\[macro_use[^\]]*\]\s*"


class Parts(NamedTuple):
    # The problem's code, and the module of its own library if it has one.
    main: str
    own_library: str
    # A module for each other library that the code names.
    libraries: str


def joined(binary: Binary) -> Parts:
    """It runs `judge_main` if the problem's library has one, and else the problem's `main`."""
    root, own_library = binary.main, binary.own_library
    if own_library and re.search(r"\bjudge_main\b", code_in(flatten(own_library))):
        root, own_library = own_library, None
    file = _File(root)
    main = file.code_of(root) + ("\n" if root is binary.main else f"\n\n{MAIN}\n")
    modules = {crate: file.module_of(crate) for crate in file.crates if crate is not root}
    own_module = modules.pop(own_library, "") if own_library else ""
    return Parts(main, own_module, "\n".join(modules.values()))


def _names_in_use(root: Module) -> set[str]:
    """The names that would clash with a new module. A function's or a crate's would not."""
    declarations = DECLARATION.finditer(root.outer_code)
    names = {found["name"] for found in declarations if found["keyword"] in TYPE_KEYWORDS}
    imports = [each for use in uses_in(root, root.code) for each in use.imports]
    return names | {each.name for each in imports if not each.is_of_a_crate}


class _File:
    """The crates of one file. The problem's crate is the root, and the others are its modules."""

    def __init__(self, root: Crate) -> None:
        self._root = root
        self._sources: dict[Crate, str] = {}
        self._add(root)
        self.crates = list(self._sources)
        self._paths = self._choose_paths()
        self._macros = {
            crate: {} if crate is root else macros.new_names(source, self._paths[crate][-1])
            for crate, source in self._sources.items()
        }
        self._contexts = {crate: self._context(crate) for crate in self.crates}
        self._calls = {crate: macros.called_in(source) for crate, source in self._sources.items()}

    def _add(self, crate: Crate) -> None:
        """Adds the crate, and each library that its code names. Cargo links no other."""
        source = self._sources[crate] = mask.replace(flatten(crate), LINTS, "")
        words = set(re.findall(r"\w+", code_in(source)))
        # An exported macro may name a library that only its caller depends on.
        callers_libraries = self._root.libraries if macros.exported(source) else {}
        for name, library in {**callers_libraries, **crate.libraries}.items():
            if name in words and library not in self._sources:
                self._add(library)

    def _choose_paths(self) -> dict[Crate, RustPath]:
        """A library's module has the problem's name for it, unless something else has that."""
        source = self._sources[self._root]
        taken = _names_in_use(outline(source))
        words = set(re.findall(r"\w+", code_in(source)))
        direct = {library: name for name, library in self._root.libraries.items()}
        paths: dict[Crate, RustPath] = {self._root: ROOT}
        for crate in self.crates[1:]:
            name = direct.get(crate, crate.name)
            # Any word of the problem may come from a glob import, which the module would hide.
            while name in taken or (name in words and name != direct.get(crate)):
                name += "_"
            taken.add(name)
            paths[crate] = (*ROOT, name)
        return paths

    def module_of(self, library: Crate) -> str:
        source = macros.renamed(self.code_of(library), self._macros[library])
        source = mask.replace(source, ONLY_FOR_A_ROOT, "")
        source = with_own_visibility(source, self._paths[library], macros.exported_rules(source))
        # It is public so that another library may offer it again, with `pub use`.
        return as_module(f"#[allow(unused)]\npub mod {self._paths[library][-1]}", source) + "\n"

    def code_of(self, crate: Crate) -> str:
        source = self._without_extern_crates(crate)
        edits = [
            Edit(*macro.body, self._rules_of(macro, source, crate))
            for macro in macros.exported(source)
        ]
        source = edited(source, edits)
        source = relocated(source, self._contexts[crate], skipped=macros.exported_rules(source))
        source = mask.replace(source, r"\$crate\b", "$" + "::".join(self._paths[crate]))
        return macros.with_macro_use(source, self._macros_used_by(crate))

    def _context(self, crate: Crate) -> Context:
        code = code_in(self._sources[crate])
        crates: dict[str, RustPath] = {name: (name,) for name in ["std", *crate.other_dependencies]}
        # std has all that these two have, and edition 2015 knows only std.
        if not re.search(r"\bmod\s+core\b", code):
            crates["core"] = ("std",)
        if re.search(r"\bextern\s+crate\s+alloc\b", code):
            crates["alloc"] = ("std",)
        for name, library in crate.libraries.items():
            if library in self._paths:
                crates[name] = self._paths[library]
        for line in EXTERN_CRATE.finditer(code):
            path = self._paths[crate] if line["crate"] == "self" else crates.get(line["crate"])
            if path and line["alias"]:
                crates[line["alias"]] = path
        return Context(self._paths[crate], crate.edition, crates, self._macros[crate])

    def _without_extern_crates(self, crate: Crate) -> str:
        """`extern crate a;` becomes `use a;`. One of a crate that the file lacks stays."""
        source = self._sources[crate]
        edits = []
        for line in EXTERN_CRATE.finditer(code_in(source)):
            name, alias = line["crate"], line["alias"] or line["crate"]
            if name in STANDARD_CRATES and alias in STANDARD_CRATES:
                edits.append(mask.removal(source, *line.span()))
            elif name in (*crate.libraries, *STANDARD_CRATES, "self"):
                attributes = mask.replace(source[slice(*line.span("attributes"))], MACRO_USE, "")
                path = "crate" if name == "self" else f"::{name}"
                ending = f" as {alias}" if line["alias"] else ""
                text = f"{attributes}{line['public'] or ''}use {path}{ending};"
                edits.append(Edit(*line.span(), text))
        return edited(source, edits)

    def _macros_used_by(self, crate: Crate) -> Mapping[str, str]:
        """The new names of the macros that `#[macro_use] extern crate` brings in."""
        names = {}
        for line in EXTERN_CRATE.finditer(code_in(self._sources[crate])):
            if "macro_use" in line["attributes"] and line["crate"] in crate.libraries:
                offered = self._macros[crate.libraries[line["crate"]]]
                listed = re.search(r"macro_use\s*\(([^)]*)", line["attributes"])
                chosen = re.findall(r"\w+", listed[1]) if listed else offered
                names.update({name: offered[name] for name in chosen if name in offered})
        return names

    def _rules_of(self, macro: Macro, source: str, owner: Crate) -> str:
        """In an exported macro, features and paths are the caller's. Only `$crate` is the owner."""
        rules = source[slice(*macro.body)]
        callers = [crate for crate in self.crates if macro.name in self._calls[crate]]
        versions = set()
        for caller in callers or [self._root]:
            context = replace(self._contexts[caller], edition=owner.edition)
            versions.add(relocated(conditions.decided(rules, caller.conditions), context))
        if len(versions) > 1:
            raise ScriptError(
                f"the macro {macro.name} of {owner.name} differs from caller to caller, by a "
                "feature or a path; write its paths with $crate, and test the feature outside it"
            )
        return versions.pop()
