"""Builds Java, which wants a file named for its public class, and to be told where `main` is."""

import codecs
import os
from collections.abc import Iterator
from pathlib import Path

from support.files import read_text
from support.run import environment
from support.run.languages.java_outline import outline_of
from support.run.languages.recipe import Project, Recipe
from support.run.tools import found, require

# Older editors on Windows save in ISO-8859-1.
ENCODINGS = ("UTF-8", "ISO-8859-1")
COMPILER_FLAGS = ["-J-Duser.language=en", "-nowarn"]
RUN_FLAGS = [
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-DONLINE_JUDGE=true",
    # From Java 19 on, the streams use the locale's encoding, which may be missing.
    *(f"-D{name}.encoding=UTF-8" for name in ("file", "stdin", "stdout", "stderr")),
    "-Duser.language=en",
    # The run's own folder. Java does not look at TMPDIR.
    "-Djava.io.tmpdir=.",
]


def recipes(project: Project) -> Iterator[Recipe]:
    classes = str(project.output)
    # `java` may be a script that needs these to find the real one.
    variables = environment.only("JAVA_HOME", "HOME", "PATH")
    launchers = [project.launcher] if project.launcher else []
    for encoding in ENCODINGS:
        copies = [
            _copy(source, project.scratch / f"java{number}", encoding)
            for number, source in enumerate([project.main, *project.parts, *launchers])
        ]
        build = [require("javac"), *COMPILER_FLAGS, "-encoding", encoding, "-d", classes]
        run = [require("java"), *_memory_flags(project.memory >> 20), *RUN_FLAGS]
        # The run's folder has the data files, which a program may ask for as resources.
        run += ["-cp", os.pathsep.join([classes, os.curdir])]
        run += [launcher.stem for launcher in launchers]
        main_class = _main_class(copies[0], project.main.stem, encoding)
        tools = found(["javac", "java"])
        yield Recipe([*build, *map(str, copies)], [*run, main_class], tools, variables=variables)


def _copy(source: Path, folder: Path, encoding: str) -> Path:
    """The copy is named as javac wants, and lacks the byte order mark that javac refuses."""
    name = outline_of(read_text(source, encoding)).public_class or source.stem
    copy = folder / f"{name}.java"
    folder.mkdir(exist_ok=True)
    copy.write_bytes(source.read_bytes().removeprefix(codecs.BOM_UTF8))
    return copy


def _main_class(copy: Path, original_name: str, encoding: str) -> str:
    outline = outline_of(read_text(copy, encoding))
    usual_names = [outline.public_class, original_name, "Main"]
    likely = [name for name in usual_names if name in outline.main_classes]
    candidates = [*likely, *outline.main_classes, copy.stem]
    name = next(candidate for candidate in candidates if candidate)
    return f"{outline.package}.{name}" if outline.package else name


def _memory_flags(mib: int) -> list[str]:
    """Java's own 48 MiB or so must fit beside the heap."""
    return [f"-Xmx{max(mib - 64, 16)}m", f"-Xss{min(mib, 1024)}m"]
