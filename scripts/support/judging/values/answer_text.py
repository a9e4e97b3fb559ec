"""Separates the values in a problem's answers from the text that the model prints around them."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from support.judging.values import tokens
from support.judging.values.shared_phrases import Phrase, labels_in, pattern_of, shared_phrases
from support.judging.values.tokens import (
    COVER,
    LETTER_OR_DIGIT,
    TOKEN,
    Span,
    covered,
    folded,
    is_mark,
    is_word,
    text_of,
)
from support.problem.cases import Case

# On a line with words or numbers, these signs are only punctuation. Any other sign in an answer,
# such as `+` or `*`, is a value.
PUNCTUATION = re.compile(r"""[,;¡¿="$€%°]|(?<=\S)[.:!?](?!\S)""")
# These words are no labels, unless a : or = follows. A student may put them in any order.
SMALL_WORDS = re.compile(r"(el|l[ao]s?|una?|y|o|de|del|es|son|the|an?|and|of|is|are)\b(?!\s*[:=])")


class Reading(NamedTuple):
    """A text, split into its values and its fixed parts, such as prompts and labels.

    For `Sum: 7`, `values` is `["7"]`. `rest` is the same text, with `COVER` in place of each
    character of `Sum:`.
    """

    # It is None if the output's values cannot be compared with the answer's.
    values: list[str] | None
    rest: str


class AnswerText:
    def __init__(self, cases: Sequence[Case]) -> None:
        answers = [text_of(case.answer) for case in cases]
        # If all the answers are the same, we cannot tell a label from a value, so all is a value.
        is_whole = len({answer.strip() for answer in answers}) < 2
        self._phrases = [] if is_whole else _fixed_phrases(cases, answers)
        self.fixed_words = {token for phrase in self._phrases for token in phrase if is_word(token)}
        rests = [covered(answer, self.fixed_spans(answer)) for answer in answers]
        first, *others = [Counter(labels_in(folded(answer))) for answer in answers]
        varying = {word for word in first if any(other[word] != first[word] for other in others)}
        # The labels that some answers have more often than others, such as `par:` and `impar:`.
        # The order of such labels may be a part of the answer.
        self._varying_labels = varying & self.fixed_words

        self.is_drawing = not any(LETTER_OR_DIGIT.search(rest) for rest in rests)
        # Whether each answer has just the input's words. Then the task is to change spacing or
        # punctuation, so neither is forgiven.
        self.is_copy = not self.is_drawing and all(
            _words_and_numbers(text_of(case.given)) == _words_and_numbers(rest)
            for case, rest in zip(cases, rests, strict=True)
        )
        if not (is_whole or self.is_copy):
            rests = [_without_punctuation(rest) for rest in rests]
        # Each token that is a value in some answer, in lower case and with no accents.
        self.known_values = {token for rest in rests for token in TOKEN.findall(folded(rest))}

        tokens_of_each = [_words_and_numbers(folded(rest)) for rest in rests]
        # Whether the values are words, such as `Es primo`, and no numbers.
        self.is_in_words = not (self.is_drawing or self.is_copy) and all(
            is_word(token) for some in tokens_of_each for token in some
        )
        self._wordings = set(map(tuple, tokens_of_each)) if self.is_in_words else set()

    def is_another_answer(self, values: Sequence[str], expected: Sequence[str]) -> bool:
        """Whether the words among the values, in any letter case, are another case's answer."""
        words, right = (tuple(map(folded, filter(is_word, each))) for each in (values, expected))
        return bool(words) and words != right and words in self._wordings

    def fixed_spans(self, text: str) -> Iterator[Span]:
        return _spans_of(self._phrases, text)

    def values_of(self, answer: bytes) -> list[str]:
        return self.values_in(self._covered(text_of(answer)))

    def reading_of(self, answer: bytes) -> Reading:
        rest = self._covered(text_of(answer))
        return Reading(self.values_in(rest), rest)

    def values_in(self, covered_text: str) -> list[str]:
        return tokens.as_one_value(covered_text) if self.is_copy else tokens.values_in(covered_text)

    def differs_only_in_spacing(self, answer: bytes, output: bytes) -> bool:
        """Whether only the spacing differs, in a problem where spacing does not matter."""
        if self.is_drawing or self.is_copy:
            return False
        return tokens.values_in(text_of(answer)) == tokens.values_in(text_of(output))

    def keeps_the_labels_in_order(
        self, answer: str, expected: Reading, output: str, covered_output: str
    ) -> bool:
        """Whether the output has the answer's labels in the answer's order.

        `Mayor: 1 Menor: 2` has the same values as `Menor: 1 Mayor: 2`, but says the opposite.
        """
        if self._swaps_labels(answer, output):
            return False
        if not self._phrases or len(expected.values or []) < 2:
            return True
        places = self._places_of_labels(answer, expected.rest)
        if not places:
            return True
        # A title or a last message may have a label's word too. So we ignore the lines after the
        # last value, and take the last use of each word in the others.
        lines = covered_output.rstrip(f"{COVER} \t\r\n").count("\n") + 1
        words = TOKEN.findall(folded("\n".join(output.split("\n")[:lines])))
        last_first = [places[word] for word in dict.fromkeys(reversed(words)) if word in places]
        return last_first == sorted(last_first, reverse=True)

    def in_the_outputs_order(self, answer: str, expected: Reading, output: str) -> list[str]:
        """The answer's values, in the order in which the output has their labels.

        For the answer `Menor: 1 Mayor: 2` and the output `Mayor: … Menor: …`, they are 2 and 1. The
        list is empty if the output lacks a label.
        """
        values, places = expected.values or [], self._places_of_labels(answer, expected.rest)
        # For each place among the values that has a label, where the output has that label last.
        words = TOKEN.findall(folded(output)) if places else []
        found_at = {places[word]: at for at, word in enumerate(words) if word in places}
        cuts = sorted({0, *places.values(), len(values)})
        # A label stands before its values or else, as in `1 es el menor`, after them.
        for side in (0, 1):
            groups = {pair[side]: values[pair[0] : pair[1]] for pair in itertools.pairwise(cuts)}
            if groups.keys() <= found_at.keys():
                order = sorted(groups, key=found_at.__getitem__)
                return [value for place in order for value in groups[place]]
        return []

    def _swaps_labels(self, answer: str, output: str) -> bool:
        if len(self._varying_labels) < 2:
            return False
        right, printed = (
            [word for word in labels_in(folded(text)) if word in self._varying_labels]
            for text in (answer, output)
        )
        return len(right) == len(printed) and right != printed

    def _places_of_labels(self, answer: str, covered_answer: str) -> dict[str, int]:
        """For each fixed word that the answer has once, how many values come before it."""
        plain = folded(answer)
        counts = Counter(TOKEN.findall(plain))
        places, values = {}, 0
        for token in TOKEN.finditer(plain):
            word, start = token[0], token.start()
            if covered_answer[start] != COVER:
                values += 1
            elif is_word(word) and counts[word] == 1 and not SMALL_WORDS.match(plain, start):
                places[word] = values
        return places

    def _covered(self, answer: str) -> str:
        marks = [mark for mark in PUNCTUATION.finditer(answer) if mark[0] not in self.known_values]
        return covered(answer, [*self.fixed_spans(answer), *(mark.span() for mark in marks)])


def _fixed_phrases(cases: Sequence[Case], answers: Sequence[str]) -> list[Phrase]:
    """The phrases that all the answers share, and that therefore are no values.

    Without those phrases, each answer must still have a value, and different answers must still
    differ. Until that holds, we drop phrases from the end of the list.
    """
    phrases = shared_phrases(cases)
    different_answers = _count_different(answers) if phrases else 0
    while phrases:
        rests = [covered(answer, _spans_of(phrases, answer)) for answer in answers]
        # ¡ and ¿ may stand just before a fixed phrase. They do not count as values.
        all_have_values = all(TOKEN.search(re.sub("[¡¿]", "", rest)) for rest in rests)
        if all_have_values and _count_different(rests) == different_answers:
            break
        phrases.pop()
    return phrases


def _count_different(texts: Sequence[str]) -> int:
    return len({tuple(TOKEN.findall(folded(text))) for text in texts})


def _spans_of(phrases: Sequence[Phrase], text: str) -> Iterator[Span]:
    plain = folded(text) if phrases else ""
    for phrase in phrases:
        yield from (match.span() for match in pattern_of(phrase).finditer(plain))


def _words_and_numbers(text: str) -> list[str]:
    return [token for token in TOKEN.findall(text) if not is_mark(token)]


def _without_punctuation(text: str) -> str:
    """The text without punctuation. A line with no word or number is a drawing, and keeps it."""
    lines = text.split("\n")
    return "\n".join(
        PUNCTUATION.sub(" ", line) if LETTER_OR_DIGIT.search(line) else line for line in lines
    )
