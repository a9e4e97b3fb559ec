"""Puts a crate and the libraries that it uses into one source file."""

import gc
import sys
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from support.bundle import squeeze
from support.bundle.checking import confirming, judges_crates, rustc
from support.bundle.checking.editions import Library, Origins
from support.bundle.checking.judges import OMEGAUP_BYTES, SPOJ_BYTES
from support.bundle.checking.judges_crates import JudgesCrates
from support.bundle.joining import writing
from support.bundle.joining.layout import Layout, possible_crates_in
from support.bundle.joining.writing import Joined
from support.bundle.names.meanings import Space
from support.bundle.names.names import Names
from support.bundle.pruning import Pruning
from support.bundle.reading.crates import Binary
from support.bundle.reading.reader import read_crate

# We follow brackets and chains of imports by recursion, and real libraries have long chains.
sys.setrecursionlimit(10_000)
# Nearly all tokens stay in use, so frequent searches for garbage among them would only cost time.
gc.set_threshold(100_000)
SHARED = "// Shared by several programs, each of which uses a part.\n"


class Bundle(NamedTuple):
    text: str
    # The size that it would have with the libraries squeezed as far as we can.
    least_bytes: int
    # What the user should know about the parts that were left out.
    remarks: list[str]
    # The crates from a registry that it may use.
    judges_crates: JudgesCrates
    origins: Origins


def bundle(binary: Binary) -> Bundle:
    with ThreadPoolExecutor() as meanwhile:
        meanwhile.submit(rustc.of_cargo)  # Its answer is kept for the checks.
        layout, whole = joined(binary)
        pruning = Pruning(whole)
    crates = judges_crates.built_for(binary, pruning.code)
    editions = [crate.edition for crate in binary.main.with_libraries()]
    if len(set(editions)) > 1:  # Most code of any edition builds as 2021.
        editions.insert(0, "2021")
    file, remarks = confirming.smallest(whole, pruning, list(dict.fromkeys(editions)), crates)

    texts = _ever_smaller_texts(Joined(*map(squeeze.without_extra_lines, file)))
    text = _first_that_fits(texts)
    libraries = {
        name: Library(code.crate.name, code.crate.edition)
        for code, name in layout.module_names.items()
    }
    origins = Origins(text, binary.main.edition, libraries)
    return Bundle(text, _size(texts[-1]), remarks, crates, origins)


def joined(binary: Binary) -> tuple[Layout, Joined]:
    """The file runs `main`, unless main.rs uses the problem's library and that has `judge_main`."""
    main = read_crate(binary.main)
    if binary.own_library and binary.own_library.name in possible_crates_in(main):
        own_library = read_crate(binary.own_library)
        if Names([own_library]).in_scope(own_library.top, "judge_main", Space.VALUE):
            layout = Layout(own_library)
            return layout, writing.joined(layout, own_library=None, needs_a_main=True)
    layout = Layout(main)
    return layout, writing.joined(layout, binary.own_library, needs_a_main=False)


def _ever_smaller_texts(file: Joined) -> list[str]:
    """The file's text, with the libraries squeezed further each time."""
    libraries = file.libraries.strip()
    if not libraries:
        return [(file.before + file.after).strip() + "\n"]
    forms = [SHARED + libraries, squeeze.compact(libraries), squeeze.dense(libraries)]
    return [file._replace(libraries=form + "\n").text for form in forms]


def _first_that_fits(texts: list[str]) -> str:
    """The libraries are squeezed only if, and as far as, that gets the file under a limit."""
    for text in texts:
        if _size(text) <= OMEGAUP_BYTES:
            return text
    for text in map(_with_tabs_if_long, texts):
        if _size(text) < SPOJ_BYTES:
            break
    return text


def _with_tabs_if_long(source: str) -> str:
    """Indents a file that is too large for SPOJ with tabs. Spaces are about a quarter of it."""
    if _size(source) < SPOJ_BYTES:
        return source
    return squeeze.with_tabs(squeeze.with_flat_modules(source))


def _size(text: str) -> int:
    return len(text.encode())
