"""A solution that we trust, and that gives the right answers."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from support import workspace
from support.errors import ScriptError
from support.judging import tries
from support.judging.rules import Rules
from support.problem import known_solutions
from support.problem.cases import Case, ToolFailed
from support.run import cargo, compilers, process
from support.run.compilers import Executable
from support.run.confinement import TRUSTED
from support.run.process import GENEROUS
from support.sentences.message import write, write_lines
from support.terminal import progress
from support.text import about_a_run, indented

# Room for any answer that a case may sensibly have.
MOST_OUTPUT = 256 << 20


@dataclass(frozen=True)
class Model:
    # What a message calls the model.
    name: str
    # With None, each answer is empty, and a checker decides alone.
    program: Executable | None
    rules: Rules

    def answer(self, case: Case, given: bytes | None = None) -> bytes:
        """The model's output. A model may be slow, so it gets higher limits than a solution."""
        if self.program is None:
            return b""
        limits = self.rules.limits
        limits = process.Limits(
            max(limits.seconds, GENEROUS.seconds), max(limits.memory, GENEROUS.memory), MOST_OUTPUT
        )
        run = self.program.run(
            given or case.given, limits, self.rules.file_stem, self.rules.variables
        )
        if run.status != 0 or run.broke_a_limit:
            failure = f"{self.name} failed on {case.label}: {write(run.ending)}"
            raise ToolFailed(failure, about_a_run(given or case.given, run.kept_stderr), case)
        return run.output

    def answered(self, question: Case) -> Case:
        return replace(question, answer_source=self.answer(question))

    def case_of(self, given: bytes) -> Case:
        """The case whose input is `given`, with the model's answer."""
        return self.answered(Case("", given, None))

    def agrees_with(self, cases: Sequence[Case]) -> bool:
        return not any(map(self._objection_to, cases))

    def complete(self, cases: Sequence[Case]) -> list[Case]:
        """The cases, each with an answer. It is an error if the model disagrees with an answer."""
        completed = []
        for case in cases:
            progress(f"{self.name}: {case.name}")
            if case.answer_source is None:
                case = self.answered(case)
            elif objection := self._objection_to(case):
                raise objection
            completed.append(case)
        return completed

    def _objection_to(self, case: Case) -> ScriptError | None:
        """The error to raise if the model does not give the case's answer, or None if it does.

        The model may be right either with or without a last line end in the input.
        """
        objections = []
        for form in tries.forms_of(case):
            try:
                faults = self.rules.comparison.faults(case, self.answer(case, form(case)))
            except ScriptError as error:
                objections.append(error)
                continue
            if not faults:
                return None
            message = f"{self.name} disagrees with the answer to {case.label}"
            objections.append(ScriptError(message, indented(write_lines(faults))))
        return objections[0]


def of_problem(problem: str, rules: Rules, scratch: Path) -> Model | None:
    """The problem's crate or, if that cannot be built, its `right.*`. With neither, it is None."""
    right = known_solutions.right_one(problem)
    if problem in workspace.problems() and shutil.which("cargo"):
        try:
            ours = Executable([cargo.build(problem)], scratch=scratch, reach=TRUSTED)
            return Model("our program", ours, rules)
        except ScriptError:  # This Rust may be too old for the crate.
            if right is None:
                raise
    if right:
        return Model(right.name, compilers.build_trusted(right, scratch), rules)
    return None
