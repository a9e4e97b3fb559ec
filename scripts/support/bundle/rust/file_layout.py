"""Decides which crates a joined file holds, and what each is called in it."""

from support.bundle.reading.crates import Crate
from support.bundle.rust import extern_crates, macros, mask, paths
from support.bundle.rust.conditions import live_source
from support.bundle.rust.flatten import flatten
from support.bundle.rust.imports import RustPath
from support.bundle.rust.mask import WORD, code_in
from support.bundle.rust.outline import outline
from support.bundle.rust.paths import ROOT, Context

# A lint changes nothing that a program does, but would apply to all the crates of the file.
LINTS = r"#!\[\s*(warn|deny|forbid)\b[^\]]*\]\n?"
ONLY_FOR_A_ROOT = r"#!\[\s*(no_std|doc|crate_name|crate_type|recursion_limit)\b[^\]]*\]\n?"
# No path of the same file may lead to an exported macro that is under such an attribute.
FOR_A_TOOL = r"#!?\[\s*(rustfmt|clippy|rust_analyzer)::[^\]]*\]\s*"


def words_in(source: str) -> set[str]:
    """The words of the code that is not switched off. A macro's definition does not count."""
    return set(WORD.findall(macros.DEFINITION.sub(" ", code_in(live_source(source)))))


class FileLayout:
    """The problem's crate is the root of the file, and each library that it uses is a module."""

    def __init__(self, root: Crate) -> None:
        self.root = root
        self.sources: dict[Crate, str] = {}
        self._words: dict[Crate, set[str]] = {}
        self._add(root)
        self.libraries = list(self.sources)[1:]
        self.all_words = {word for words in self._words.values() for word in words}
        self.ambiguous = {
            word
            for source in self.sources.values()
            for word in paths.words_with_other_meanings(source)
        }
        self.paths = self._choose_paths()
        self.exports = {
            crate: {} if crate is root else macros.exports(source, self.paths[crate][-1])
            for crate, source in self.sources.items()
        }
        self.contexts = {crate: self._context(crate) for crate in self.sources}

    def _add(self, crate: Crate) -> None:
        """Adds the crate, and each library that its code names. Cargo links no other."""
        source = mask.replace(flatten(crate), LINTS, "")
        if crate is not self.root:
            source = mask.replace(source, f"{ONLY_FOR_A_ROOT}|{FOR_A_TOOL}", "")
        self.sources[crate], self._words[crate] = source, words_in(source)
        # An exported macro may name a library that only its caller depends on.
        callers_libraries = self.root.libraries if macros.exported(source) else {}
        for name, library in {**callers_libraries, **crate.libraries}.items():
            if name in self._words[crate] and library not in self.sources:
                self._add(library)

    def _choose_paths(self) -> dict[Crate, RustPath]:
        """A library's module has the problem's name for it, unless that name is ambiguous."""
        direct = {library: name for name, library in self.root.libraries.items()}
        taken = self._words[self.root] | self.root.libraries.keys()
        chosen: dict[Crate, RustPath] = {self.root: ROOT}
        for crate in self.libraries:
            name = direct.get(crate, crate.name)
            if crate not in direct or name in self.ambiguous:
                while name in taken:
                    name += "_"
            taken.add(name)
            chosen[crate] = (*ROOT, name)
        return chosen

    def libraries_of(self, crate: Crate) -> str:
        """The name of the module that offers the crate its libraries with ambiguous names."""
        return f"libraries_of_{self.paths[crate][-1]}"

    def _context(self, crate: Crate) -> Context:
        source = self.sources[crate]
        crates = self._dependencies_of(crate)
        # An `extern crate` at the root gives its name to the whole crate.
        root = outline(source)
        known = self.extern_crates_of(crate)
        for line in extern_crates.lines_in(source):
            if line["crate"] in known and not root.is_in_brackets(line.start("crate")):
                crates[line["alias"] or line["crate"]] = known[line["crate"]]
        macro_paths: dict[str, RustPath] = {
            macro.name: (macro.name,) for macro in macros.defined_in(source)
        }
        for name, export in self.exports[crate].items():
            macro_paths[name] = (*ROOT, export.new_name)
        return Context(self.paths[crate], crate.edition, crates, self.ambiguous, macro_paths)

    def extern_crates_of(self, crate: Crate) -> dict[str, RustPath]:
        """The path in the file of each crate that an `extern crate` of this one may name."""
        return {**self._dependencies_of(crate), "alloc": ("std",), "self": self.paths[crate]}

    def _dependencies_of(self, crate: Crate) -> dict[str, RustPath]:
        """The path in the file of each crate that this one may use."""
        # std has all that core has, and edition 2015 imports only from std.
        crates: dict[str, RustPath] = {"std": ("std",), "core": ("std",)}
        for name, dependency in crate.other_dependencies.items():
            # A judge has the crate under its own name, whatever our manifest calls it.
            crates[name] = (name,) if name == dependency.name else ("", dependency.name)
        for name, library in crate.libraries.items():
            if library in self.paths:
                crates[name] = self.paths[library]
        return crates
