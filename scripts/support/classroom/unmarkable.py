"""The case of a student who gets no mark."""

from support.sentences.message import Text


class Unmarkable(Exception):
    """The reason goes to the teacher and to the student."""

    def __init__(self, reason: Text) -> None:
        super().__init__()
        self.reason = reason
