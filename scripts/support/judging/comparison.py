"""Compares a solution's output with the right answer, without a list of all its lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from support.judging import checker
from support.judging.diff import LINE, WORD, differences, split_lines
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.message import Text

NUMBER = re.compile(rb"[-+]?(\d{1,999}(\.\d*)?|\.\d+)([eE][-+]?\d{1,4})?")


@dataclass(frozen=True)
class Comparison:
    """Line by line, unless one of these says otherwise."""

    by_tokens: bool = False
    tolerance: Decimal | None = None
    checker: Executable | None = None

    @property
    def takes_other_answers(self) -> bool:
        return self.tolerance is not None or self.checker is not None

    def faults(self, case: Case, output: bytes) -> list[Text]:
        """The places where `output` is wrong. The list is empty if it is right."""
        if self.checker:
            return checker.objections(self.checker, case, output)
        answer = case.answer
        if answer == output:
            return []
        if self.by_tokens or self.tolerance is not None:
            return differences(_words(answer), _words(output), WORD, self.is_same_word)
        return differences(_trimmed_lines(answer), _trimmed_lines(output), LINE)

    def is_same_word(self, expected: bytes, found: bytes) -> bool:
        if self.tolerance is None or not (NUMBER.fullmatch(expected) and NUMBER.fullmatch(found)):
            return expected == found
        # Unlike floats, decimals put 0.4 within 0.1 of 0.3.
        right, printed = Decimal(expected.decode()), Decimal(found.decode())
        return abs(printed - right) <= self.tolerance * max(Decimal(1), abs(right))


def _words(output: bytes) -> Iterator[bytes]:
    return (word[0] for word in re.finditer(rb"\S+", output))


def _trimmed_lines(output: bytes) -> Iterator[bytes]:
    """Without white space at the end of a line, or blank lines at the end."""
    return (line.rstrip() + b"\n" for line in split_lines(output.rstrip()))
