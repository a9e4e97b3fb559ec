"""Names a program's mistake, but only one that predicts all that the program is seen to do."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from support.diagnosis.known_mistakes import KnownMistakes
from support.diagnosis.observer import Observer
from support.diagnosis.suspects import RUBBISH, Suspect, Values
from support.judging.fixed_text import FixedText
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text

# How many probes every suspect must predict, and how many more are chosen for it of each kind.
FRESH_PROBES = 200
CHOSEN_PROBES = 40
# A mistake that shows on fewer inputs than this may agree with the program by chance.
LEAST_EVIDENCE = 3
# So many mistakes that nothing tells apart would be no help.
MOST_NAMES = 3


def mistakes_of(observer: Observer, knowledge: KnownMistakes) -> list[Text]:
    for suspects in (knowledge.mutants, knowledge.known_wrong):
        if mistake := _Inquiry(observer, knowledge, None).name(suspects):
            return [mistake]
    # Each value of an answer may come from code of its own, with a mistake of its own.
    places = {suspect.only_place for suspect in knowledge.mutants}
    found = []
    for place in sorted(place for place in places if place is not None):
        suspects = [suspect for suspect in knowledge.mutants if suspect.only_place == place]
        if mistake := _Inquiry(observer, knowledge, place).name(suspects):
            found.append(mistake)
    return found


@dataclass(frozen=True)
class _Inquiry:
    observer: Observer
    knowledge: KnownMistakes
    # The place of the one value that is looked at, or None for the whole answer.
    place: int | None

    def name(self, suspects: Sequence[Suspect]) -> Text | None:
        sentences: list[Text] = []
        for suspect in self._confirmed(suspects):
            if suspect.sentence not in sentences:
                sentences.append(suspect.sentence)
        if not 0 < len(sentences) <= MOST_NAMES:
            return None
        name, *others = sentences
        for other in others:
            name = Message(Sentence.EITHER, first=name, second=other)
        return name

    def _confirmed(self, suspects: Sequence[Suspect]) -> list[Suspect]:
        seen = self.observer.on_the_cases
        probes = self.knowledge.probes
        asked = [observation.attempt.case for observation in seen] + list(probes[:FRESH_PROBES])
        # The failed cases clear most suspects at once. One that they do not show has cost nothing.
        failed = [observation.attempt.case for observation in seen if observation.is_wrong]
        left = self._who_predict(suspects, failed)
        left = [suspect for suspect in left if self._evidence_for(suspect, failed) > 0]
        left = self._who_predict(left, asked)

        def shows_a_mistake(case: Case) -> bool:
            return any(self._is_exposed_by(suspect, case) for suspect in left)

        def tells_rivals_apart(case: Case) -> bool:
            return len({str(self._prediction(suspect, case)) for suspect in left}) > 1

        for is_telling in (shows_a_mistake, tells_rivals_apart):
            chosen = _first(probes[FRESH_PROBES:], is_telling)
            left = self._who_predict(left, chosen)
            asked += [case for case in chosen if case not in asked]

        if not probes:
            return left
        return [suspect for suspect in left if self._evidence_for(suspect, asked) >= LEAST_EVIDENCE]

    def _who_predict(self, suspects: Sequence[Suspect], cases: Sequence[Case]) -> list[Suspect]:
        left = list(suspects)
        for case in cases:
            left = [suspect for suspect in left if self._predicts(suspect, case)]
        return left

    def _predicts(self, suspect: Suspect, case: Case) -> bool:
        seen = self.observer.see(case)
        if not self._knows(suspect, case):
            return True
        predicted, values = self._prediction(suspect, case), self._part(seen.values, case)
        if not self._is_exposed_by(suspect, case):
            return not seen.is_wrong or values == predicted
        if predicted == [RUBBISH]:
            return seen.is_wrong
        if predicted is None or values is None or len(predicted) != len(values):
            return predicted == values
        pairs = zip(predicted, values, strict=True)
        return all(expected in (value, RUBBISH) for expected, value in pairs)

    def _evidence_for(self, suspect: Suspect, cases: Sequence[Case]) -> int:
        """That two programs crash on the same input says little about why."""
        exposing = [case for case in cases if self._is_exposed_by(suspect, case)]
        answered = [case for case in exposing if self._prediction(suspect, case) is not None]
        return sum(1 for case in answered if self.observer.see(case).is_wrong)

    def _is_exposed_by(self, suspect: Suspect, case: Case) -> bool:
        right = self._part(FixedText.values_of_answer(case.answer), case)
        return self._knows(suspect, case) and self._prediction(suspect, case) != right

    def _knows(self, suspect: Suspect, case: Case) -> bool:
        return suspect.program is not None or case.given in suspect.answers

    def _prediction(self, suspect: Suspect, case: Case) -> Values:
        if not self._knows(suspect, case):
            return None
        return self._part(suspect.answer_to(case, self.knowledge.rules), case)

    def _part(self, values: Values, case: Case) -> Values:
        if self.place is None or values is None:
            return values
        # With a value too many or too few, we cannot tell which one is which.
        if len(values) != len(FixedText.values_of_answer(case.answer)):
            return None
        return values[self.place : self.place + 1]


def _first(cases: Sequence[Case], is_telling: Callable[[Case], bool]) -> list[Case]:
    chosen = []
    for case in cases:
        if is_telling(case):
            chosen.append(case)
            if len(chosen) == CHOSEN_PROBES:
                break
    return chosen
