"""The mistakes that a program may have made, and what each would answer."""

from dataclasses import dataclass, field

from support.judging.records import Values, run_on
from support.judging.rules import Rules
from support.judging.values.program_text import values_of_answer
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.message import Text

# In a mutant's answer, this stands for any value. Alone, it stands for any failure.
RUBBISH = "?"


@dataclass
class Suspect:
    """A mutant, whose answers are all known, or a known-wrong solution, which is run when asked."""

    sentence: Text
    answers: dict[Case, Values] = field(default_factory=dict)
    program: Executable | None = None
    # The place of the one value that its mistake can change, if answers have several.
    only_place: int | None = None

    def can_answer(self, case: Case) -> bool:
        return self.program is not None or case in self.answers

    def answer_to(self, case: Case, rules: Rules) -> Values:
        if self.program and case not in self.answers:
            record = run_on(self.program, case, rules)
            self.answers[case] = values_of_answer(record.run.output) if record.has_ended else None
        return self.answers.get(case)
