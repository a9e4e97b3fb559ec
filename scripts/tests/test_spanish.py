"""--lang es: no sentence lacks its Spanish, and a student reads no English of ours."""

import re
import string
from pathlib import Path

from classes import ENGLISH, OWN_COLOUR, PROMPTS, ClassTest
from helpers import ROOT
from support import workspace
from support.problem import known_solutions, mutants
from support.run import compilers
from support.sentences.english import Sentence
from support.sentences.message import Translated, write
from support.sentences.spanish import SPANISH


def blanks(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


class Spanish(ClassTest):
    def test_every_sentence_has_its_spanish_with_the_same_blanks(self):
        self.assertEqual(set(SPANISH), set(Sentence))
        for sentence, spanish in SPANISH.items():
            # The Spanish verdict also says what the code means.
            self.assertEqual(blanks(spanish) - {"in_words"}, blanks(sentence.value), sentence)
            self.assertNotRegex(re.sub(r"\{.*?\}|`.*?`", "", spanish), ENGLISH)

    def test_every_mistake_has_its_spanish(self):
        for problem in ("casilla", "peones", "caballo"):
            program = compilers.build_trusted(mutants.source_of(problem), self.folder)
            _, *wrong = mutants.ask(
                program, (workspace.fixtures_of(problem) / "sample.in").read_bytes()
            )
            known = [each for each in known_solutions.of_problem(problem) if not each.is_right]
            sentences = [each.spanish for each in wrong] + [
                each.mistake_in_spanish for each in known
            ]
            for sentence in sentences:
                self.assertGreater(len(sentence.split()), 2, problem)
                self.assertNotRegex(sentence, ENGLISH)

    def test_a_mistakes_spanish_is_optional_and_may_stand_anywhere(self):
        for text, spanish in [
            ("/* Wrong: stops. */\n/* es: se detiene. Más. */", "se detiene"),
            ("// es: se\n// detiene.\n\n// Wrong: stops.", "se detiene"),
            ("# Wrong: stops\n# es: se detiene\n# Verdict: RE", "se detiene"),
            ("/* Wrong: stops. */ int values: 1;", ""),
        ]:
            solution = known_solutions.KnownSolution(Path("a.c"), text)
            self.assertEqual((solution.mistake, solution.mistake_in_spanish), ("stops", spanish))
            self.assertEqual(write(Translated("stops", spanish), "es"), spanish or "stops")

    def test_letters_and_notes_are_in_spanish_and_the_codes_are_not(self):
        crashes = "int main() { return *(volatile int *)0; }"
        students = {
            "uno": ({"a.c": OWN_COLOUR}, None, "^error probable: captura a un peón de su propio"),
            "dos": ({"a.c": PROMPTS}, "0", "dio los valores correctos en 45 casos"),
            "tres": ({"a.c": crashes}, "0", "a.c, línea 1: usa una dirección"),
            "cuatro": ({"a.pdf": ""}, "", "no hay ningún programa"),
        }
        for name, (files, _, _) in students.items():
            for path, text in files.items():
                self.write(f"class/{name}/{path}", text)
        self.script("grade.py", "peones", "class", "--out", "marks", "--lang", "es", status=0)
        rows = self.marks()
        self.assert_rows(rows, {name: (mark, note) for name, (_, mark, note) in students.items()})
        self.assertEqual(rows["uno"]["verdict"], "WA")
        self.assertIn("Peones negros atorados", self.letter("uno"))
        for name in students:
            self.assert_no_english(self.letter(name))

    def test_stress_reports_in_spanish(self):
        wrong = ROOT / "fixtures/casilla/solutions/files-not-mirrored.cpp"
        output = self.script("stress.py", "casilla", wrong, "--lang", "es", status=1)
        self.assertIn("error probable: convierte la fila 1", output)
        self.assert_no_english(output)
