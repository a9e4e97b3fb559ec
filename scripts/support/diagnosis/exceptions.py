"""Finds the exception that a Python, Java or Rust program reports, and its line in the source."""

import re
from collections.abc import Sequence
from pathlib import Path

from support.diagnosis.findings import Finding, at_line
from support.files import SCRATCH_PREFIX
from support.judging.assessment import Assessment
from support.sentences.message import Message
from support.text import from_output

PYTHON = re.compile(r"Traceback \(most recent call last\):\n(?P<calls>(?: .*\n)+)(?P<error>\w.*)")
PYTHON_CALL = re.compile(r'File "(?P<file>.+)", line (?P<line>\d+)')
JAVA_CALLS = re.compile(r"^(?:\tat .*\n)+", re.MULTILINE)
# The line that names an exception, above its calls. Its message may take more lines. We take the
# first pattern that matches. The later ones are for an exception that the program caught and
# printed, which lacks the words "Exception in thread".
JAVA_NAMES = [
    re.compile(r'Exception in thread ".*?" (?P<error>.*)'),
    re.compile(r"^(?P<error>[\w.$]+(?:Exception|Error)(?::.*)?)$", re.MULTILINE),
    re.compile(r"^(?P<error>[\w.$]+(?::.*)?)\n\Z", re.MULTILINE),
]
# A call in Java's own library has its module's name and a slash in front.
JAVA_CALL = re.compile(r"\tat [^/(\n]+\((?P<file>.+):(?P<line>\d+)\)")
RUST = re.compile(r"panicked at (?P<file>.+):(?P<line>\d+):\d+:\n(?P<error>.*)")
MOST_QUOTED = 120


def finding(failures: Sequence[Assessment], sources: Sequence[Path]) -> Finding | None:
    for failure in failures:
        if note := _note_on(from_output(failure.record.run.stderr), sources):
            return Finding(note, failure)
    return None


def _note_on(stderr: str, sources: Sequence[Path]) -> Message | None:
    # In each list of calls, the innermost comes first.
    if report := PYTHON.search(stderr):
        calls = list(PYTHON_CALL.finditer(report["calls"]))[::-1]
    elif trace := JAVA_CALLS.search(stderr):
        names = (pattern.search(stderr[: trace.start()]) for pattern in JAVA_NAMES)
        report = next(filter(None, names), None)
        calls = list(JAVA_CALL.finditer(trace[0]))
    elif report := RUST.search(stderr):
        calls = [report]
    else:
        return None
    for call in calls:
        if report and (file := _own_name(Path(call["file"]), sources)):
            error = report["error"][:MOST_QUOTED].rstrip(": ")
            return at_line(file, call["line"], error)
    return None


def _own_name(path: Path, sources: Sequence[Path]) -> str | None:
    """The author's name for the file. What ran may be our copy, under another name."""
    if path in sources:
        return path.name
    is_our_copy = path.suffix == ".java" or any(
        folder.startswith(SCRATCH_PREFIX) for folder in path.parent.parts
    )
    if not is_our_copy:
        return None
    return sources[0].name if len(sources) == 1 else path.name
