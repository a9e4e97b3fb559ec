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
# From `es:` at the start of a line of a comment, as far as the end of the comment or a blank line.
SPANISH = re.compile(r"^\s*es:([\s\S]*?)(?=\n\s*\n|\Z)", re.MULTILINE)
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
        """The first sentence of the first comment, in a form that can follow "likely mistake:"."""
        comments = [SPANISH.sub("", comment) for comment in self._comments()]
        # An `es:` comment may come first, and leaves nothing behind.
        first = next((comment for comment in comments if comment.strip()), "")
        description = re.sub(r"^Wrong[^:.]*: ", "", " ".join(first.split()))
        return _first_sentence(description) or self.path.stem.replace("-", " ")

    @property
    def mistake_in_spanish(self) -> str:
        """The same, from a comment that starts with `es:`. It is empty if there is none."""
        for comment in self._comments():
            if spanish := SPANISH.search(comment):
                return _first_sentence(" ".join(spanish[1].split()))
        return ""

    def _comments(self) -> list[str]:
        """The comments' texts, without their comment marks and their `Verdict:` lines."""
        texts = ["".join(comment.groups("")) for comment in COMMENT.finditer(self.text)]
        return [VERDICT_LINE.sub("", MARGIN.sub("", text)) for text in texts]

    def verdict(self, format: str) -> str:
        """The name of the verdict that the fixtures of `format` must give it."""
        by_format = {"": "AC" if self.is_right else "WA"}
        for line in VERDICT_LINE.findall(self.text):
            by_format.update(FORMAT_AND_VERDICT.findall(line))
        return by_format.get(format, by_format[""])


def _first_sentence(text: str) -> str:
    return text.split(". ")[0].rstrip(".")


def of_problem(problem: str) -> list[KnownSolution]:
    paths = sorted(fixtures_of(problem).glob("solutions/[!.]*"))
    return [KnownSolution(path, read_text(path)) for path in paths if language_of(path)]


def right_one(problem: str) -> Path | None:
    for solution in of_problem(problem):
        if solution.is_right:
            return solution.path
    return None
