"""Finds the phrases that all of a problem's answers share, such as a model's prompts."""

import functools
import itertools
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from support.judging.values.tokens import (
    NUMBER,
    PROMPT_ENDS,
    TOKEN,
    folded,
    is_mark,
    is_word,
    text_of,
)
from support.problem.cases import Case

LINE_END = "\n"
TOKEN_OR_LINE_END = re.compile(r"\n(?!\s*\n) |" + TOKEN.pattern, re.VERBOSE)
CLOSERS = (LINE_END, *PROMPT_ENDS)
# The last word before a colon, as in `Total:` and `Caso 7:`.
LABEL = re.compile(r"\b([^\W\d_]+)\b[^\w:\n]*(?:\d+[^\w:\n]*)?:")
# To align two answers takes quadratic time, so we shorten them. Of many lines such as `Caso 1: 5`,
# `Caso 2: 8`, we keep the first few. If an answer is still long, we keep only its two ends.
CLAUSES_OF_A_KIND = 10
TOKENS_AT_AN_END = 1000

# Tokens that follow each other, in lower case and with no accents.
Phrase = tuple[str, ...]
# In a phrase, this stands for the 7 of `Caso 7:`. No answer has such a token.
ANY_NUMBER = "0..."


def shared_phrases(cases: Sequence[Case]) -> list[Phrase]:
    """The shared phrases, in order. Each has a word that does not depend on the input."""
    texts = [folded(text_of(case.answer)) for case in cases]
    answers = [TOKEN_OR_LINE_END.findall(f"\n{text}\n") for text in texts]
    steady = _steady_words(texts, answers, cases)
    if not steady:
        return []
    runs = _shared_runs([_without_repeats(tokens, steady) for tokens in answers])
    phrases = [phrase for run in runs for phrase in _phrases_in(run) if steady.intersection(phrase)]
    numbered = {shape for shape in set(map(_shape_of, phrases)) if _is_numbered(shape, texts)}
    phrases = [_shape_of(each) if _shape_of(each) in numbered else each for each in phrases]
    return list(dict.fromkeys(phrases))


def labels_in(text: str) -> list[str]:
    return LABEL.findall(text)


@functools.cache
def pattern_of(phrase: Phrase) -> re.Pattern[str]:
    """A pattern that finds the phrase, with any spacing, in a text that `folded` has made."""
    any_number = rf"({NUMBER.pattern})(?!\d)"
    tokens = [any_number if token == ANY_NUMBER else re.escape(token) for token in phrase]
    pattern = r"[^\S\n]*".join(tokens)
    # The phrase `kg` must match in `2kg`, but not inside a longer word such as `kgf`.
    if not is_mark(phrase[0]):
        pattern = (r"(?<![^\W\d])" if phrase[0][0].isalpha() else r"(?<![\w.-])") + pattern
    if not is_mark(phrase[-1]):
        pattern += r"(?!\w|\.\d)"
    return re.compile(pattern)


def _steady_words(
    texts: Sequence[str], answers: Sequence[list[str]], cases: Sequence[Case]
) -> set[str]:
    """The words that every answer has equally often, or that every answer has as a label.

    A word that is in every input does not count, because the answers may just copy it from there.
    """
    first, *others = [Counter(tokens) for tokens in answers]
    words = {token for token in first if is_word(token)}
    steady = {word for word in words if all(other[word] == first[word] for other in others)}
    steady |= words.intersection(*map(labels_in, texts))
    copied = set(steady)
    for case in cases:
        if copied:
            copied.intersection_update(TOKEN.findall(folded(text_of(case.given))))
    return steady - copied


def _without_repeats(tokens: list[str], steady: set[str]) -> list[str]:
    """The tokens, with only the first few of the clauses that have the same `steady` words.

    A clause ends at a line end, or at the end of a prompt.
    """
    kept: list[str] = []
    seen: Counter[Phrase] = Counter()
    ends = [place for place, token in enumerate(tokens, 1) if token in CLOSERS]
    kept_up_to = 0
    for start, end in itertools.pairwise([0, *ends]):
        kind = tuple(token for token in tokens[start:end] if token in steady)
        seen[kind] += 1
        if seen[kind] <= CLAUSES_OF_A_KIND:
            # After a gap we keep the token before the clause, which shows if it starts a line.
            kept += tokens[start:end] if start == kept_up_to else tokens[start - 1 : end]
            kept_up_to = end
    return kept


def _shape_of(phrase: Phrase) -> Phrase:
    return tuple(ANY_NUMBER if NUMBER.fullmatch(token) else token for token in phrase)


def _is_numbered(shape: Phrase, texts: Sequence[str]) -> bool:
    """Whether the phrase is numbered in the same way in every answer: `Caso 1:`, `Caso 2:`."""
    if ANY_NUMBER not in shape:
        return False
    numbers = [pattern_of(shape).findall(text) for text in texts]
    longest = max(numbers, key=len)
    return len(set(longest)) > 1 and all(each == longest[: len(each)] for each in numbers)


def _shared_runs(answers: Sequence[list[str]]) -> list[list[str]]:
    """The runs of tokens that are in every answer, in the same order, and that have a word."""
    shortest, *others = sorted(map(_ends_of, answers), key=len)
    runs = [shortest]
    for tokens in others:
        # An empty token matches nothing in an answer, so it keeps two runs from being joined.
        so_far = [token for run in runs for token in [*run, ""]]
        blocks = SequenceMatcher(None, so_far, tokens, autojunk=False).get_matching_blocks()
        runs = [tokens[start : start + size] for _, start, size in blocks]
        runs = [run for run in runs if any(map(is_word, run))]
    return runs


def _ends_of(tokens: list[str]) -> list[str]:
    return tokens[:TOKENS_AT_AN_END] + tokens[TOKENS_AT_AN_END:][-TOKENS_AT_AN_END:]


def _phrases_in(run: list[str]) -> Iterator[Phrase]:
    """Cuts a run of shared tokens into phrases, and drops the shared values between them.

    A phrase starts at a line's start or at a word. It ends at a line's end, a prompt's end or a
    word. So the 3 of `Dame 3 notas:` is in a phrase, and the 2 of `Primos: 2 3 5` is not.
    """
    cuts = [place for place, token in enumerate(run, 1) if token in (*CLOSERS, "=")]
    for start, end in itertools.pairwise([0, *cuts, len(run)]):
        words = [place for place in range(start, end) if is_word(run[place])]
        if not words:
            continue
        if start == 0 or run[start - 1] != LINE_END:
            start = words[0]
        if run[end - 1] not in CLOSERS:
            end = words[-1] + 1
        yield tuple(token for token in run[start:end] if token != LINE_END)
