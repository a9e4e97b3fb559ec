"""Names a program's mistake, but only if that mistake predicts every answer that we have seen."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from support.diagnosis.known_mistakes import RUBBISH, KnownMistakes, Suspect
from support.judging.assessment import Assessment, Values
from support.judging.observer import Observer
from support.judging.values.answer_text import AnswerText
from support.problem.cases import Case
from support.sentences.english import Sentence
from support.sentences.message import Message, Text

# How many probes every suspect must predict, and how many more are chosen for it of each kind.
FRESH_PROBES = 200
CHOSEN_PROBES = 40
# A mistake that shows on fewer inputs than this may agree with the program by chance.
LEAST_EVIDENCE = 3
# If more mistakes than this fit equally well, naming them would not help.
MOST_NAMES = 3


class _TooSlow(Exception):
    """The program is too slow to be run on more inputs."""


@dataclass(frozen=True)
class Mistake:
    name: Text
    # The place of the one value that it explains, or None if it explains the whole answer.
    place: int | None


def mistakes_of(observer: Observer, known: KnownMistakes, must_be_whole: bool) -> list[Mistake]:
    """A mistake that predicts the whole answer, or else one for each value that has one."""
    try:
        for suspects in (known.mutants, known.known_wrong):
            if name := _Inquiry(observer, known, None).name(suspects):
                return [Mistake(name, None)]
        return [] if must_be_whole else _of_each_value(observer, known)
    except _TooSlow:
        return []


def _of_each_value(observer: Observer, known: KnownMistakes) -> list[Mistake]:
    """Each value of the answer may come from different code, with a different mistake."""
    places = {suspect.only_place for suspect in known.mutants}
    found = []
    for place in sorted(place for place in places if place is not None):
        suspects = [suspect for suspect in known.mutants if suspect.only_place == place]
        if name := _Inquiry(observer, known, place).name(suspects):
            found.append(Mistake(name, place))
    return found


@dataclass(frozen=True)
class _Inquiry:
    observer: Observer
    known: KnownMistakes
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
        assessments = self.observer.assessments
        probes = self.known.probes
        asked = [assessment.case for assessment in assessments] + list(probes[:FRESH_PROBES])
        # The failed cases rule out most suspects at once. A mistake that shows on none of them has
        # lost no marks, so we do not name it.
        failed = [assessment.case for assessment in assessments if assessment.is_wrong]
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
            if left:
                assessment = self._see(case)
                left = [suspect for suspect in left if self._predicts(suspect, case, assessment)]
        return left

    def _see(self, case: Case) -> Assessment:
        if self.observer.is_slow:
            raise _TooSlow
        return self.observer.see(case)

    def _predicts(self, suspect: Suspect, case: Case, assessment: Assessment) -> bool:
        if not suspect.can_answer(case):
            return True
        predicted, values = self._prediction(suspect, case), self._part(assessment.values, case)
        if not self._is_exposed_by(suspect, case):
            return not assessment.is_wrong or values == predicted
        if predicted == [RUBBISH]:
            return assessment.is_wrong
        if predicted is None or values is None or len(predicted) != len(values):
            return predicted == values
        pairs = zip(predicted, values, strict=True)
        return all(expected in (value, RUBBISH) for expected, value in pairs)

    def _evidence_for(self, suspect: Suspect, cases: Sequence[Case]) -> int:
        """How many cases show the suspect's mistake in the program. A crash does not count, because
        two programs may crash for different reasons."""
        exposing = [case for case in cases if self._is_exposed_by(suspect, case)]
        answered = [case for case in exposing if self._prediction(suspect, case) is not None]
        return sum(1 for case in answered if self._see(case).is_wrong)

    def _is_exposed_by(self, suspect: Suspect, case: Case) -> bool:
        right = self._part(_right_values(self.observer.answers, case), case)
        return suspect.can_answer(case) and self._prediction(suspect, case) != right

    def _prediction(self, suspect: Suspect, case: Case) -> Values:
        return self._part(suspect.answer_to(case, self.observer), case)

    def _part(self, values: Values, case: Case) -> Values:
        if self.place is None or values is None:
            return values
        # With a value too many or too few, we cannot tell which one is which.
        if len(values) != len(_right_values(self.observer.answers, case)):
            return None
        return values[self.place : self.place + 1]


@functools.cache
def _right_values(text: AnswerText, case: Case) -> list[str]:
    return text.values_of(case.answer)


def _first(cases: Sequence[Case], is_telling: Callable[[Case], bool]) -> list[Case]:
    chosen = []
    for case in cases:
        if is_telling(case):
            chosen.append(case)
            if len(chosen) == CHOSEN_PROBES:
                break
    return chosen
