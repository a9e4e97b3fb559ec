"""Puts a crate and the libraries that it uses into one source file."""

from typing import NamedTuple

from support.bundle.checking import confirming, judges_crates
from support.bundle.checking.editions import Library, Origins
from support.bundle.checking.judges import OMEGAUP_BYTES, SPOJ_BYTES
from support.bundle.checking.judges_crates import JudgesCrates
from support.bundle.reading.crates import Binary
from support.bundle.rust import squeeze
from support.bundle.rust.joined_file import Joined
from support.bundle.rust.joining import joined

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
    editions = [crate.edition for crate in binary.main.with_libraries()]
    if len(set(editions)) > 1:  # Most code of any edition builds as 2021.
        editions.insert(0, "2021")
    whole, modules = joined(binary)
    crates = judges_crates.built_for(binary, whole.text)
    file, remarks = confirming.smallest(whole, list(dict.fromkeys(editions)), crates)
    texts = _ever_smaller_texts(Joined(*map(squeeze.without_extra_lines, file)))
    text = _first_that_fits(texts)
    libraries = {name: Library(crate.name, crate.edition) for name, crate in modules.items()}
    origins = Origins(text, binary.main.edition, libraries)
    return Bundle(text, _size(texts[-1]), remarks, crates, origins)


def _ever_smaller_texts(file: Joined) -> list[str]:
    """The file's text, with the libraries squeezed further each time."""
    libraries = file.libraries.strip()
    if not libraries:
        return [(file.before + file.after).strip() + "\n"]
    forms = [SHARED + libraries, squeeze.compact(libraries), squeeze.dense(libraries)]
    return [file._replace(libraries=form + "\n").text for form in forms]


def _first_that_fits(texts: list[str]) -> str:
    """The libraries are squeezed only if, and as far as, that gets the file under a limit."""
    fitting = [text for text in texts if _size(text) <= OMEGAUP_BYTES]
    with_tabs = [_with_tabs_if_long(text) for text in texts]
    fitting += [text for text in with_tabs if _size(text) < SPOJ_BYTES]
    return fitting[0] if fitting else with_tabs[-1]


def _with_tabs_if_long(source: str) -> str:
    """Indents a file that is too large for SPOJ with tabs. Spaces are about a quarter of it."""
    if _size(source) < SPOJ_BYTES:
        return source
    return squeeze.with_tabs(squeeze.with_flat_modules(source))


def _size(text: str) -> int:
    return len(text.encode())
