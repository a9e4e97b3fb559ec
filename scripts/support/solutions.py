"""Finds other people's solutions, and gives a verdict on one case by a judge's rules."""

import argparse
import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import answers, compilers, fixtures, process, usage
from .compilers import CompileError
from .terminal import ScriptError, excerpt, printable, tell

__all__ = ["KINDS", "CompileError", "Rules", "Verdict", "find", "judge", "prepare", "seconds"]

DEFAULT_TIME_LIMIT = 5.0
KINDS = "a C, C++, Java, Rust or Python file, or an executable"
# How a script starts, and a binary of Linux, Windows or macOS.
EXECUTABLES = (b"#!", b"\x7fELF", b"MZ", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


@dataclass(frozen=True)
class Verdict:
    code: str
    seconds: float = 0.0
    detail: str = ""
    output: bytes = b""
    status: int = 0


@dataclass(frozen=True)
class Rules:
    """What the judge that we imitate sends, what it allows, and how it compares."""

    format: str
    files: str
    time_limit: float = DEFAULT_TIME_LIMIT
    memory: int = process.MEMORY_LIMIT
    by_tokens: bool = False
    tests: Path | None = None

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser) -> None:
        add = parser.add_argument
        add("--format", help="another judge's input format, such as usaco or ioi")
        add("--files", type=file_stem, metavar="NAME", help="offer NAME.in and accept NAME.out")
        add("--time-limit", type=seconds, metavar="SECONDS", help="of CPU time a case (default: 5)")
        add("--memory-limit", type=whole, metavar="MIB", help="of resident size (default: 2048)")
        add("--tokens", action="store_true", help="compare word by word, not line by line")
        add("--tests", type=Path, metavar="DIR", help="your own cases: .in, with .out or .ans")

    @staticmethod
    def from_flags(problem: str, flags: argparse.Namespace) -> "Rules":
        name = flags.format or fixtures.STATEMENT
        fixtures.check_format(problem, name)
        memory = flags.memory_limit << 20 if flags.memory_limit else process.MEMORY_LIMIT
        usage.warn_of_missing_limits(memory)
        time_limit = flags.time_limit or DEFAULT_TIME_LIMIT
        return Rules(name, flags.files or problem, time_limit, memory, flags.tokens, flags.tests)

    def cases(self, problem: str) -> list[fixtures.Case]:
        return (
            fixtures.of_user(self.tests) if self.tests else fixtures.in_format(problem, self.format)
        )


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def whole(text: str) -> int:
    if int(text) <= 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return int(text)


def file_stem(text: str) -> str:
    if Path(text).name != text:
        raise argparse.ArgumentTypeError("must be a name with no folder in it")
    return text


def is_solution(path: Path) -> bool:
    if not path.is_file() or compilers.language(path):
        return path.is_file()
    if not os.access(path, os.X_OK | os.R_OK):
        return False
    # Every file has its run bit set on a memory stick, so that alone shows nothing.
    with path.open("rb") as file:
        return file.read(4).startswith(EXECUTABLES) and path.suffix != ".class"


def find(names: Sequence[str]) -> list[Path]:
    """The solutions that `names` are or, for a folder, hold at any depth."""
    found: list[Path] = []
    for name in names:
        path = Path(os.path.abspath(name))
        inside = _find_in_folder(path) if path.is_dir() else [path] * is_solution(path)
        if not inside:
            reason = f"expected {KINDS}, or a folder of them" if path.exists() else "no such file"
            raise ScriptError(f"{name}: {reason}")
        found += inside
    return list(dict.fromkeys(found))


def _find_in_folder(folder: Path) -> list[Path]:
    found = []
    for path in sorted(folder.rglob("*")):
        parts = path.relative_to(folder).parts
        is_hidden = any(part.startswith(".") or part == "__pycache__" for part in parts)
        if is_hidden or path.is_dir() or path.suffix.lower() in compilers.HEADERS:
            continue
        if is_solution(path):
            found.append(path)
        else:
            tell(f"skipped {path.relative_to(folder)}: not {KINDS}")
    return found


def prepare(source: Path, scratch: Path) -> list[str]:
    """Compiles one of the project's own sources into `scratch`, and gives its command."""
    try:
        return compilers.build([source], scratch).command
    except CompileError as error:
        raise ScriptError(f"cannot compile {source}: {error}") from error


def judge(command: Sequence[str], case: fixtures.Case, rules: Rules) -> Verdict:
    expected = case.stdout
    most = max(process.OUTPUT_LIMIT, 2 * len(expected))
    try:
        run = process.run(command, case.given, rules.time_limit, rules.files, rules.memory, most)
    except OSError as error:
        return Verdict("RE", detail=printable(f"cannot run it: {error}"))
    code, detail = _rule_on(run, expected, rules)
    return Verdict(code, run.seconds, detail, run.output, run.status)


def _rule_on(run: process.Run, expected: bytes, rules: Rules) -> tuple[str, str]:
    if run.broke_a_limit:
        return "WA" if run.flooded else "MLE" if run.out_of_memory else "TLE", run.ending
    if run.status != 0:
        # Java keeps itself within the limit, and stops there.
        code = "MLE" if b"java.lang.OutOfMemoryError" in run.stderr else "RE"
        return code, f"{run.ending}\n{excerpt(run.stderr)}".strip()
    difference = answers.difference(expected, run.output, rules.by_tokens)
    return "WA" if difference else "AC", difference
