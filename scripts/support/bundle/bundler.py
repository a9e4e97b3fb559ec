"""Puts a crate and the libraries that it uses into one source file."""

import re
from typing import NamedTuple

from support.bundle.rust import macros, squeeze
from support.bundle.rust.crates import Binary
from support.bundle.rust.joining import joined
from support.bundle.rust.mask import COMMENT, FILLER, INNER_DOC, mask
from support.bundle.rust.pruning import pruned

# omegaUp's default limit, and SPOJ's, which is the smallest that cannot be raised.
OMEGAUP_BYTES = 10_240
SPOJ_BYTES = 50_000
SHARED = "// Shared by several programs, each of which uses a part.\n"
# As far as the last `//!` or `#![…]`, which no item may come before.
FILES_OWN_LINES = re.compile(rf"(?:[\s{COMMENT}{FILLER}]*(?:{INNER_DOC}{FILLER}*|#!\[[^\]]*\]))+")


class Bundle(NamedTuple):
    text: str
    # The size that it would have with the libraries squeezed as far as we can.
    least_bytes: int


def bundle(binary: Binary, keeps_every_module: bool = False) -> Bundle:
    main, own_library, libraries = joined(binary)
    problem = _with_library(main, own_library)
    if not keeps_every_module:
        libraries = pruned(problem, libraries)
    return _fitted(problem, libraries.strip())


def _fitted(problem: str, libraries: str) -> Bundle:
    """The libraries are squeezed only if, and as far as, that gets the file under a limit."""
    forms = [SHARED + libraries, squeeze.compact(libraries), squeeze.dense(libraries)]
    texts = [_with_library(problem, form + "\n") for form in forms] if libraries else [problem]
    fitting = [text for text in texts if _size(text) <= OMEGAUP_BYTES]
    with_tabs = [_with_tabs_if_long(text) for text in texts]
    fitting += [text for text in with_tabs if _size(text) < SPOJ_BYTES]
    return Bundle(fitting[0] if fitting else with_tabs[-1], _size(texts[-1]))


def _with_library(source: str, library: str) -> str:
    """The library goes below, unless a macro of `source` would then be visible in the library."""
    if not library:
        return source
    if not macros.may_reach_other_code(source):
        return f"{source}\n{library}"
    top = FILES_OWN_LINES.match(mask(source))
    end = top.end() if top else 0
    return f"{source[:end]}\n{library}\n{source[end:]}".lstrip()


def _with_tabs_if_long(source: str) -> str:
    """Indentation is a quarter of a file, and tabs read as well as spaces."""
    if _size(source) < SPOJ_BYTES:
        return source
    return squeeze.with_tabs(squeeze.with_flat_modules(source))


def _size(text: str) -> int:
    return len(text.encode())
