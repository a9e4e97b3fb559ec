"""Separates a program's own prompts and labels from the values that it answers.

Text is fixed if it is in a string of the source, and could not be an answer. All else that the
program prints is a value. So if we are unsure of some text, it stays a value, and the output is not
forgiven.
"""

import itertools
import os
import re
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from support.files import read_text
from support.judging.values.answer_text import AnswerText, Reading
from support.judging.values.tokens import (
    NUMBER,
    PROMPT_ENDS,
    TOKEN,
    Span,
    covered,
    folded,
    is_mark,
    is_word,
    text_of,
)
from support.run.languages.source_text import literals_in

ESCAPED_ACCENT = re.compile(r"\\(?:x[89a-fA-F][0-9a-fA-F]|u00[a-fA-F][0-9a-fA-F]|[23][0-7]{2})")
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
PROMPT_END = re.compile(f"[{''.join(PROMPT_ENDS)}]")
PROMPT_END_WITH_A_NUMBER = re.compile(rf"\d.*{PROMPT_END.pattern}$")
# From a line's start or a prompt's end, as far as the next prompt's end.
CLAUSE = re.compile(f"[^{''.join(PROMPT_ENDS)}]+.?")
# Python adds these by itself when it prints a list or a tuple.
LIST_PUNCTUATION = "()[],'"
NEGATION = re.compile(r"no|ni|nunca|tampoco|nao|not|nor|never|cannot|(is|are|was|does)n")
NUMBER_IN_ITS_SLOT = re.compile(
    rf"""
    (?P<before> \b[^\W\d]+[ ]+ | \W{{0,2}} )   # a word, or else a little punctuation
    (?<!\w) (?P<number>{NUMBER.pattern}) (?!\w|\.\d)
    (?= (?P<after>.?) )
    """,
    re.VERBOSE,
)
MOST_DIGITS = 9
# What stands before the text of a prompt in Python, and after it in any language.
IN_AN_INPUT_CALL = r"""\binput \( \s* f?["'] (?:\s|\\[nt])*"""
THEN_A_READ = r"""
    (?:\s|\\[nt])* ["'] (?: \s*<<\s*(?:std::)?endl | ,\s*end\s*=\s*["']\s*["'] )?
    \s* (?: \)[;,]? | ; ) \s*                       # the end of the statement that prints it
    (?: [^;\n"]* flush [^;\n"]* ; \s* )?
    [^;\n"]* \b (?:f?scanf|f?gets|getline|cin|input|read_?[lL]ine|next[A-Z]?\w*) \b
"""

# Where a number stands in the text: what comes just before it, and just after.
Slot = tuple[str, str]


class ProgramText:
    def __init__(
        self, sources: Sequence[Path], answers: AnswerText, outputs: Sequence[bytes]
    ) -> None:
        """`outputs` are from runs in which the program most likely printed all of its prompts."""
        self.answers = answers
        self._values_have_words = any(map(is_word, answers.known_values))
        self._values_have_letters = any(value[0].isalpha() for value in answers.known_values)
        texts = [text_of(output) for output in outputs]
        self._counters = counting_slots(texts)

        codes = {path: read_text(path) for path in sources}
        literals = [text for path, code in codes.items() for text in literals_in(code, path.suffix)]
        self._marks = set("".join(literals) + LIST_PUNCTUATION)
        all_parts = set(_printed_parts(literals))
        parts = {part for part in all_parts if self._has_a_label(part)}
        always = {part for part in parts if texts and _is_in_all(part, texts)}
        # Whether it asks for its input with some text that the answers do not have.
        self.has_its_own_prompt = any(
            _is_before_a_read(part, code) and TOKEN.search(covered(part, answers.fixed_spans(part)))
            for part in always
            for code in codes.values()
        )
        # The first prompt may take several lines, such as a menu.
        first_prompt, *rest = PROMPT_END.split(os.path.commonprefix(texts), maxsplit=1)
        prompts = {
            part
            for part in always
            if part.endswith(PROMPT_ENDS) or (rest and _is_in_all(part, [first_prompt]))
        }
        sometimes = parts - always
        if self._values_have_words:  # A string of one word may be a wrong answer.
            sometimes = {part for part in sometimes if len(TOKEN.findall(part)) > 1}
        self._prompts = _any_of(prompts)
        ends = [part for part in all_parts - parts if PROMPT_END_WITH_A_NUMBER.search(part)]
        self._prompt_ends = _any_of([end for end in ends if texts and _is_in_all(end, texts)])
        self._always = _any_of(always - prompts)
        self._sometimes = re.compile(rf"(?<![^\W\d])(?:{_any_of(sometimes).pattern})(?![^\W\d])")

    def readings(self, output: bytes, answer: bytes, expected: Reading) -> Iterator[Reading]:
        """Up to two readings: with all the output's numbers, and without the 2 of `Row 2:`."""
        text = text_of(output)
        yield self._reading(text, text_of(answer), expected)
        if self._counters:
            yield self._reading(without_counters(text, self._counters), text_of(answer), expected)

    def _reading(self, text: str, answer: str, expected: Reading) -> Reading:
        """The output's values. They are None if it has the answer's labels in another order."""
        lines = text.split("\n")
        rest_of = {line: covered(line, self._fixed_spans(line)) for line in set(lines)}
        rest = "\n".join(rest_of[line] for line in lines)
        is_in_order = self.answers.keeps_the_labels_in_order(answer, expected, text, rest)
        return Reading(self.answers.values_in(rest) if is_in_order else None, rest)

    def _fixed_spans(self, line: str) -> Iterator[Span]:
        yield from self.answers.fixed_spans(line)
        yield from (prompt.span() for prompt in self._prompts.finditer(line))
        yield from self._ends_of_prompts(line)
        for label in self._always.finditer(line):
            yield from self._spans_in(label, with_numbers=True)
        # If answers are words, a line with no value may be a second answer, so it stays uncovered.
        if not self._values_have_words or self._has_a_value(line):
            for label in self._sometimes.finditer(line):
                yield from self._spans_in(label, with_numbers=False)
        if not (self.answers.is_drawing or self.answers.is_copy):
            for token in TOKEN.finditer(line):
                if self._is_punctuation(token[0]):
                    yield token.span()

    def _ends_of_prompts(self, line: str) -> Iterator[Span]:
        """The spans of prompts' ends that hold numbers, such as `(0-10):` in `Nota %d (0-10):`.

        Such an end counts only if a word comes before it.
        """
        if self._prompt_ends.search(line):
            for clause in CLAUSE.finditer(line):
                end = self._prompt_ends.search(line, *clause.span())
                if end and any(map(str.isalpha, line[clause.start() : end.start()])):
                    yield end.span()

    def _spans_in(self, label: re.Match[str], with_numbers: bool) -> Iterator[Span]:
        """The spans of a label's tokens, but not of a token that could be a value or negate one."""
        for token in TOKEN.finditer(label.string, *label.span()):
            if is_word(token[0]) or is_mark(token[0]):
                is_a_value = folded(token[0]) in self.answers.known_values
                is_fixed = not is_a_value and not self._negates(token, label)
            else:
                is_fixed = with_numbers or self._is_a_label(token[0])
            if is_fixed:
                yield token.span()

    def _negates(self, token: re.Match[str], label: re.Match[str]) -> bool:
        word = folded(token[0])
        if not NEGATION.fullmatch(word) or word in self.answers.fixed_words:
            return False
        if self._values_have_words or self.answers.fixed_words:
            return True
        # The answers are only numbers. The `no` in `no es 3` negates the 3, but the one in
        # `que no se mueven 3` does not.
        return label.string[token.end() : label.end()].strip() in ("", "es", "is", "'t")

    def _is_punctuation(self, token: str) -> bool:
        """Whether the token is a mark that the source's strings have, and that no answer has.

        Any mark outside ASCII counts, since the source may write it with an escape.
        """
        is_spelled_out = token in self._marks or not token.isascii()
        return is_mark(token) and is_spelled_out and token not in self.answers.known_values

    def _has_a_value(self, line: str) -> bool:
        tokens = TOKEN.findall(folded(line))
        return any(token in self.answers.known_values or token[-1].isdigit() for token in tokens)

    def _has_a_label(self, part: str) -> bool:
        return any(self._is_a_label(token) for token in TOKEN.findall(part))

    def _is_a_label(self, token: str) -> bool:
        """`R1` is a label where all values are numbers, but not where `h1` is a value."""
        if is_word(token):
            return folded(token) not in self.answers.known_values
        return token[0].isalpha() and not self._values_have_letters


def _printed_parts(literals: Sequence[str]) -> Iterator[str]:
    """The parts of the strings that are printed as they are written, and their prompts.

    `"Sum: total %d\\n"` gives `Sum: total` and `Sum:`.
    """
    for literal in literals:
        for part in NOT_AS_WRITTEN.split(ESCAPED_ACCENT.sub("\ufffd", literal)):
            yield part.strip()
            yield from (part[: end.end()].strip() for end in PROMPT_END.finditer(part))


def _is_before_a_read(part: str, code: str) -> bool:
    """Whether the part is surely a prompt. By its text, `Total:` could be a prompt or a label."""
    pattern = _pattern(part)
    return bool(re.search(rf"{IN_AN_INPUT_CALL}{pattern}|{pattern}{THEN_A_READ}", code, re.VERBOSE))


def _is_in_all(part: str, texts: Sequence[str]) -> bool:
    pattern = re.compile(_pattern(part))
    return all(pattern.search(text) for text in texts)


def _any_of(parts: Collection[str]) -> re.Pattern[str]:
    """A pattern for any of the parts. It tries the longest first, as one may hold another."""
    longest_first = sorted(parts, key=lambda part: (-len(part), part))
    return re.compile("|".join(map(_pattern, longest_first)) or "(?!)")


def _pattern(part: str) -> str:
    """A pattern that finds the part in an output. `R1` is found in `R1:5`, but not in `R12`."""
    pattern = r"\s*".join(re.escape(word) for word in part.split())
    # A source and its output may spell an accent differently.
    pattern = re.sub(r"[^\0-\x7f]+", lambda _: r"[^\0-\x7f]+", pattern)
    is_short = len(part) < 3
    if part[0].isdigit():
        pattern = r"(?<!\w)" + pattern
    elif is_short and part[0].isalpha():
        pattern = r"(?<![^\W\d])" + pattern
    if part[-1].isdigit() or (is_short and part[-1].isalpha()):
        pattern += r"(?!\w|\.\d)"
    return pattern


def counting_slots(outputs: Sequence[str]) -> set[Slot]:
    """The slots that hold a counter, such as the place of the 2 in `Row 2:`.

    A counter must rise in some output, and must pass `_only_counts` in every output.
    """
    rising, spoiled = set(), set()
    for output in outputs:
        numbers_in: dict[Slot, list[int]] = {}
        for match in filter(_may_count, NUMBER_IN_ITS_SLOT.finditer(output)):
            numbers_in.setdefault(_slot(match), []).append(int(match["number"]))
        for slot, numbers in numbers_in.items():
            if not _only_counts(numbers):
                spoiled.add(slot)
            elif max(numbers) > numbers[0]:
                rising.add(slot)
    # A number with nothing around it is no part of a prompt.
    return rising - spoiled - {("", "")}


def without_counters(output: str, slots: Collection[Slot]) -> str:
    def unless_it_counts(match: re.Match[str]) -> str:
        return match["before"] + " " if _may_count(match) and _slot(match) in slots else match[0]

    return NUMBER_IN_ITS_SLOT.sub(unless_it_counts, output)


def _may_count(match: re.Match[str]) -> bool:
    return match["number"].isdecimal() and len(match["number"]) <= MOST_DIGITS


def _slot(match: re.Match[str]) -> Slot:
    return match["before"].strip(), match["after"].strip()


def _only_counts(numbers: Sequence[int]) -> bool:
    """Whether the numbers start at 0 or 1, and each repeats the last, adds 1, or starts again."""
    first = numbers[0]
    steps = itertools.pairwise(numbers)
    return first <= 1 and all(number in (last, last + 1, first) for last, number in steps)
