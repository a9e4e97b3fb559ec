"""Finds the exception that a Python, Java or Rust program reports, and the line of its own."""

import re
from collections.abc import Sequence
from pathlib import Path

from support.diagnosis.findings import Finding, at_line
from support.files import SCRATCH_PREFIX
from support.judging.records import Record
from support.sentences.message import Message
from support.text import from_output

PYTHON = re.compile(r"Traceback \(most recent call last\):\n(?P<calls>(?: .*\n)+)(?P<error>\w.*)")
PYTHON_CALL = re.compile(r'File "(?P<file>.+)", line (?P<line>\d+)')
JAVA = re.compile(
    r'(?:Exception in thread ".*" )?(?P<error>[\w.$]+(?::.*)?)\n(?P<calls>(?:\tat .*\n)+)'
)
# A call in Java's own library has its module's name and a slash in front.
JAVA_CALL = re.compile(r"\tat [^/(\n]+\((?P<file>.+):(?P<line>\d+)\)")
RUST = re.compile(r"panicked at (?P<file>.+):(?P<line>\d+):\d+:\n(?P<error>.*)")
MOST_QUOTED = 120


def finding(failures: Sequence[Record], sources: Sequence[Path]) -> Finding | None:
    for failure in failures:
        if note := _note_on(from_output(failure.run.stderr), sources):
            return Finding(note, failure)
    return None


def _note_on(stderr: str, sources: Sequence[Path]) -> Message | None:
    # In each list of calls, the innermost comes first.
    if report := PYTHON.search(stderr):
        calls = list(PYTHON_CALL.finditer(report["calls"]))[::-1]
    elif report := JAVA.search(stderr):
        calls = list(JAVA_CALL.finditer(report["calls"]))
    elif report := RUST.search(stderr):
        calls = [report]
    else:
        return None
    for call in calls:
        if file := _own_name(Path(call["file"]), sources):
            error = report["error"][:MOST_QUOTED]
            return at_line(file, call["line"], error)
    return None


def _own_name(path: Path, sources: Sequence[Path]) -> str | None:
    """The author's name for the file. What ran may be our copy, under another name."""
    if path in sources:
        return path.name
    is_our_copy = path.suffix == ".java" or path.parent.name.startswith(SCRATCH_PREFIX)
    if not is_our_copy:
        return None
    return sources[0].name if len(sources) == 1 else path.name
