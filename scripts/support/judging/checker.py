"""Asks a problem's checker whether an output is right. It is called as testlib's checkers are."""

import re
from pathlib import Path

from support.errors import ScriptError
from support.files import scratch_folder
from support.judging.solutions import is_solution
from support.problem.cases import Case, ToolFailed
from support.run.compilers import Executable
from support.run.process import Run
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write
from support.text import about_a_run, excerpt
from support.workspace import fixtures_of

RIGHT = 0
WRONG = (1, 2)
# A checker in Python or Java exits with 1 when it crashes, and 1 also means a wrong answer.
CRASH = re.compile(rb"^(Traceback \(most recent call last\)|Exception in thread )", re.MULTILINE)


class CheckerFailed(ToolFailed):
    """The checker gave no verdict."""

    def __init__(self, checker: Executable, case: Case, run: Run) -> None:
        message = f"the checker failed on {case.label}: {write(run.ending)}"
        super().__init__(message, about_a_run(case.given, run.stderr + run.output), case)
        path = checker.project.main if checker.project else Path(checker.command[0])
        self.checker = path.name


def of_problem(problem: str) -> Path | None:
    found = sorted(
        path for path in fixtures_of(problem).glob("tools/checker.*") if is_solution(path)
    )
    if len(found) > 1:
        raise ScriptError(f"{problem} has two checkers: {found[0].name} and {found[1].name}")
    return found[0] if found else None


def objections(checker: Executable, case: Case, output: bytes) -> list[Text]:
    """The checker's objections to the output. The list is empty if it accepts it."""
    with scratch_folder() as scratch:
        paths = []
        for name, content in [("input", case.given), ("output", output), ("answer", case.answer)]:
            (scratch / name).write_bytes(content)
            paths.append(str(scratch / name))
        run = checker.run(b"", arguments=paths)
    if run.broke_a_limit or run.status not in (RIGHT, *WRONG) or CRASH.search(run.stderr):
        raise CheckerFailed(checker, case, run)
    if run.status == RIGHT:
        return []
    said = excerpt((run.stderr + run.output).strip())
    return [Message(Sentence.CHECKER_SAID, message=said or Sentence.NOTHING)]
