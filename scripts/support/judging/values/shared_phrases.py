"""Finds the phrases that all of a problem's answers share, such as a model's prompts."""

import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from support.judging.values.tokens import PROMPT_ENDS, TOKEN, folded, is_word, text_of
from support.problem.cases import Case

LINE_END = "\n"
TOKEN_OR_LINE_END = re.compile(r"\n(?!\s*\n) |" + TOKEN.pattern, re.VERBOSE)
# Lining two answers up takes time as the square of their length, so only their ends are used.
TOKENS_AT_AN_END = 1000

# Tokens that follow each other, in lower case and with no accents.
Phrase = list[str]


def shared_phrases(cases: Sequence[Case]) -> list[Phrase]:
    """In their order. Each has a word that does not depend on the input."""
    answers = [TOKEN_OR_LINE_END.findall(f"\n{folded(text_of(case.answer))}\n") for case in cases]
    steady = _steady_words(answers, cases)
    if not steady:
        return []
    phrases = [phrase for run in _shared_runs(answers) for phrase in _phrases_in(run)]
    return [phrase for phrase in phrases if steady.intersection(phrase)]


def _steady_words(answers: Sequence[list[str]], cases: Sequence[Case]) -> set[str]:
    """Those that every answer has equally often, and that are not copied from every input."""
    first, *others = [Counter(tokens) for tokens in answers]
    words = {token for token in first if is_word(token)}
    steady = {word for word in words if all(other[word] == first[word] for other in others)}
    copied = set(steady)
    for case in cases:
        if copied:
            copied.intersection_update(TOKEN.findall(folded(text_of(case.given))))
    return steady - copied


def _shared_runs(answers: Sequence[list[str]]) -> list[list[str]]:
    """The stretches with a word in them that stand unbroken in every answer, in the same order."""
    shortest, *others = sorted(map(_ends_of, answers), key=len)
    runs = [shortest]
    for tokens in others:
        # No answer has an empty token, so two runs never grow together.
        so_far = [token for run in runs for token in [*run, ""]]
        blocks = SequenceMatcher(None, so_far, tokens, autojunk=False).get_matching_blocks()
        runs = [tokens[start : start + size] for _, start, size in blocks]
        runs = [run for run in runs if any(map(is_word, run))]
    return runs


def _ends_of(tokens: list[str]) -> list[str]:
    return tokens[:TOKENS_AT_AN_END] + tokens[TOKENS_AT_AN_END:][-TOKENS_AT_AN_END:]


def _phrases_in(run: list[str]) -> Iterator[Phrase]:
    """A phrase starts with its line or its first word, and ends with its line, its prompt or its
    last word. So the 3 of `Dame 3 notas:` is inside one, and the 2 of `Primos: 2 3 5` is not."""
    closers = (LINE_END, *PROMPT_ENDS)
    cuts = [place for place, token in enumerate(run, 1) if token in (*closers, "=")]
    for start, end in itertools.pairwise([0, *cuts, len(run)]):
        words = [place for place in range(start, end) if is_word(run[place])]
        if not words:
            continue
        if start == 0 or run[start - 1] != LINE_END:
            start = words[0]
        if run[end - 1] not in closers:
            end = words[-1] + 1
        yield [token for token in run[start:end] if token != LINE_END]
