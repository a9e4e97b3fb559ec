"""Reads the code that rustc makes of a file, in a form in which two programs can be compared.

The code is LLVM's intermediate form. It refers to many things by a serial number, such as
`@vtable.3`, and that number changes when anything before it is left out. So we replace each such
name by a hash of the thing's definition.
"""

import hashlib
import re
from collections.abc import Mapping
from functools import cached_property

# The code is not optimised, which would take far longer, but `globaldce` drops the functions and
# statics that the program cannot reach. Debug assertions are off, as with a judge's `-O`.
FLAGS = ["--emit=llvm-ir=-", "-Ccodegen-units=1", "-Cpasses=globaldce", "-Cdebug-assertions=off"]
# A name has quotes if it has other characters.
NAME = rb'(?:"[^"]*"|[\w.$-]+)'
# A constant, a type, or a group of attributes. A type gets a number if its name is taken.
NUMBERED = rb"@\d+|@(?:vtable|anon|str|const)\.[\w.]+|%[A-Z][\w.]*|%\"[^\"]*\"|#\d+"
NUMBERED_DEFINITION = re.compile(rb"^(?:attributes )?(" + NUMBERED + rb") = (.*)", re.MULTILINE)
# Other strings are matched too, so that nothing inside them is taken for a name.
REFERENCE = re.compile(NUMBERED + rb'|!\d+|"[^"\n]*"')
# A function, with its name in Rust in a comment above it; or any other definition.
DEFINITION = re.compile(
    rb"^(?:; (?P<in_rust>(?!Function Attrs).*)\n)?(?:; Function Attrs.*\n)?"
    rb"(?P<code>(?:define [^@]*|declare [^@]*|module asm |(?=[@%]))(?P<name>[@%]?" + NAME + rb")"
    rb"(?:.*\{\n(?:(?!\}).*\n)*|.*))",
    re.MULTILINE,
)


class CompiledCode:
    def __init__(self, printed: bytes) -> None:
        self._printed = printed
        self._hashes: dict[bytes, bytes] = {}

    def is_same_as(self, other: "CompiledCode") -> bool:
        # The first test only saves time. Often no number has changed.
        return self._printed == other._printed or self._definitions == other._definitions

    def changed_in(self, other: "CompiledCode") -> list[str]:
        """The Rust names of the functions that both programs have, but with different code."""
        return [
            in_rust.decode(errors="replace")
            for (name, in_rust), code in self._definitions.items()
            if other._definitions.get((name, in_rust), code) != code
        ]

    @cached_property
    def _numbered(self) -> Mapping[bytes, bytes]:
        return dict(NUMBERED_DEFINITION.findall(self._printed))

    @cached_property
    def _definitions(self) -> dict[tuple[bytes, bytes], bytes]:
        """The code of each, under its symbol and its name in Rust."""
        return {
            (found["name"], found["in_rust"] or b""): self._with_hashes(found["code"])
            for found in DEFINITION.finditer(self._printed)
            if found["name"] not in self._numbered
        }

    def _with_hashes(self, code: bytes) -> bytes:
        return REFERENCE.sub(self._hash_of, code)

    def _hash_of(self, reference: re.Match[bytes]) -> bytes:
        name = reference[0]
        if name.startswith(b"!"):  # Only a hint for the optimiser.
            return b"!"
        if name in self._numbered and name not in self._hashes:
            self._hashes[name] = b"itself"  # A definition may refer to itself.
            definition = self._with_hashes(self._numbered[name])
            self._hashes[name] = hashlib.sha256(definition).hexdigest().encode()
        return self._hashes.get(name, name)
