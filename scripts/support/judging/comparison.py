"""Compares a solution's output with the right answer, a piece at a time to save memory."""

import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal, InvalidOperation

from support.judging import checker
from support.judging.diff import (
    TRIMMED_LINE,
    WORD,
    differences,
    split_lines,
    split_words,
    unequal_places,
)
from support.judging.values.tokens import NUMBER
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.english import Sentence
from support.sentences.message import Text

# Finds the 2.5 in `2.5kg`. A whole number after a letter, as in `h1` or `cm2`, counts as text.
NUMBER_IN_A_WORD = re.compile(rf"(?!(?<=[A-Za-z\d])\d+(?!\.?\d))({NUMBER.pattern})".encode())
# More than the relative error of reading two floats and subtracting them.
FLOAT_ERROR = 1e-15
# Few statements allow a larger error than this.
SMALL_ERROR = Decimal("0.001")


@dataclass(frozen=True)
class Comparison:
    """How an output is compared with the answer. With no field set, it is line by line."""

    by_tokens: bool = False
    # How far off a number may be. `tolerance` allows an absolute or a relative error, as judges
    # do. `within` allows only an absolute one.
    tolerance: Decimal | None = None
    within: Decimal | None = None
    checker: Executable | None = None

    @property
    def is_line_by_line(self) -> bool:
        others = (self.tolerance, self.within, self.checker)
        return not self.by_tokens and all(each is None for each in others)

    def faults(self, case: Case, output: bytes) -> list[Text]:
        """The places where `output` is wrong. The list is empty if it is right."""
        if self.checker:
            return checker.objections(self.checker, case, output)
        answer = case.answer
        if answer == output:
            return []
        if not self.is_line_by_line:
            return differences(split_words(answer), split_words(output), WORD, self._wrong_words)
        return differences(_trimmed_lines(answer), _trimmed_lines(output), TRIMMED_LINE)

    def advice(self, case: Case, output: bytes) -> list[Text]:
        """A line that names --tolerance, if the output differs only in the last decimal places."""
        if self.checker or self.tolerance is not None or self.within is not None:
            return []
        lenient, is_rounded = Comparison(tolerance=SMALL_ERROR), False
        words = itertools.zip_longest(split_words(case.answer), split_words(output), fillvalue=b"")
        for right, printed in words:
            if right != printed:
                if b"." not in right or not lenient._is_near(right, printed):
                    return []
                is_rounded = True
        return [Sentence.TRY_A_TOLERANCE] if is_rounded else []

    def are_same_values(self, expected: Sequence[str], found: Sequence[str]) -> bool:
        if len(expected) != len(found):
            return False
        pairs = zip(expected, found, strict=True)
        return all(self._is_same_word(right.encode(), value.encode()) for right, value in pairs)

    def _wrong_words(self, expected: Sequence[bytes], found: Sequence[bytes]) -> Iterator[int]:
        """The indexes of the words that are wrong.

        Floats are fast, so they accept each number that is clearly near enough. For any other word
        we use exact decimals.
        """
        relative = float(self.tolerance or 0) - FLOAT_ERROR
        absolute = float(self.tolerance or self.within or 0) * (1 - FLOAT_ERROR)
        # Python takes 1_000 for a number, and a judge does not.
        has_plain_numbers = b"_" not in b"".join([*expected, *found])
        for place in unequal_places(expected, found):
            try:
                right = float(expected[place])
                distance, size = abs(float(found[place]) - right), abs(right)
                is_near = distance < absolute - FLOAT_ERROR * size or distance < relative * size
            except ValueError:
                is_near = False
            if is_near and has_plain_numbers:
                continue
            if not self._is_same_word(expected[place], found[place]):
                yield place

    def _is_same_word(self, expected: bytes, found: bytes) -> bool:
        if expected == found or self._is_near(expected, found):
            return True
        if self.within is None:
            return False
        # Text and numbers alternate in these lists.
        right, printed = NUMBER_IN_A_WORD.split(expected), NUMBER_IN_A_WORD.split(found)
        return right[::2] == printed[::2] and all(map(self._is_near, right[1::2], printed[1::2]))

    def _is_near(self, expected: bytes, found: bytes) -> bool:
        if self.tolerance is None and self.within is None:
            return False
        try:
            right, printed = _as_a_judge_reads(expected), _as_a_judge_reads(found)
            if self.within is not None:
                return abs(printed - right) <= self.within
            return abs(printed - right) <= (self.tolerance or 0) * max(Decimal(1), abs(right))
        except ArithmeticError:  # One of them is no number, or is too large to work with.
            return False


def _as_a_judge_reads(word: bytes) -> Decimal:
    """The word as an exact number. With floats, 0.4 would not be within 0.1 of 0.3."""
    number = Decimal(word.decode("ascii", errors="replace"))
    if b"_" in word or not number.is_finite():
        raise InvalidOperation
    return number


def _trimmed_lines(output: bytes) -> Iterator[bytes]:
    """The output's lines, without white space at their ends, and without blank lines at the end.

    crates/io-util/tests/shared/comparison.rs has the same rule, and one table tests both.
    """
    return map(bytes.rstrip, split_lines(output.rstrip()))
