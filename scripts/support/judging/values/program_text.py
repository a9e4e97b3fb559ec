"""Tells a program's own prompts and labels from the values that it answers.

Text is fixed if the source spells it out, and it could not be an answer. All else that the program
prints is a value. So whatever we are unsure of stays, and spoils the match.
"""

import re
from collections.abc import Sequence
from pathlib import Path

from support.files import read_text
from support.judging.records import Record
from support.judging.values.counters import counting_slots, without_counters
from support.problem.cases import Case
from support.run.languages.source_text import literals_in
from support.text import from_output

# An output longer than this is not searched for values.
MOST_SEARCHED = 2 << 20
# A word or a number with its sign and its decimals, or else one mark of punctuation.
TOKEN = re.compile(r"(?:(?<!\w)-(?=\d))?\w+(?:\.\d+)?|\S")
TERMINAL_CODE = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
# The parts of a string that are not printed as they are written.
NOT_AS_WRITTEN = re.compile(
    r"""
      \\ (?:033|x1[bB]|e|u001[bB]) \[ [\d;]* [A-Za-z]       # a colour, or a clear screen
    | \\ (?:x[0-9a-fA-F]{1,2}|u[0-9a-fA-F]{4}|[0-7]{1,3}|.)  # any other escape
    | % [-+\#0]* [\d.*]* (?:ll|l|h|z)? [A-Za-z]              # a blank of printf
    | \{ [^{}]* \}                                          # a blank of Python or Rust
    | \n
    """,
    re.VERBOSE,
)
# Python adds these by itself when it prints a list or a tuple.
LIST_PUNCTUATION = "()[],'"


def values_of_answer(answer: bytes) -> list[str]:
    return TOKEN.findall(from_output(answer))


class FixedText:
    def __init__(
        self, sources: Sequence[Path], cases: Sequence[Case], records: Sequence[Record]
    ) -> None:
        answers = [from_output(case.answer[:MOST_SEARCHED]) for case in cases]
        self._answers_are_ascii = all(answer.isascii() for answer in answers)
        self._in_answers = {token.casefold() for text in answers for token in TOKEN.findall(text)}
        self._answers_have_letters = any(token[0].isalpha() for token in self._in_answers)
        self._answers_have_words = any(token.isalpha() for token in self._in_answers)

        literals = [
            literal
            for source in sources
            for literal in literals_in(read_text(source), source.suffix)
        ]
        marks = set(re.findall(r"[^\w\s]|_", "".join(literals) + LIST_PUNCTUATION))
        self._punctuation = marks - self._in_answers

        outputs = [self._plain(record.run.output) for record in _complete(records)]
        self._counters = counting_slots(outputs)
        parts = {
            self._plain(part.encode()).strip()
            for text in literals
            for part in NOT_AS_WRITTEN.split(text)
        }
        # The longest come first, so that a short one does not break a long one up.
        longest_first = sorted(parts, key=lambda part: (-len(part), part))
        patterns = [_pattern(part) for part in longest_first if self._is_fixed(part, outputs)]
        self._pieces = re.compile("|".join(patterns)) if patterns else None

    def values_in(self, output: bytes) -> list[str] | None:
        """What is left of `output` without the fixed text, unless it is too long to search."""
        if len(output) > MOST_SEARCHED:
            return None
        text = without_counters(self._plain(output), self._counters)
        if self._pieces:
            text = self._pieces.sub(" ", text)
        return [token for token in TOKEN.findall(text) if not self._punctuation.issuperset(token)]

    def _plain(self, output: bytes) -> str:
        # A source and its output may spell an accent differently, and no answer needs one.
        if self._answers_are_ascii:
            output = re.sub(rb"[\x80-\xff]+", b" ", output)
        return TERMINAL_CODE.sub(" ", from_output(output))

    def _is_fixed(self, part: str, outputs: Sequence[str]) -> bool:
        if not any(self._is_no_answer(token) for token in TOKEN.findall(part)):
            return False
        # Text that could hold an answer must be printed whatever the input is.
        if self._answers_have_words or re.search(r"\d", part):
            return bool(outputs) and all(re.search(_pattern(part), output) for output in outputs)
        return True

    def _is_no_answer(self, token: str) -> bool:
        """`R1` is a label where all answers are numbers, but not where `h1` is an answer."""
        if token.isalpha():
            return token.casefold() not in self._in_answers
        return token[0].isalpha() and not self._answers_have_letters


def _complete(records: Sequence[Record]) -> list[Record]:
    """Those that had something to answer, and most likely printed all their text."""
    ended = [record for record in records if record.has_ended and record.case.answer.strip()]
    ended = [record for record in ended if len(record.run.output) <= MOST_SEARCHED]
    return [record for record in ended if record.run.status == 0] or ended


def _pattern(part: str) -> str:
    """A prompt may touch the answer after it, but must not take a piece out of a value."""
    pattern = r"\s*".join(re.escape(word) for word in part.split())
    is_short = len(part) < 3
    if part[0].isdigit() or (is_short and part[0].isalpha()):
        pattern = r"(?<!\w)" + pattern
    if part[-1].isdigit() or (is_short and part[-1].isalpha()):
        pattern += r"(?!\w)"
    return pattern
