"""The sample solutions of a problem, and what each says about itself."""

import re
from dataclasses import dataclass
from pathlib import Path

from support.problem import fixtures
from support.run import compilers

COMMENT = re.compile(
    r'/\*(.*?)\*/|"""(.*?)"""|((?:^[ \t]*(?://|#(?= ))[^\n]*\n?)+)', re.DOTALL | re.MULTILINE
)
# Such as `Verdict: AC, usaco: WA`.
VERDICTS = re.compile(r"\b[Vv]erdict:(.*)")
VERDICT = re.compile(r"(?:([\w-]+): *)?\b(AC|WA|TLE|MLE|RE|CE)\b")


@dataclass(frozen=True)
class Sample:
    path: Path
    text: str

    @property
    def is_right(self) -> bool:
        return self.path.stem == "right"

    @property
    def mistake(self) -> str:
        """The first sentence of the first comment, as a part of a sentence of ours."""
        comment = COMMENT.search(self.text)
        text = re.sub(r"(?m)^\s*(//!?|#|\*)", "", "".join(comment.groups("")) if comment else "")
        text = re.sub(r"^Wrong[^:.]*: ", "", " ".join(VERDICTS.sub("", text).split()))
        return text.split(". ")[0].rstrip(".") or self.path.stem.replace("-", " ")

    def verdict(self, format: str) -> str:
        """What the fixtures of `format` must give it."""
        stated = dict(VERDICT.findall(" ".join(VERDICTS.findall(self.text))))
        return str(stated.get(format) or stated.get("") or ("AC" if self.is_right else "WA"))


def samples(problem: str) -> list[Sample]:
    paths = sorted(filter(compilers.language, fixtures.folder(problem).glob("solutions/[!.]*")))
    return [Sample(path, path.read_text(encoding="utf-8", errors="replace")) for path in paths]
