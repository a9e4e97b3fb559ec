"""A sentence with its blanks filled in. It stays data until someone writes it out."""

from collections.abc import Iterable

from support.sentences.english import Sentence


class Message:
    def __init__(self, sentence: Sentence, **blanks: "Text | float") -> None:
        self.sentence = sentence
        self.blanks = blanks


# A plain string is other people's words, such as a compiler's.
Text = str | Sentence | Message


def write(text: Text) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, Sentence):
        return write(Message(text))
    blanks = {
        name: value if isinstance(value, int | float) else write(value)
        for name, value in text.blanks.items()
    }
    return text.sentence.value.format(**blanks)


def write_lines(texts: Iterable[Text]) -> str:
    return "\n".join(write(text) for text in texts)


def case_count(count: int) -> Text:
    return Sentence.ONE_CASE if count == 1 else Message(Sentence.CASES, count=count)
