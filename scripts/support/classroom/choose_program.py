"""Chooses the one program among a student's files, and the sources that belong to it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from support.classroom.results import Unmarkable
from support.classroom.sources import SourceFile, all_files_in
from support.files import read_text
from support.run.languages.java_outline import outline_of
from support.run.languages.table import CPP, JAVA, PYTHON, RUST, C, is_header, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import a_few

ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")


@dataclass(frozen=True)
class Candidate:
    # The source that starts it, and the others that may belong to it.
    main: Path
    parts: list[Path]
    # Sources that a header includes. We compile them as parts only if the build fails without.
    included: Sequence[Path] = ()


@dataclass(frozen=True)
class Choice:
    chosen: Candidate
    passed_over: list[Candidate]
    # The programs among `passed_over` that have the problem's name too.
    rivals: list[Path]


def choose(
    folder: Path, problem: str, is_loose: bool, second_names: Mapping[Path, Path] | None = None
) -> Choice:
    files = sorted(all_files_in(folder), key=lambda path: (len(path.parts), path))
    code = [
        SourceFile(path, read_text(path), (second_names or {}).get(path))
        for path in files
        if language_of(path) or is_header(path)
    ]
    sources = _without_copies([source for source in code if source.language])
    headers = [source for source in code if not source.language]
    if not sources:
        raise Unmarkable(_why_no_program(files, folder))

    own = [source for source in sources if not source.is_tooling] or sources
    mains = [source for source in own if source.has_main]
    if is_loose and not mains and own[0].language in (C, CPP, JAVA):
        raise Unmarkable(Sentence.LOOSE_PART)
    # With no main at all, the compiler will say so.
    best = _named_for(problem, _on_their_own(mains or own, own, problem), folder)
    if len(best) > 1:
        names = listed([source.path for source in best], folder)
        raise Unmarkable(Message(Sentence.SEVERAL_PROGRAMS, files=names))

    [main] = best
    libraries = [source for source in mains if main.uses(source) and not source.reads_input]
    others = [source for source in mains if source != main and source not in libraries]
    return Choice(
        _candidate(main, sources, headers),
        [_candidate(other, sources, headers) for other in others],
        [other.path for other in others if _carries_the_name(other.path, main.path, problem)],
    )


def _why_no_program(files: Sequence[Path], folder: Path) -> Text:
    if not files:
        return Sentence.NO_FILES
    if any(path.suffix.lower() in ARCHIVES for path in files):
        return Message(Sentence.CLOSED_ARCHIVE, files=listed(files, folder))
    return Message(Sentence.NO_PROGRAM, files=listed(files, folder))


def _without_copies(sources: Sequence[SourceFile]) -> list[SourceFile]:
    """The same file may be both loose and in a zip."""
    first_of_each: dict[tuple[str, str], SourceFile] = {}
    for source in sources:
        first_of_each.setdefault((source.path.name, source.text), source)
    return list(first_of_each.values())


def _on_their_own(
    programs: list[SourceFile], sources: Sequence[SourceFile], problem: str
) -> list[SourceFile]:
    """The programs, without those that are only a part of another program."""
    kept = []
    for program in programs:
        users = [source for source in sources if source.uses(program)]
        is_named = problem.casefold() in program.path.stem.casefold()
        # If only its users read the input, it is their library. If not, they are its testers.
        is_a_library = any(user.reads_input for user in users) and not program.reads_input
        if not users or (is_named and not is_a_library):
            kept.append(program)
    return kept or programs


def _named_for(problem: str, programs: list[SourceFile], folder: Path) -> list[SourceFile]:
    """The programs whose names are closest to the problem's. If none has it, all of them."""
    name = problem.casefold()
    exactly, in_the_name, in_the_path = [], [], []
    for program in programs:
        if any(name == path.stem.casefold() for path in program.names):
            exactly.append(program)
        elif name in program.path.stem.casefold():
            in_the_name.append(program)
        elif name in str(program.path.relative_to(folder)).casefold():
            in_the_path.append(program)
    return exactly or in_the_name or in_the_path or programs


def _carries_the_name(other: Path, main: Path, problem: str) -> bool:
    """Whether `other`'s path has the problem's name. A folder that holds both does not count."""
    own_part = other.relative_to(os.path.commonpath([other, main]))
    return problem.casefold() in str(own_part).casefold()


def _candidate(
    main: SourceFile, sources: Sequence[SourceFile], headers: Sequence[SourceFile]
) -> Candidate:
    linkable = [C, CPP] if main.language == CPP else [main.language]
    alike = [source for source in sources if source.language in linkable]
    if main.language == JAVA:
        parts = _java_parts_of(main, alike)
    elif main.language in (PYTHON, RUST):  # These find what they need by themselves.
        parts = alike
    else:
        included = [part for part in alike if any(source.uses(part) for source in alike)]
        parts = [part for part in alike if not part.has_main and part not in included]
    parts = [part for part in parts if part != main]
    in_headers = [part for part in parts if any(header.uses(part) for header in headers)]
    own = [part.path for part in parts if part not in in_headers]
    return Candidate(main.path, own, [part.path for part in in_headers])


def listed(paths: Sequence[Path], folder: Path) -> str:
    return a_few([path.relative_to(folder).as_posix() for path in paths])


def _java_parts_of(main: SourceFile, sources: Sequence[SourceFile]) -> list[SourceFile]:
    """The sources whose classes `main` uses, directly or through other classes."""
    outlines = {source: outline_of(source.text) for source in sources}
    # Where each class is declared, under its package and its name.
    declared: dict[tuple[str, str], list[SourceFile]] = {}
    for source, outline in outlines.items():
        for name in outline.classes:
            declared.setdefault((outline.package, name), []).append(source)

    needed, unread = [main], [main]
    while unread:
        reader = unread.pop()
        outline = outlines[reader]
        for (package, name), places in declared.items():
            sees_package = package == outline.package or (package and f"{package}." in outline.code)
            if sees_package and name in outline.words and not set(places) & set(needed):
                found = _likeliest(places, name, reader)
                needed += found
                unread += found
    return needed[1:]


def _likeliest(places: Sequence[SourceFile], name: str, reader: SourceFile) -> list[SourceFile]:
    """The files nearest to `reader`, and of those the ones that are named for the class."""

    def likelihood(place: SourceFile) -> tuple[int, bool]:
        shared_folders = os.path.commonpath([place.path.parent, reader.path.parent])
        return len(shared_folders), place.path.stem == name

    best = max(likelihood(place) for place in places)
    return [place for place in places if likelihood(place) == best]
