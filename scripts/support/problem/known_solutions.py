"""The right and the known-wrong solutions of a problem, and what each says about itself."""

import re
from dataclasses import dataclass
from pathlib import Path

from support.files import read_text
from support.run.languages.table import language_of
from support.workspace import fixtures_of

COMMENT = re.compile(
    r'''
      /\* (.*?) \*/                                # a block of C
    | """ (.*?) """                                # a docstring
    | ( (?: ^[ \t]* (?://|\#(?=[ ])) [^\n]* \n? )+ )  # lines that start with // or #
    ''',
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
MARGIN = re.compile(r"^\s*(//!?|#|\*)", re.MULTILINE)
# Such as `Verdict: AC, usaco: WA`.
VERDICT_LINE = re.compile(r"\b[Vv]erdict:(.*)")
FORMAT_AND_VERDICT = re.compile(r"(?:([\w-]+): *)?\b(AC|WA|TLE|MLE|RE|CE)\b")


@dataclass(frozen=True)
class KnownSolution:
    path: Path
    text: str

    @property
    def is_right(self) -> bool:
        return self.path.stem == "right"

    @property
    def mistake(self) -> str:
        """The first sentence of the first comment, as a part of a sentence of ours."""
        comment = COMMENT.search(self.text)
        lines = MARGIN.sub("", "".join(comment.groups(""))) if comment else ""
        words = VERDICT_LINE.sub("", lines).split()
        description = re.sub(r"^Wrong[^:.]*: ", "", " ".join(words))
        first_sentence = description.split(". ")[0].rstrip(".")
        return first_sentence or self.path.stem.replace("-", " ")

    def verdict(self, format: str) -> str:
        """The name of the verdict that the fixtures of `format` must give it."""
        by_format = {"": "AC" if self.is_right else "WA"}
        for line in VERDICT_LINE.findall(self.text):
            by_format.update(FORMAT_AND_VERDICT.findall(line))
        return by_format.get(format, by_format[""])


def of_problem(problem: str) -> list[KnownSolution]:
    paths = sorted(fixtures_of(problem).glob("solutions/[!.]*"))
    return [KnownSolution(path, read_text(path)) for path in paths if language_of(path)]


def right_one(problem: str) -> Path | None:
    for solution in of_problem(problem):
        if solution.is_right:
            return solution.path
    return None
