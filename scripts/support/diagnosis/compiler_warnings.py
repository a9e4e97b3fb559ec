"""Reports a C or C++ compiler's warnings: likely slips such as `if (a = b)`, and unset variables.

Such code may be intended, so its note says only what the code does. gcc says that a variable "may
be used" unset in many correct programs, so we report that warning only if a run confirms it.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from support.diagnosis.findings import PLACE, Finding, at_line, rebuilt, run_again, worth_trying
from support.files import read_text, scratch_folder
from support.judging.assessment import Assessment
from support.judging.observer import Observer
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.run.languages.source_text import code_in
from support.run.languages.table import CPP, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message

# Each is in gcc's words, and in clang's.
ASSIGNS = rf"^{PLACE}: warning: (suggest parentheses around|using the result of an) assignment"
NO_RETURN = rf"^{PLACE}: warning: (no return statement|non-void function does .* a value \[)"
# Both point at the label that is reached. gcc does so in a note below its warning.
IS_RUN_INTO = rf"^{PLACE}: (note: here$|warning: unannotated fall-through)"
LABEL = r"\b(?:case|default)\b"
LONE_EQUALS = re.compile(r"(?<![=!<>+*/%&|^-])=(?!=)")
WARNING = re.compile(
    rf"^{PLACE}: warning: (?:variable )?.(?P<name>\w+)\S* "
    r"(?P<how>(?:is|may be) (?:used )?uninitialized.*)",
    re.MULTILINE,
)
# In gcc's words, and in clang's.
UNCERTAIN = re.compile(r"may be|whenever")


def slips(warnings: str, main: Path, sources: Sequence[Path]) -> Iterator[Message]:
    """A note for the first slip of each kind."""

    def places(sign: str) -> Iterator[tuple[str, int]]:
        for match in re.finditer(sign, warnings, re.MULTILINE):
            if Path(match["file"]) in sources:
                yield match["file"], int(match["line"])

    for file, line in places(ASSIGNS):
        if _assigns_in_an_if(_lines_up_to(file, line)[-1]):
            yield at_line(file, line, Sentence.ASSIGNS_IN_AN_IF)
            break
    for file, line in places(IS_RUN_INTO):
        if label := _line_of_the_label_before(_lines_up_to(file, line)):
            yield at_line(file, label, Sentence.RUNS_ON)
            break
    # In C, a missing return is harmless unless the value is used.
    if language_of(main) == CPP:
        for file, line in places(NO_RETURN):
            yield at_line(file, line, Sentence.NO_RETURN)
            break


def _lines_up_to(file: str, line: int) -> list[str]:
    return code_in(read_text(Path(file)), ".c").split("\n")[:line]


def _assigns_in_an_if(line: str) -> bool:
    """The compiler also warns of `while (*q++ = *p++)`, which is intended."""
    for start in re.finditer(r"\bif\s*\(", line):
        depth = 1
        for place in range(start.end(), len(line)):
            depth += (line[place] == "(") - (line[place] == ")")
            if depth == 0:
                break
            if depth == 1 and LONE_EQUALS.match(line, place):
                return True
    return False


def _line_of_the_label_before(lines: Sequence[str]) -> int | None:
    """The last of `lines` has the label that is reached. A switch inside has labels of its own."""
    before, *after_each_label = re.split(LABEL, lines[-1])
    # With several bodies on the line, we are sure only if the whole switch is there.
    if ";" in "".join(after_each_label[:-1]):
        return len(lines) if "switch" in before else None
    code = "\n".join([*lines[:-1], before])
    depth = 0
    for token in reversed(list(re.finditer(rf"{LABEL}|[{{}}]", code))):
        if token[0] in "{}":
            depth += 1 if token[0] == "}" else -1
        elif depth == 0:
            return code.count("\n", 0, token.start()) + 1
    return None


def unset_variable(
    observer: Observer, project: Project, failures: Sequence[Assessment]
) -> Finding | None:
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
    observer: Observer, project: Project, failures: Sequence[Assessment]
) -> Assessment | None:
    """A failure on which the output changes when the unset variables hold other values."""

    def answer(program: Executable, failure: Assessment) -> tuple[int, bytes]:
        run = run_again(program, failure, observer)
        return run.status, run.output

    with scratch_folder() as first, scratch_folder() as second:
        zero = rebuilt(project, first, ["-ftrivial-auto-var-init=zero"])
        pattern = zero and rebuilt(project, second, ["-ftrivial-auto-var-init=pattern"])
        if not (zero and pattern):
            return None
        for failure in worth_trying(failures):
            with_zeros = answer(zero, failure)
            # A program that uses the clock or random numbers differs from run to run anyway.
            if with_zeros != answer(pattern, failure):
                return failure if with_zeros == answer(zero, failure) else None
    return None
