"""Finds the line where a C or C++ program goes wrong, with its compiler's sanitizers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.diagnosis.findings import PLACE, Finding, at_line, rebuilt, run_again, worth_trying
from support.files import scratch_folder
from support.judging.assessment import Assessment
from support.judging.observer import Observer
from support.run.languages.recipe import Project
from support.sentences.english import Sentence
from support.sentences.message import Message
from support.text import from_output

FLAGS = ["-g", "-fsanitize=address,undefined"]
SETTINGS = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "halt_on_error=1"}

UNDEFINED = re.compile(rf"^{PLACE}: runtime error: (?P<what>.*)", re.MULTILINE)
BAD_ADDRESS = re.compile(r"ERROR: AddressSanitizer: (?P<what>[\w-]+)")
FRAME = re.compile(r"^ +#\d+ 0x\w+ in .*? (?P<file>/.+?):(?P<line>\d+)", re.MULTILINE)
# What a report says, and what that means. Any other report is ignored.
MEANINGS = {
    r"index (?P<index>-?\d+) out of bounds": Sentence.BAD_INDEX,
    r"buffer-(over|under)flow|insufficient space": Sentence.OUTSIDE_AN_ARRAY,
    r"without returning a value": Sentence.NO_RETURN,
    r"division by zero": Sentence.DIVIDES_BY_ZERO,
    r"signed integer overflow": Sentence.OVERFLOWS,
    r"variable length array bound": Sentence.BAD_ARRAY_SIZE,
    r"stack-overflow": Sentence.FILLS_THE_STACK,
    r"use-after|double-free": Sentence.MEMORY_IS_GONE,
    r"null pointer|SEGV": Sentence.BAD_ADDRESS,
}


def finding(observer: Observer, project: Project, failures: Sequence[Assessment]) -> Finding | None:
    """The first report on any of `failures`, if there is one."""
    failures = worth_trying(failures)
    with scratch_folder() as scratch:
        program = rebuilt(project, scratch, FLAGS) if failures else None
        if program is None:
            return None
        for failure in failures:
            run = run_again(replace(program, variables=SETTINGS), failure, observer)
            if report := _first_report(from_output(run.stderr), observer.sources):
                return Finding(report, failure)
            if run.broke_a_limit:
                break
    return None


def _first_report(stderr: str, sources: Sequence[Path]) -> Message | None:
    if report := UNDEFINED.search(stderr):
        places = [report]
    elif report := BAD_ADDRESS.search(stderr):
        # The calls that led to the fault come first, and an empty line ends them.
        places = list(FRAME.finditer(stderr[report.end() :].split("\n\n")[0]))
    else:
        return None
    own = [place for place in places if Path(place["file"]) in sources]
    for sign, meaning in MEANINGS.items():
        if own and (match := re.search(sign, report["what"])):
            blanks = match.groupdict()
            fault = Message(meaning, **blanks) if blanks else meaning
            return at_line(own[0]["file"], own[0]["line"], fault)
    return None
