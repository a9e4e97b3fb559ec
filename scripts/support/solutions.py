"""Finds, compiles and judges other people's solutions."""

import argparse
import os
import shutil
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from . import fixtures, process
from .terminal import ScriptError, diff, excerpt, printable, tell
from .workspace import require

COMPILE_SECONDS = 60.0
DEFAULT_TIME_LIMIT = 5.0
# Each is followed by `SOURCE -o PROGRAM`.
COMPILERS = {
    ".c": ["cc", "-O2"],
    ".cpp": ["c++", "-O2"],
    ".cc": ["c++", "-O2"],
    ".rs": ["rustc", "-O", "--edition=2021", "--crate-name=solution"],
}
HEADERS = (".h", ".hpp")
KINDS = "a .c, .cpp, .rs or .py file, or an executable"


class CompileError(Exception):
    pass


@dataclass(frozen=True)
class Verdict:
    code: str
    seconds: float = 0.0
    detail: str = ""
    output: bytes = b""


@dataclass(frozen=True)
class Rules:
    """What the judge that we imitate sends, and how long it waits."""

    format: str
    files: str
    time_limit: float

    @staticmethod
    def add_flags(parser: argparse.ArgumentParser) -> None:
        parser.add_argument("--format", help="another judge's input format, such as usaco or ioi")
        parser.add_argument(
            "--files", type=file_stem, metavar="NAME", help="offer NAME.in and accept NAME.out"
        )
        parser.add_argument(
            "--time-limit",
            type=seconds,
            metavar="SECONDS",
            help=f"for each run of a solution (default: {DEFAULT_TIME_LIMIT:g})",
        )

    @staticmethod
    def from_flags(problem: str, flags: argparse.Namespace) -> "Rules":
        name = flags.format or fixtures.STATEMENT
        fixtures.check_format(problem, name)
        return Rules(name, flags.files or problem, flags.time_limit or DEFAULT_TIME_LIMIT)


def seconds(text: str) -> float:
    if not float(text) > 0:
        raise argparse.ArgumentTypeError("must be more than 0")
    return float(text)


def file_stem(text: str) -> str:
    if Path(text).name != text:
        raise argparse.ArgumentTypeError("must be a name with no folder in it")
    return text


def is_solution(path: Path) -> bool:
    is_source = path.suffix.lower() in (*COMPILERS, ".py")
    return path.is_file() and (is_source or os.access(path, os.X_OK))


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
        is_hidden = any(part.startswith((".", "__")) for part in path.relative_to(folder).parts)
        if is_hidden or path.is_dir() or path.suffix.lower() in HEADERS:
            continue
        if is_solution(path):
            found.append(path)
        else:
            tell(f"skipped {path.relative_to(folder)}: not {KINDS}")
    return found


def prepare(source: Path, scratch: Path) -> list[str]:
    """Compiles `source` into the folder `scratch`, and gives the command that runs it."""
    suffix = source.suffix.lower()
    try:
        if suffix == ".py":
            # Away from its folder, where a classmate's random.py would hide the real one.
            command = [sys.executable, str(shutil.copyfile(source, scratch / "solution.py"))]
            step = [sys.executable, "-m", "py_compile", command[1]]
        elif suffix in COMPILERS:
            tool, *flags = COMPILERS[suffix]
            command = [str(scratch / "solution.exe")]
            step = [require(tool), *flags, str(source), "-o", command[0], "-lm"]
        else:
            return [str(source)]
        build = process.run(step, b"", COMPILE_SECONDS)
    except (ScriptError, OSError) as error:
        raise CompileError(printable(str(error))) from error
    if build.status != 0:
        raise CompileError(excerpt(build.stderr) or build.ending)
    return command


def judge(command: Sequence[str], case: fixtures.Case, rules: Rules) -> Verdict:
    try:
        run = process.run(command, case.given, rules.time_limit, rules.files)
    except OSError as error:
        return Verdict("RE", detail=printable(f"cannot run it: {error}"))
    code, detail = _rule_on(run, case)
    return Verdict(code, run.seconds, detail, run.output)


def _rule_on(run: process.Run, case: fixtures.Case) -> tuple[str, str]:
    if run.timed_out or run.flooded:
        return "WA" if run.flooded else "TLE", run.ending
    if run.status != 0:
        return "RE", f"{run.ending}\n{excerpt(run.stderr)}".strip()
    expected, found = _trimmed(case.stdout), _trimmed(run.output)
    return ("AC", "") if found == expected else ("WA", diff(expected, found))


def _trimmed(output: bytes) -> bytes:
    """`output` without white space at the end of a line, or blank lines at the end."""
    return b"".join(line.rstrip() + b"\n" for line in output.rstrip().splitlines())
