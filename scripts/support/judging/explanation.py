"""Why an answer is right, in the words of the problem's own program."""

import re

from support import workspace
from support.errors import ScriptError
from support.judging.records import run_on
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run import cargo
from support.run.compilers import Executable
from support.run.confinement import TRUSTED
from support.terminal import tell
from support.text import excerpt

# How much of an input or of an explanation a report shows.
MOST_LINES = 120
# The line under a picture of a board.
AXIS = re.compile(r"^ +\+-+$", re.MULTILINE)


def explainer(problem: str) -> Executable | None:
    """The problem's own program, or None if it has no crate or cargo cannot build that."""
    if problem not in workspace.problems():
        return None
    try:
        return Executable([cargo.build(problem)], reach=TRUSTED)
    except ScriptError as error:
        tell(f"the feedback will explain no answer: {error}")
        return None


def explanation(ours: Executable | None, case: Case, rules: Rules, lang: str) -> str:
    """What our program's `--explain` prints for the case. It is empty if there is no such text.

    A user's case may belong to another problem of the same name. So we first check that our
    program gives the case's answer.
    """
    if ours is None:
        return ""
    record = run_on(ours, case, rules)
    if record.verdict != Verdict.AC:
        return ""
    # English needs no flag, which a user's own program may not know.
    in_spanish = ["--lang", lang] if lang != "en" else []
    run = ours.run(case.given, arguments=["--explain", *in_spanish])
    if run.status != 0 or run.output == record.run.output:
        return ""
    return _before_a_second_picture(excerpt(run.output, MOST_LINES))


def _before_a_second_picture(text: str) -> str:
    """The text before its second picture of a board. The first one shows caballo's best plan."""
    paragraphs = text.split("\n\n")
    pictures = [place for place, paragraph in enumerate(paragraphs) if AXIS.search(paragraph)]
    return "\n\n".join(paragraphs[: pictures[1]]) if len(pictures) > 1 else text
