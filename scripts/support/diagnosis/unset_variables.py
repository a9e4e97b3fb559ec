"""Passes on a compiler's warning of an unset variable, but only one that we can trust.

gcc says that a variable "may be used" unset in many sound programs.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from support.diagnosis.findings import PLACE, Finding, at_line, rebuilt, run_again, worth_trying
from support.files import scratch_folder
from support.judging.observer import Observer
from support.judging.records import Record
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.english import Sentence
from support.sentences.message import Message

WARNING = re.compile(
    rf"^{PLACE}: warning: (?:variable )?.(?P<name>\w+)\S* "
    r"(?P<how>(?:is|may be) (?:used )?uninitialized.*)",
    re.MULTILINE,
)
# In gcc's words, and in clang's.
UNCERTAIN = re.compile(r"may be|whenever")


def finding(observer: Observer, project: Project, failures: Sequence[Record]) -> Finding | None:
    warnings = WARNING.finditer(observer.program.warnings)
    own = [warning for warning in warnings if Path(warning["file"]) in observer.sources]
    if certain := [warning for warning in own if not UNCERTAIN.search(warning["how"])]:
        return Finding(_about(certain[0], Sentence.USED_UNSET))
    failure = _failure_that_depends_on_one(observer, project, failures) if own else None
    if failure is None:
        return None
    names = list(dict.fromkeys(warning["name"] for warning in own))
    if len(names) == 1:
        return Finding(_about(own[0], Sentence.MAY_BE_USED_UNSET), failure)
    # We have seen that one of them matters, but not which.
    return Finding(Message(Sentence.ONE_IS_UNSET, names=", ".join(names)), failure)


def _about(warning: re.Match[str], sentence: Sentence) -> Message:
    return at_line(warning["file"], warning["line"], Message(sentence, name=warning["name"]))


def _failure_that_depends_on_one(
    observer: Observer, project: Project, failures: Sequence[Record]
) -> Record | None:
    """One on which the program answers differently if its unset variables hold something else."""

    def answer(program: Executable, failure: Record) -> tuple[int, bytes]:
        run = run_again(program, failure, observer)
        return run.status, run.output

    with scratch_folder() as first, scratch_folder() as second:
        zero = rebuilt(project, first, ["-ftrivial-auto-var-init=zero"])
        pattern = zero and rebuilt(project, second, ["-ftrivial-auto-var-init=pattern"])
        if not (zero and pattern):
            return None
        for failure in worth_trying(failures):
            with_zeros = answer(zero, failure)
            # One that uses the clock or chance differs even from itself.
            if with_zeros != answer(pattern, failure):
                return failure if with_zeros == answer(zero, failure) else None
    return None
