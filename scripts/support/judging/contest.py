"""Judges a solution as a contest does: until its first failure."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from support.errors import MissingTool
from support.files import scratch_folder
from support.judging import tries
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run import compilers
from support.run.cargo import CrateProgram
from support.run.compilers import Executable
from support.run.languages.recipe import Project
from support.sentences.message import write_lines
from support.terminal import progress
from support.text import printable


@dataclass(frozen=True)
class Judgement:
    verdict: Verdict
    detail: str = ""
    # The time of the slowest case that ran.
    seconds: float = 0.0
    failing_case: Case | None = None
    # The compiler's flag for the language's version, unless the first one that we tried worked.
    standard: str = ""
    # It is None unless cargo has built the solution.
    crate: CrateProgram | None = None


def judge(source: Path, cases: Sequence[Case], rules: Rules) -> Judgement:
    progress(f"{source.name}: compiling")
    with scratch_folder() as scratch:
        try:
            project = Project(source, scratch, memory=rules.limits.memory)
            program = compilers.build_unconfined(project)
        except compilers.CompileError as error:
            return Judgement(Verdict.CE, str(error))
        except (MissingTool, OSError) as error:
            return Judgement(Verdict.SKIP, printable(str(error)))
        return judge_built(program, source.name, cases, rules)


def judge_built(program: Executable, name: str, cases: Sequence[Case], rules: Rules) -> Judgement:
    crate = program.crate.program if program.crate else None
    slowest = 0.0
    for number, case in enumerate(cases, 1):
        progress(f"{name}: case {number} of {len(cases)}")
        record = tries.judged(program, case, rules)
        slowest = max(slowest, record.run.seconds)
        if record.verdict != Verdict.AC:
            detail = write_lines([*record.detail, *record.advice(rules), *case.remarks])
            return Judgement(record.verdict, detail, slowest, case, program.standard, crate)
    return Judgement(Verdict.AC, seconds=slowest, standard=program.standard, crate=crate)
