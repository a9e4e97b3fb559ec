"""Finds the one program among a student's files, and builds it."""

import re
from collections.abc import Sequence
from pathlib import Path

from support.classroom.archives import Unmarkable
from support.errors import MissingTool
from support.run import compilers
from support.run.compilers import CompileError, language

COMMENTS_AND_STRINGS = re.compile(r'//.*|/\*[\s\S]*?\*/|"(?:\\.|[^"\\\n])*"')
PYTHON_TOOLING = re.compile(r"(__init__|setup|test_.*|.*_test)\.py")
ARCHIVES = (".zip", ".rar", ".7z", ".tar", ".gz", ".tgz", ".xz")


def choose(folder: Path, problem: str) -> tuple[Path, list[Path]]:
    """The source that starts the program, and the others that may belong to it."""
    files = sorted(filter(Path.is_file, folder.rglob("*")), key=lambda it: (len(it.parts), it))
    sources = list(filter(language, files))
    sources = [it for it in sources if not PYTHON_TOOLING.fullmatch(it.name)] or sources
    texts = {it: it.read_text(encoding="latin-1") for it in sources}
    if not texts:
        closed = any(it.suffix.lower() in ARCHIVES for it in files)
        cause = "; only a zip is opened, and no zip inside that" * closed
        raise Unmarkable(f"no program among the files: {_names(files, folder) or 'none'}{cause}")
    parts = {it for it in texts if _is_used_by_another(it, texts)}
    rest = [it for it in texts if it not in parts] or list(texts)
    # The same file may be both loose and in a zip.
    rest = list({(it.name, texts[it]): it for it in reversed(rest)}.values())[::-1]
    mains = [it for it in rest if _has_main(it, texts[it])]
    # With no main at all, the compiler will say so.
    programs = mains or rest
    for named in (
        [it for it in programs if it.stem.casefold() == problem.casefold()],
        [it for it in programs if problem.casefold() in it.stem.casefold()],
        [it for it in programs if problem.casefold() in str(it.relative_to(folder)).casefold()],
    ):
        if named:
            programs = named
            break
    if programs[1:]:
        raise Unmarkable(f"cannot tell which program to mark: {_names(programs, folder)}")
    [main] = programs
    if language(main) in ("python", "rust"):  # These find their own parts.
        return main, [it for it in texts if it in parts and language(it) == language(main)]
    kinds = {"c", "c++"} if language(main) == "c++" else {language(main)}
    # In Java, a part may have a main of its own without a clash.
    beside = [it for it in mains if (language(it), it.parent) == ("java", main.parent)]
    helpers = [it for it in rest if it not in mains] + beside
    return main, [it for it in helpers if language(it) in kinds and it != main]


def build(
    folder: Path, main: Path, helpers: Sequence[Path], scratch: Path, memory: int
) -> compilers.Program:
    """A source with no main may be a part of the program, or only a draft that lay beside it."""
    headers = {it.parent for it in folder.rglob("*") if it.suffix.lower() in compilers.HEADERS}
    nearby = tuple(it for it in helpers if it.is_relative_to(main.parent))
    errors = []
    for group in dict.fromkeys([tuple(helpers), nearby, ()]):
        try:
            return compilers.build([main, *group], scratch, memory, sorted(headers))
        except CompileError as error:
            errors.append(error)
        except MissingTool as error:
            cause = str(error).split(";")[0]
            raise Unmarkable(f"not run: {cause} on the marking computer") from error
    # Two versions of one part are for the teacher to choose from, and no fault of the program.
    if helpers[1:] and re.search("multiple definition|duplicate (symbol|class)", str(errors[0])):
        names = _names([main, *helpers], folder)
        raise Unmarkable(f"cannot tell which files belong together: {names}")
    raise errors[0]


def _has_main(path: Path, text: str) -> bool:
    if language(path) == "python":
        return bool(text.strip())
    return bool(re.search(r"\bmain\s*\(", COMMENTS_AND_STRINGS.sub(" ", text)))


def _is_used_by_another(path: Path, texts: dict[Path, str]) -> bool:
    name, stem = re.escape(path.name), re.escape(path.stem)
    use = {
        "python": rf"^\s*(from|import)\b[^#\n]*\b{stem}\b",
        "rust": rf"\bmod\s+{stem}\s*;",
    }.get(language(path) or "", rf'^\s*#\s*include\s*"([^"]*/)?{name}"')
    return any(re.search(use, text, re.MULTILINE) for it, text in texts.items() if it != path)


def _names(paths: Sequence[Path], folder: Path) -> str:
    names = [it.relative_to(folder).as_posix() for it in paths]
    return ", ".join(names[:5] + ["..."] * bool(names[5:]))
