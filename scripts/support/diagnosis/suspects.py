"""The mistakes that a program may have made, and what each would answer."""

from dataclasses import dataclass, field

from support.judging.observer import Observer
from support.judging.records import Values, run_on
from support.problem.cases import Case
from support.run.compilers import Executable
from support.sentences.message import Text

# What a mutant's `?` becomes. It stands for any value and, if it is alone, for any failure.
RUBBISH = "RUBBISH"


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

    def answer_to(self, case: Case, observer: Observer) -> Values:
        """It is run and read by the rules of the program that `observer` watches."""
        if self.program and case not in self.answers:
            record = run_on(self.program, case, observer.rules)
            values = observer.answers.values_of(record.run.output)
            self.answers[case] = values if record.has_ended else None
        return self.answers.get(case)
