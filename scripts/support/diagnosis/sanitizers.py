"""Finds the line where a C or C++ program goes wrong, by its compiler's checks."""

import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from support.files import scratch_folder
from support.judging.observer import Observer
from support.judging.records import Record, run_on
from support.judging.rules import Rules
from support.run import compilers
from support.run.compilers import CompileError
from support.run.languages.recipe import Project
from support.run.languages.table import CPP, language_of
from support.run.process import GENEROUS
from support.sentences.english import Sentence
from support.sentences.message import Message, Text
from support.text import from_output

# How many of the cases that it fails are run under the sanitizers.
MOST_SANITIZED = 8
SANITIZER_FLAGS = ["-O0", "-w", "-g", "-fsanitize=address,undefined"]
SETTINGS = {"ASAN_OPTIONS": "detect_leaks=0", "UBSAN_OPTIONS": "halt_on_error=1"}

PLACE = r"(?P<file>.+?):(?P<line>\d+)(?::\d+)?"
UNSET = re.compile(
    rf"^{PLACE}: warning: (?:variable )?.(?P<name>\w+)\S* (?:is|may be) (?:used )?uninitialized",
    re.MULTILINE,
)
NO_RETURN = re.compile(
    rf"^{PLACE}: warning: (no return statement|non-void function does not return a value \[)",
    re.MULTILINE,
)
UNDEFINED = re.compile(rf"^{PLACE}: runtime error: (?P<what>.*)", re.MULTILINE)
BAD_ADDRESS = re.compile(r"ERROR: AddressSanitizer: (?P<what>[\w-]+)")
FRAME = re.compile(r"^ +#\d+ 0x\w+ in .*? (?P<file>/.+?):(?P<line>\d+)", re.MULTILINE)
# What a report says, and what that means. Any other report is passed over.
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


def findings(observer: Observer, project: Project, failures: Sequence[Record]) -> list[Text]:
    """The compiler's warning, and the first report on any of `failures`. Either may be missing."""
    warning = _warning(observer.program.warnings, project, observer.sources)
    ended = [failure for failure in failures if not failure.run.broke_a_limit]
    # The largest is the likeliest to overrun an array.
    if len(ended) > MOST_SANITIZED:
        ended = [*ended[: MOST_SANITIZED - 1], ended[-1]]
    report = _report(observer, project, ended) if ended else None
    # Both notice a missing return, at the two ends of the function.
    if warning and report and warning.blanks["fault"] == report.blanks["fault"]:
        return [report]
    return [finding for finding in (report, warning) if finding]


def _warning(warnings: str, project: Project, sources: Sequence[Path]) -> Message | None:
    for match in UNSET.finditer(warnings):
        if Path(match["file"]) in sources:
            return _at(match, Message(Sentence.USED_UNSET, name=match["name"]))
    # In C, that is harmless unless the value is used.
    if language_of(project.main) == CPP:
        for match in NO_RETURN.finditer(warnings):
            if Path(match["file"]) in sources:
                return _at(match, Sentence.NO_RETURN)
    return None


def _report(observer: Observer, project: Project, failures: Sequence[Record]) -> Message | None:
    with scratch_folder() as scratch:
        try:
            program = compilers.build(replace(project, scratch=scratch, tuning=SANITIZER_FLAGS))
        except CompileError:  # This compiler has no sanitizers.
            return None
        # The checks take memory of their own.
        rules = observer.rules
        limits = replace(rules.limits, memory=max(rules.limits.memory, GENEROUS.memory))
        rules = Rules(rules.file_stem, limits, variables=rules.variables)
        checked = replace(program, variables=SETTINGS)
        for failure in failures:
            run = run_on(checked, failure.case_as_given, rules).run
            if finding := _first_report(from_output(run.stderr), observer.sources):
                return finding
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
            return _at(own[0], Message(meaning, **blanks) if blanks else meaning)
    return None


def _at(place: re.Match[str], fault: Text) -> Message:
    return Message(Sentence.AT_LINE, file=Path(place["file"]).name, line=place["line"], fault=fault)
