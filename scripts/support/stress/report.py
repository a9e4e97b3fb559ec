"""Prints what a search has found. A failure is saved first, and then shrunk and diagnosed."""

from dataclasses import dataclass

from support import generators
from support.diagnosis import failure_text, known_mistakes
from support.diagnosis.diagnose import diagnose
from support.diagnosis.example import MOST_BYTES_SHRUNK, ExampleSearch
from support.diagnosis.known_mistakes import KnownMistakes
from support.errors import ScriptError
from support.files import scratch_folder, shown
from support.judging import tries
from support.judging.assessment import Assessment
from support.judging.explanation import MOST_LINES, explainer, explanation
from support.judging.observer import Observer, observe
from support.judging.records import Record
from support.judging.rules import Verdict
from support.judging.values.answer_text import AnswerText
from support.problem import fixtures
from support.problem.cases import Case, ToolFailed
from support.run import parallel
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write, write_lines, write_sections
from support.stress import saving
from support.stress.search import Search, StressTest, for_seconds
from support.terminal import progress, say, tell
from support.text import excerpt, printable


@dataclass(frozen=True)
class StressReport:
    test: StressTest
    seed: int
    lang: str
    # The title above the right answer, which says whose that is.
    whose_answer: Sentence

    def on(self, result: Search) -> None:
        inputs: Text = Message(Sentence.INPUTS, count=result.tried)
        if result.tried == 1:
            inputs = Sentence.ONE_INPUT
        if result.failure is None:
            outcome = Message(Sentence.NO_DIFFERENCE, inputs=inputs, seed=self.seed)
            self._say(outcome, Message(Sentence.DIFFERENT_INPUTS, count=len(result.digests)))
            if result.failed_check:
                self._on_a_failed_check(*result.failed_check)
            return

        verdict = result.failure.verdict.name
        outcome = Message(Sentence.FAILED_AFTER, verdict=verdict, inputs=inputs, seed=self.seed)
        path = self._save(result.failure.case)
        self._say(outcome, Message(Sentence.INPUT_SAVED_AS, path=path))
        self._on_a_failure(result.failure)

    def _on_a_failed_check(self, case: Case, note: Text) -> None:
        """A brute force that was copied from the solution may overflow in the same way."""
        saved = saving.save_the_input(self.test.problem, case)
        say("\n" + write_lines([Sentence.A_CHECK_FAILS, note], self.lang))
        say(write_sections({Sentence.INPUT: excerpt(case.given, MOST_LINES)}, self.lang))
        self._say_apart(saved)

    def _on_a_failure(self, record: Record) -> None:
        test = self.test
        observer = self._observer_of(record)
        # A wrong value is more useful to see than a right value with an extra prompt.
        failure = min(observer.assessments, key=lambda each: each.outcome)
        failure, why_not_shrunk = self._shrunk(failure, observer)
        path = self._save(failure.case)

        # The notes come first, since a long input or a picture would push them out of sight.
        may_shrink, other_example = not (test.own_cases or why_not_shrunk), None
        try:
            other_example = self._say_the_notes(failure, observer, may_shrink)
        except ScriptError as error:  # Only the notes are lost.
            tell(f"no note will name a mistake: {self._cause_of(error)}", error)
        why_right = explanation(explainer(test.problem), failure.case, test.rules, self.lang)
        self._show(failure, why_right)
        for remark in filter(None, [test.failed_check_on(failure.case), why_not_shrunk]):
            self._say_apart(remark)
        if other_example:
            saved = Message(Sentence.INPUT_SAVED_AS, path=self._save(other_example.case))
            say()
            self._say(Sentence.THE_NOTE_SHOWS_HERE, saved)
            self._show(other_example, why_right="")
        saved_as = (
            Sentence.SAVED_AS if test.has_an_answer(failure.case) else Sentence.INPUT_SAVED_AS
        )
        self._say_apart(Message(saved_as, path=path))

    def _observer_of(self, failure: Record) -> Observer:
        """It also runs the fixtures, as grade.py would for a student who sent this program."""
        test = self.test
        cases = [case for case in fixtures.for_judges(test.problem) if case.format == test.format]
        if failure.run.broke_a_limit:
            cases = []
        sources = [test.program.project.main] if test.program.project else []
        answers = AnswerText([failure.case, *cases])
        return observe(
            test.program, sources, cases, answers=answers, rules=test.rules, found=[failure]
        )

    def _shrunk(self, failure: Assessment, observer: Observer) -> tuple[Assessment, Text | None]:
        """The smallest such failure. If shrinking fails, it is `failure`, with the reason."""
        test, case = self.test, failure.case
        # The shrinker can read only inputs in the generator's layout, and is slow on a huge one.
        if case in test.own_cases or (case.name and case.size > MOST_BYTES_SHRUNK):
            return failure, None
        path = self._save(case)
        progress("shrinking")
        try:
            if not generators.has_a_shrinker(test.problem):
                generator = shown(generators.path_of(test.problem))
                return failure, Message(Sentence.NOT_SHRUNK, path=generator)
            search = ExampleSearch(observer, KnownMistakes(test.problem, test.format, test.model))
            return search.shrunk(failure, for_seconds(test.seconds)), None
        except ScriptError as error:
            return failure, Message(Sentence.CANNOT_SHRINK, path=path, cause=self._cause_of(error))

    def _cause_of(self, error: ScriptError) -> str:
        """The error's message. If the model or the checker failed on an input, that is saved."""
        if not isinstance(error, ToolFailed):
            return printable(str(error))
        saved = saving.save_the_input(self.test.problem, error.case)
        return f"{printable(str(error))}. {write(saved, self.lang)}"

    def _say_the_notes(
        self, failure: Assessment, observer: Observer, may_shrink: bool
    ) -> Assessment | None:
        """Gives another failure, if only that one shows what the first note names."""
        progress("looking for the mistake")
        test = self.test
        known = KnownMistakes(test.problem, test.format, test.model)
        with scratch_folder() as scratch:
            if failure.is_wrong and not observer.is_slow and test.model.program:
                known = known_mistakes.gather(
                    test.problem,
                    test.format,
                    [each.case for each in observer.assessments],
                    answers=observer.answers,
                    rules=test.rules,
                    scratch=scratch,
                    jobs=parallel.jobs(),
                    wants_an_example=False,
                    trusted=saving.SavingModel(**vars(test.model), problem=test.problem),
                )
            diagnosis = diagnose(observer, known, may_shrink, shown=failure)
        of_form = failure_text.faults_of_form(observer.assessments, already_said=[])
        if notes := [printable(write(note, self.lang)) for note in [*diagnosis.notes, *of_form]]:
            say(write_sections({Sentence.NOTES: "\n".join(notes)}, self.lang))
        example = diagnosis.example
        return example if diagnosis.notes and example and example.case != failure.case else None

    def _show(self, failure: Assessment, why_right: str) -> None:
        case, verdict, test = failure.case, failure.record.verdict, self.test
        title = Message(Sentence.VERDICT, code=verdict.name, in_words=failure.verdict_in_words)
        parts: dict[Text, Text] = {
            Sentence.INPUT: excerpt(case.given, MOST_LINES),
            **failure_text.shown(
                failure, self.lang, self.whose_answer, title, is_for_a_letter=False
            ),
        }
        # An assessment keeps none of the output, so the advice needs another run.
        if verdict == Verdict.WA:
            advice = tries.judged(test.program, case, test.rules).advice(test.rules)
            parts[title] = write_lines([parts[title], *advice], self.lang)
        parts[Sentence.WHY_RIGHT] = why_right
        if not test.has_an_answer(case):
            del parts[self.whose_answer]
        say(write_sections(parts, self.lang))

    def _save(self, case: Case) -> str:
        return saving.save(self.test.problem, case, self.test.has_an_answer(case))

    def _say(self, *sentences: Text) -> None:
        say(" ".join(write(sentence, self.lang) for sentence in sentences))

    def _say_apart(self, sentence: Text) -> None:
        say("\n" + write(sentence, self.lang))
