"""A sentence with its blanks filled in. It becomes a string only when we know the language."""

import errno
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from support.sentences.english import Sentence
from support.sentences.spanish import SPANISH
from support.text import sections

# The values of --lang.
LANGS = ("en", "es")


class Message:
    def __init__(self, sentence: Sentence, **blanks: "Text | float") -> None:
        self.sentence = sentence
        self.blanks = blanks


@dataclass(frozen=True)
class Translated:
    """Words that come from elsewhere, such as a mutant's. The Spanish may be missing."""

    english: str
    spanish: str


# A plain string is the same in any language: a file's name, say, or a compiler's words.
Text = str | Sentence | Message | Translated


def write(text: Text, lang: str = "en") -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, Translated):
        return text.spanish if lang == "es" and text.spanish else text.english
    if isinstance(text, Sentence):
        return write(Message(text), lang)
    blanks = {
        name: value if isinstance(value, int | float) else write(value, lang)
        for name, value in text.blanks.items()
    }
    template = SPANISH[text.sentence] if lang == "es" else text.sentence.value
    return template.format(**blanks)


def write_lines(texts: Iterable[Text], lang: str = "en") -> str:
    return "\n".join(write(text, lang) for text in texts)


def write_sections(parts: Mapping[Text, Text], lang: str) -> str:
    return sections({write(title, lang): write(text, lang) for title, text in parts.items()})


def case_count(count: int) -> Text:
    return Sentence.ONE_CASE if count == 1 else Message(Sentence.CASES, count=count)


def cause_of(error: OSError) -> Text:
    """The system's error messages are in English, so a Spanish text gets the error's code, such as
    ENOSPC."""
    return Translated(
        error.strerror or type(error).__name__, errno.errorcode.get(error.errno or 0, "")
    )
