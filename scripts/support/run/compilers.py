"""Builds a program from its sources, by the first usual standard that takes it."""

import os
import re
import shutil
import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from support.errors import ScriptError
from support.run import java, process
from support.run.tools import require, split_command
from support.text import excerpt


def prepare(source: Path, scratch: Path) -> list[str]:
    """Compiles one of the project's own sources into `scratch`, and gives its command."""
    try:
        return build([source], scratch).command
    except CompileError as error:
        raise ScriptError(f"cannot compile {source}: {error}") from error


COMPILE_SECONDS = 60.0
LANGUAGES = {".c": "c", ".rs": "rust", ".java": "java", ".py": "python"}
LANGUAGES |= dict.fromkeys([".cpp", ".cc", ".cxx", ".c++"], "c++")
HEADERS = (".h", ".hpp", ".hh", ".hxx")
STANDARDS = {
    # gcc 14 needs -fpermissive for what older ones only warned of, such as `main()` with no type.
    "c": ["-std=gnu17", "-std=gnu2x", "-std=gnu99", "-std=gnu17 -fpermissive", "-std=gnu89"],
    "c++": [f"-std=gnu++{year}" for year in ("17", "20", "2b", "14", "11", "98")],
    "rust": [f"--edition={year}" for year in (2021, 2024, 2018, 2015)],
}
COMPILERS = {"c": ("CC", "cc"), "c++": ("CXX", "c++")}
ERROR = re.compile(rb"^.*(?:\berror\b|undefined reference|multiple definition)", re.MULTILINE)


class CompileError(Exception):
    pass


@dataclass(frozen=True)
class Program:
    command: list[str]
    # How it was built, unless that was the first way that we try.
    standard: str = ""


def language(path: Path) -> str | None:
    return LANGUAGES.get(path.suffix.lower())


def build(
    sources: Sequence[Path],
    scratch: Path,
    memory: int = process.MEMORY_LIMIT,
    header_folders: Sequence[Path] = (),
) -> Program:
    """The first of `sources` has the main function. If it is no source, it is run as it is."""
    if not language(sources[0]):
        return Program([str(sources[0])])
    failures: list[process.Run] = []
    for standard, step, command in _ways(sources, scratch, memory, header_folders):
        # A small limit for the program must not starve its compiler.
        limit = max(memory, process.MEMORY_LIMIT)
        run = process.run(step, b"", COMPILE_SECONDS, memory=limit)
        if run.broke_a_limit:
            raise CompileError(f"the compiler {run.ending}")
        if run.status == 0:
            return Program(command, standard if failures else "")
        failures.append(run)
    # The standard with the fewest errors is the likeliest to be the author's.
    run = min(
        failures, key=lambda it: (b"unrecognized" in it.stderr, len(ERROR.findall(it.stderr)))
    )
    first = ERROR.search(run.stderr) if language(sources[0]) != "python" else None
    raise CompileError(excerpt(run.stderr[first.start() if first else 0 :]) or run.ending)


def _ways(
    sources: Sequence[Path], scratch: Path, memory: int, header_folders: Sequence[Path]
) -> Iterator[tuple[str, list[str], list[str]]]:
    """Each is its name, the command that builds, and the command that runs."""
    main, binary = sources[0], str(scratch / "solution.exe")
    kind = language(main) or ""
    if kind == "python":
        # Away from its folder, where a classmate's random.py would hide the real one.
        path = str(main if sources[1:] else shutil.copyfile(main, scratch / "solution.py"))
        yield "", [sys.executable, "-m", "py_compile", path], [sys.executable, path]
    elif kind == "java":
        texts, classes = [java.read(source) for source in sources], scratch / "classes"
        copies = [scratch / f"java{number}" / it.file_name for number, it in enumerate(texts)]
        for copy, source in zip(copies, texts, strict=True):
            copy.parent.mkdir(exist_ok=True)
            copy.write_text(source.text, encoding="utf-8")
        flags = ["-J-Duser.language=en", "-nowarn", "-encoding", "UTF-8", "-d", str(classes)]
        step = [require("javac"), *flags, *map(str, copies)]
        yield "", step, [require("java"), *java.command(classes, texts[0].main_class, memory >> 20)]
    elif kind == "rust":
        for standard in STANDARDS[kind]:
            flags = ["-O", "-Awarnings", "--crate-name=solution", standard]
            yield standard, [require("rustc"), *flags, str(main), "-o", binary], [binary]
    else:
        # To a compiler, .C means C++. To a student on Windows, it often means C.
        for dialect in ["c", "c++"] if main.suffix == ".C" else [kind]:
            variable, default = COMPILERS[dialect]
            tool = split_command(os.environ.get(variable) or default)
            flags = ["-O2", "-w", "-pipe", "-pthread", "-DONLINE_JUDGE"]
            flags += [f"-idirafter{folder}" for folder in header_folders]
            files = ["-x", dialect, *map(str, sources), "-x", "none", "-o", binary, "-lm"]
            for standard in STANDARDS[dialect]:
                yield standard, [*tool, *flags, *standard.split(), *files], [binary]
