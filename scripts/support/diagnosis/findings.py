"""What is found at one line of a program, and other builds of it that help to find that."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support.judging.assessment import Assessment
from support.judging.observer import Observer
from support.judging.records import run_on
from support.judging.rules import Rules
from support.run import compilers
from support.run.compilers import CompileError, Executable
from support.run.languages.recipe import Project
from support.run.process import GENEROUS, Run
from support.sentences.english import Sentence
from support.sentences.message import Message, Text

# How many of the cases that it fails are run on another build.
MOST_TRIED = 8
# How a compiler or a sanitizer starts a message.
PLACE = r"(?P<file>.+?):(?P<line>\d+)(?::\d+)?"


@dataclass(frozen=True)
class Finding:
    note: Message
    # The failure in which we saw the fault happen, if we did.
    failure: Assessment | None = None


def at_line(file: str, line: int | str, fault: Text) -> Message:
    return Message(Sentence.AT_LINE, file=Path(file).name, line=line, fault=fault)


def worth_trying(failures: Sequence[Assessment]) -> list[Assessment]:
    """The smallest few, and the largest, which is the likeliest to overrun an array."""
    ended = [failure for failure in failures if not failure.record.run.broke_a_limit]
    return ended if len(ended) <= MOST_TRIED else [*ended[: MOST_TRIED - 1], ended[-1]]


def rebuilt(project: Project, scratch: Path, flags: Sequence[str]) -> Executable | None:
    """The program, built in `scratch` with these flags, unless the compiler lacks one."""
    try:
        return compilers.build(replace(project, scratch=scratch, tuning=["-O0", "-w", *flags]))
    except CompileError:
        return None


def run_again(program: Executable, failure: Assessment, observer: Observer) -> Run:
    """Runs another build on the failure's input, with extra memory for the sanitizers. The
    problem's checker is not called."""
    rules = observer.rules
    limits = replace(rules.limits, memory=max(rules.limits.memory, GENEROUS.memory))
    unchecked = Rules(rules.file_stem, limits, variables=rules.variables)
    return run_on(program, failure.case, unchecked, failure.record.form).run
