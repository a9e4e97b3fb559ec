"""Finds the slips that a compiler of C or C++ has warned of. Any of them may be meant, so a note
says only what the code does."""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path

from support.diagnosis.findings import PLACE, at_line
from support.files import read_text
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


def notes(warnings: str, main: Path, sources: Sequence[Path]) -> Iterator[Message]:
    """The first of each kind."""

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
    """The same warning comes for `while (*q++ = *p++)`, which is meant."""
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
