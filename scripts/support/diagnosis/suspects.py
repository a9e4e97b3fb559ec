"""The mistakes that a program may have made, and what each would answer."""

from dataclasses import dataclass, field

from support.judging.fixed_text import FixedText
from support.judging.records import attempts
from support.judging.rules import Rules
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.message import Text

# What is answered to one case. A run that was cut off has no values.
Values = list[str] | None
# In a mutant's answer, this stands for any value. Alone, it stands for any failure.
RUBBISH = "?"


@dataclass
class Suspect:
    """A mutant, whose answers are all known, or a known-wrong solution, which is run when asked."""

    sentence: Text
    # Under each case's input.
    answers: dict[bytes, Values] = field(default_factory=dict)
    program: Executable | None = None
    # The place of the one value that its mistake can change, if answers have several.
    only_place: int | None = None

    def answer_to(self, case: Case, rules: Rules) -> Values:
        given = case.given
        if given not in self.answers and self.program:
            [attempt] = attempts(self.program, [case], rules)
            output = attempt.run.output
            self.answers[given] = FixedText.values_of_answer(output) if attempt.has_ended else None
        return self.answers[given]
