"""Decides which crates a joined file holds, and what each library and macro is called in it."""

from collections.abc import Callable, Iterator

from support.bundle.edits import Edit, replacing
from support.bundle.joining.refusals import refusing
from support.bundle.names.meanings import STANDARD_MACROS, Meaning, Space
from support.bundle.names.names import Names
from support.bundle.reading.reader import read_crate
from support.bundle.reading.syntax import Code, Place
from support.bundle.reading.tokens import Tokens

# We add or remove these tokens, so a macro that looks for one of them may then choose another rule.
REWRITTEN_TOKENS = ("::", "crate", "feature")
# Gives the text that some code needs in a crate, or None if it may stay as it is written.
NewText = Callable[[Code], str | None]


class Layout:
    """The problem's crate is the root of the file, and each library that it uses is a module."""

    def __init__(self, root: Code) -> None:
        self.root = root
        self.codes: list[Code] = []
        self._add(root)
        self.names = Names(self.codes)
        self.paths = [path for code in self.codes for path in code.paths]
        self.words = {part for path in self.paths for part in path.parts}
        self._taken = self.words | {item.name for code in self.codes for item in code.items}
        self.module_names: dict[Code, str] = {}
        for library in self.codes[1:]:
            self.module_names[library] = self._module_name(library)
        # An exported macro lands at the root of the file, where it would clash with its own import
        # and with another library's macro. So `input` of `mylib` becomes `mylib_input`.
        self.new_names = {
            macro: self.unused_name(f"{name}_{macro.name}")
            for library, name in self.module_names.items()
            for macro in library.items
            if macro.is_exported and not macro.place.macro
        }

    def _add(self, code: Code) -> None:
        """Adds the crate, and each library that its code names. Cargo links no other."""
        self.codes.append(code)
        # An exported macro may name a library that only its caller depends on.
        has_exports = any(item.is_exported for item in code.items)
        libraries = {**(self.root.crate.libraries if has_exports else {}), **code.crate.libraries}
        named = possible_crates_in(code)
        for name, library in libraries.items():
            if name in named and all(each.crate is not library for each in self.codes):
                self._add(read_crate(library))

    def _module_name(self, library: Code) -> str:
        """It is the problem's name for the library, unless that could hide something."""
        direct = {crate: name for name, crate in self.root.crate.libraries.items()}
        name = direct.get(library.crate, library.crate.name)
        if library.crate in direct:  # As in `use mylib;`, or as a variable.
            is_taken = any(path.parts == (name,) for path in self.root.paths)
        else:
            is_taken = name in direct.values() or name in self.module_names.values()
            is_taken |= any(path.parts[0] == name for path in self.root.paths)
        if is_taken or self.names.in_scope(self.root.top, name, Space.TYPE):
            name = self.unused_name(name + "_")
        self._taken.add(name)
        return name

    def unused_name(self, name: str) -> str:
        return self.unused_name(name + "_") if name in self._taken else name

    def path_of(self, code: Code) -> str:
        """The path of a crate's root in the file."""
        return "crate" if code is self.root else f"crate::{self.module_names[code]}"

    def import_of(self, crate: Meaning, name: str) -> str:
        """An item that gives that name to the crate."""
        if crate.module:
            return f"use {self.path_of(crate.module.code)} as {name};"
        return f"extern crate {crate.other_crate} as {name};"

    def callers_of(self, place: Place) -> set[Code]:
        """The crates in which the code may end up. A macro has its caller's features and paths."""
        sites = self.names.sites_of(place)
        return {(call.place if call else place).code for _, call in sites} or {place.code}

    def rewritten(self, tokens: Tokens, place: Place, text_for: NewText) -> Iterator[Edit]:
        """Gives the tokens the text that every caller needs."""
        text, *others = set(map(text_for, self.callers_of(place)))
        if others and place.macro and place.macro.item:
            macro = f"the macro {place.macro.item.name} of {place.code.crate.name}"
            advice = "write its paths with $crate, and put its cfg and its pub(crate) outside it"
            yield refusing(place, tokens, f"{macro} differs from caller to caller; {advice}")
        elif text is not None and self.names.looks_for(place, *REWRITTEN_TOKENS):
            advice = "have it match such code whole, as by `$a:path`, `$a:vis` or `$a:meta`"
            yield refusing(place, tokens, f"a macro takes apart what we must rewrite; {advice}")
        elif text is not None:
            yield replacing(tokens, text)


def possible_crates_in(code: Code) -> set[str]:
    """The words that the code may use as the name of a crate."""
    calls = [path for path in code.paths if path.parts[-1] not in STANDARD_MACROS]
    passed = {word.parts[0] for call in calls for word in call.passed}
    return passed | {path.parts[0] for path in code.paths if not path.is_one_word}
