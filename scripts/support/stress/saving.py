"""Keeps each input that has broken something, in target/stress/PROBLEM/."""

import hashlib
from dataclasses import dataclass

from support import workspace
from support.errors import ScriptError
from support.files import replace_file, shown
from support.judging.model import Model
from support.problem.cases import Case, ToolFailed
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write


def save(problem: str, case: Case, with_its_answer: bool) -> str:
    """Gives the input's path, to show. Its name is a hash, so no other input is replaced."""
    name = hashlib.sha256(case.given).hexdigest()[:8]
    path = workspace.TARGET / "stress" / problem / f"{name}.in"
    replace_file(path, case.given)
    if with_its_answer:
        replace_file(path.with_suffix(".out"), case.answer)
    return shown(path)


def save_the_input(problem: str, case: Case) -> Text:
    """For an input that has no answer to trust. Gives the sentence that names its file."""
    return Message(Sentence.INPUT_SAVED_AS, path=save(problem, case, with_its_answer=False))


@dataclass(frozen=True)
class SavingModel(Model):
    """A model whose errors name a saved input. It is for work that goes on after such an error."""

    problem: str

    def answer(self, case: Case, given: bytes | None = None) -> bytes:
        try:
            return super().answer(case, given)
        except ToolFailed as error:
            saved = write(save_the_input(self.problem, case))
            raise ScriptError(f"{error}. {saved}", error.details) from error
