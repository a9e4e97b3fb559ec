"""Chooses the one program among a student's files."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from support.classroom.unmarkable import Unmarkable
from support.files import read_text
from support.run.languages.table import CPP, JAVA, PYTHON, RUST, C, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message, Text

COMMENTS_AND_STRINGS = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
PYTHON_TOOLING = re.compile(r"(__init__|setup|test_.*|.*_test)\.py")
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")
MOST_NAMED = 5


@dataclass(frozen=True)
class Choice:
    # The source that starts the program, and the others that may belong to it.
    main: Path
    parts: list[Path]


def choose(folder: Path, problem: str) -> Choice:
    files = [path for path in folder.rglob("*") if path.is_file()]
    files.sort(key=lambda path: (len(path.parts), path))
    sources = [path for path in files if language_of(path)]
    if not sources:
        raise Unmarkable(_why_no_program(files, folder))
    sources = [path for path in sources if not PYTHON_TOOLING.fullmatch(path.name)] or sources
    texts = {path: read_text(path) for path in sources}

    used = [path for path in sources if _is_used_by_another(path, texts)]
    others = _without_copies([path for path in sources if path not in used] or sources, texts)
    mains = [path for path in others if _has_main(path, texts[path])]
    # With no main at all, the compiler will say so.
    programs = _named_for(problem, mains or others, folder)
    if len(programs) > 1:
        raise Unmarkable(Message(Sentence.SEVERAL_PROGRAMS, files=listed(programs, folder)))
    [main] = programs

    language = language_of(main)
    if language in (PYTHON, RUST):  # These find their own parts.
        return Choice(main, [path for path in used if language_of(path) == language])
    parts = [path for path in others if path not in mains]
    if language == JAVA:  # A part may have a main of its own without a clash.
        parts += [path for path in mains if path.parent == main.parent]
    linkable = [C, CPP] if language == CPP else [language]
    return Choice(main, [path for path in parts if language_of(path) in linkable and path != main])


def _why_no_program(files: Sequence[Path], folder: Path) -> Text:
    if not files:
        return Sentence.NO_FILES
    if any(path.suffix.lower() in ARCHIVES for path in files):
        return Message(Sentence.CLOSED_ARCHIVE, files=listed(files, folder))
    return Message(Sentence.NO_PROGRAM, files=listed(files, folder))


def _without_copies(sources: Sequence[Path], texts: Mapping[Path, str]) -> list[Path]:
    """The same file may be both loose and in a zip."""
    first_of_each: dict[tuple[str, str], Path] = {}
    for path in sources:
        first_of_each.setdefault((path.name, texts[path]), path)
    return list(first_of_each.values())


def _named_for(problem: str, programs: list[Path], folder: Path) -> list[Path]:
    """Those whose names are closest to the problem's: all of them, if none carries it."""
    name = problem.casefold()
    exactly = [path for path in programs if path.stem.casefold() == name]
    in_the_name = [path for path in programs if name in path.stem.casefold()]
    in_the_path = [path for path in programs if name in str(path.relative_to(folder)).casefold()]
    return exactly or in_the_name or in_the_path or programs


def _has_main(path: Path, text: str) -> bool:
    if language_of(path) == PYTHON:
        return bool(text.strip())
    return bool(re.search(r"\bmain\s*\(", COMMENTS_AND_STRINGS.sub(" ", text)))


def _is_used_by_another(path: Path, texts: Mapping[Path, str]) -> bool:
    if language_of(path) == PYTHON:
        use = rf"^\s*(from|import)\b[^#\n]*\b{re.escape(path.stem)}\b"
    elif language_of(path) == RUST:
        use = rf"\bmod\s+{re.escape(path.stem)}\s*;"
    else:
        use = rf'^\s*#\s*include\s*"([^"]*/)?{re.escape(path.name)}"'
    return any(re.search(use, text, re.MULTILINE) for other, text in texts.items() if other != path)


def listed(paths: Sequence[Path], folder: Path) -> str:
    names = [path.relative_to(folder).as_posix() for path in paths[:MOST_NAMED]]
    if len(paths) > MOST_NAMED:
        names.append("...")
    return ", ".join(names)
