"""Which outputs have the right values. The programs here are made up, and none is run."""

import re
from dataclasses import replace
from decimal import Decimal
from unittest import mock

from helpers import ROOT, ScriptTest
from support.judging import other_words
from support.judging.assessing import assess
from support.judging.assessment import Help, Loss, Outcome
from support.judging.comparison import Comparison
from support.judging.records import run_on
from support.judging.rules import Rules, Verdict
from support.judging.values.answer_text import AnswerText
from support.judging.values.program_text import ProgramText
from support.problem.cases import Case
from support.run import process
from support.run.compilers import Executable
from support.run.process import Run

SMALLEST = [
    "Please enter 4 numbers > 1 is the smallest",
    "Please enter 4 numbers > 4 is the smallest",
]
LIMITS = "Enter limits for A, B, C\nin that order > Student has "
GRADES = [LIMITS + "an A grade", LIMITS + "a B grade", LIMITS + "failed the course"]
CHECKSUMS = [f"Enter a line, then return > Check sum is {mark}" for mark in ",>a4"]
DIGITS = [
    "Enter an integer > \n4\n0\nThat's all, bye!",
    "Enter an integer > \n0\n-9\nThat's all, bye!",
]
PYRAMIDS = [" *\n***", "  *\n ***\n*****"]
SAME_START = "".join(f"x vale {number} m\n" for number in range(50, 70))
AGES = ["Dame tu edad: Alumno A tiene 20 años", "Dame tu edad: Alumna B tiene 31 años"]


def numbered(line, *lengths):
    """A text of each length, whose lines have their number and a value."""
    return [
        "\n".join(line.format(i, 7 * i + n) for i in range(1, length + 1))
        for n, length in enumerate(lengths)
    ]


def assessment_of(case, run, text, comparison, help=None):
    with mock.patch.object(process, "run", return_value=run):
        record = run_on(Executable(["a"]), case, Rules("a", process.Limits(1), comparison))
    return assess(record, text, comparison, help)


class Values(ScriptTest):
    def assessments(self, answers, outputs, inputs=None, **comparison):
        """What is in «» is computed, and the source spells out the rest."""
        inputs = inputs or [f"input {number}" for number in range(len(answers))]
        literals = [part for output in outputs for part in re.split("«[^»]*»", output)]
        source = self.write("a.py", "\n".join(map(repr, literals)))
        cases = [
            Case(given, given.encode(), f"{answer}\n".encode())
            for given, answer in zip(inputs, answers, strict=True)
        ]
        printed = [re.sub("[«»]", "", text).encode() for text in outputs]
        text = ProgramText([source], AnswerText(cases), printed)
        return [
            assessment_of(case, Run(0, output, b""), text, Comparison(**comparison))
            for case, output in zip(cases, printed, strict=True)
        ]

    def forgiven(self, *arguments, **comparison):
        return [
            not assessment.is_wrong for assessment in self.assessments(*arguments, **comparison)
        ]

    def check(self, rows, wanted):
        for answers, *outputs in rows:
            with self.subTest(outputs):
                self.assertEqual(self.forgiven(answers, outputs), [wanted] * len(answers))

    def test_the_values_and_the_loss_of_a_run(self):
        cases = [Case("", b"", b"4\n"), Case("", b"", b"6\n")]
        text = ProgramText([self.write("a.py", "'Doble:'")], AnswerText(cases), [])
        enter = Help(Loss.WAITING, Verdict.TLE)
        for run, help, wanted in [
            (Run(0, b"4\n", b""), None, (["4"], True, None)),
            (Run(0, b"5\n", b""), None, (["5"], False, None)),
            (Run(0, b"Doble: 4", b""), None, (["4"], True, Loss.TEXT)),
            (Run(3, b"4\n", b""), None, (["4"], True, Loss.EXIT_STATUS)),
            (Run(3, b"5\n", b""), None, (["5"], False, Loss.EXIT_STATUS)),
            (Run(1, b"5\n", b"ValueError"), None, (["5"], False, None)),
            (Run(1, b"4\n", b"EOFError"), None, (["4"], True, Loss.WAITING)),
            (Run(1, b"", b"EOFError"), None, ([], False, None)),
            (Run(0, b"4\n", b""), enter, (["4"], True, Loss.WAITING)),
            (Run(0, b"5\n", b""), enter, (["5"], False, Loss.WAITING)),
            (Run(-6, b"4\n", b""), None, (None, False, None)),
            (Run(0, b"4\n", b"", timed_out=True), None, (None, False, None)),
            (Run(0, b"4 " * (2 << 20), b""), None, (None, False, None)),
        ]:
            assessment = assessment_of(cases[0], run, text, Comparison(), help)
            self.assertEqual((assessment.values, not assessment.is_wrong, assessment.loss), wanted)

    def test_the_manuals_table(self):
        page = (ROOT / "scripts/docs/forgiving.md").read_text().replace("⏎", "\0")
        rows = re.findall(r"(?m)^\| `(.*)` \| `(.*)` \| `(.*)` \| (yes|no)", page)
        self.assertGreater(len(rows), 15)
        for *texts, verdict in rows:
            first, second, output = [text.replace("\0", "\n") for text in texts]
            text = AnswerText([Case("", b"", answer.encode()) for answer in (first, second)])
            old, new = text.values_of(first.encode()), text.values_of(second.encode())
            # The program computes the values, and prints the same text around them on each case.
            pieces, rest = [], output
            for value in reversed(old):
                rest, found, after = rest.rpartition(value) if value in rest else (rest, "", "")
                pieces[:0] = [after] if found else []
            blanks = "".join(f"«{{}}»{piece}" for piece in pieces)
            kept = [value for value in old if value in output]
            on_second = (rest + blanks).format(*(new + new)[: len(kept)])
            with self.subTest(output):
                found = self.forgiven([first, second], [(rest + blanks).format(*kept), on_second])
                self.assertEqual(found[0], verdict == "yes")

    def test_right_values_are_forgiven(self):
        typo = LIMITS.replace("limits", "limit")
        self.check(
            [
                (SMALLEST, "Enter 4 numbres: «1» is smallest", "Enter 4 numbres: «4» is smallest"),
                (SMALLEST, "«1»", "«4»"),
                (SMALLEST, *[f"Please enter «4» numbers > \n«{n}»" for n in (1, 4)]),
                (SMALLEST, *[f"Num «1»: Num «2»: The smallest is «{n}»" for n in (1, 4)]),
                (GRADES, typo + "an A grade", typo + "a B grade", typo + "failed the course"),
                (GRADES, "an A grade", "a B grade", "failed the course"),
                (CHECKSUMS, *[f"Type a line, please > Checksum is «{mark}»" for mark in ",>a4"]),
                (DIGITS, "Integer? «4» «0» Thats all", "Integer? «0» «-9» Thats all"),
                (AGES, "«Alumno A» TIENE «20» anos", "«Alumna B» TIENE «31» anos"),
                (["SI", "NO"], "Respuesta: SI", "Respuesta: NO"),
                (["SI", "NO"], "Es primo, asi que SI", "Tiene divisores, asi que NO"),
                (["Dame n: Es primo", "Dame n: No es primo"], "Es primo", "n? No es primo"),
                (["Es par.", "Es impar."], "par", "El número es impar"),
                (["Pares: 0\nImpares: 3", "Pares: 0\nImpares: 5"], "«0 3»", "«0 5»"),
                (["1. Suma\n2. Resta\nElige: 7", "1. Suma\n2. Resta\nElige: 9"], "«7»", "«9»"),
                (["Total: $5.00", "Total: $7.50"], "«5.00» pesos", "«7.50» pesos"),
                (["3 4", "0 1"], "Los que no se mueven «3»-«4»", "Los que no se mueven «0»-«1»"),
                (["0 1", "1 1"], "Producto: «0»\nSuma: «1»", "Producto: «1»\nSuma: «1»"),
                (["5", "7"], *[f"Nota 1: Nota 2: «{n}»" for n in (5, 7)]),
                (["5", "7"], *[f"Nota «1» (0-10): Nota «2» (0-10): «{n}»" for n in (5, 7)]),
                (["5", "7"], *[f"Nota «1»/2: Nota «2»/2: «{n}»" for n in (5, 7)]),
                (["0: 5", "0: 7"], "Dame n: «»0: «5»", "Dame n: «»0: «7»"),
                (["Letras: 3\nLetras: 5", "Letras: 7"], "Largo: «3»\nLargo: «5»", "Largo: «7»"),
                (numbered("Caso {}: {}", 1, 30), *numbered("«{1}»", 1, 30)),
                (numbered("Caso #{}: {}", 300, 300), *numbered("Case «{}»: «{}»", 300, 300)),
                (numbered("El {} da {} puntos", 300, 300), *numbered("«{1}»", 300, 300)),
                (["25", "7"], "Pesa «25»kg", "Pesa «7»kg"),
                (["7 x 1 = 7\n7 x 2 = 14", "3 x 1 = 3\n3 x 2 = 6"],
                 "Tabla\n«7»*«1»=«7» «7»*«2»=«14»", "Tabla\n«3»*«1»=«3» «3»*«2»=«6»"),
                (PYRAMIDS, *[f"Dame n: «{each}»\nAdios!" for each in PYRAMIDS]),
                ([f"Dame n: {each}" for each in PYRAMIDS], *[f"«{each}»" for each in PYRAMIDS]),
            ],
            True,
        )  # fmt: skip

    def test_a_wrong_value_is_not(self):
        self.check(
            [
                (SMALLEST, "«4» «1» is the smallest", "«4» «4» is the smallest"),
                (SMALLEST, "Please enter 4 numbers > ", "Please enter 4 numbers > "),
                (GRADES, *[LIMITS + "an A grade\na B grade"] * 3),
                (CHECKSUMS, *[f"Check sum is «{mark}»" for mark in ".<A5"]),
                (DIGITS, "«4»", "«0» «9»"),
                (["1 3", "0 0"], "Fila «1»: Fila «2»: ", "Fila «1»: "),
                (["par: 2\nimpar: 3", "impar: 5\npar: 4\npar: 6"],
                 "impar: «2»\npar: «3»", "par: «5»\nimpar: «4»\nimpar: «6»"),
                (["0: 5", "0: 7"], "«5»", "«7»"),
                (numbered("Caso {}: {}", 30, 20), *numbered("Case «{}»: «{}»", 29, 21)),
                ([SAME_START + "x vale 1 m", SAME_START + "x vale 2 m"], "«3»", "«3»"),
                (["5", "7"], "Total-«5»", "Total \N{MINUS SIGN}«7»"),
                (["5", "7"], "No es «5»", "It is not «7»"),
                (["5", "7"], "«5@»", "«7x»"),
                (["SI", "NO"], "«SI»\nSI es primo", "«NO»\nSI es primo"),
                (["SI", "NO"], "n: SI es primo\nR: «SI»", "n: SI es primo\nR: «NO»"),
                (["Sí", "No"], "«Si»", "«NO»"),
                (["par", "impar"], "It isn't «par»", "Nunca es «impar»"),
                (["lunes", "jueves"], "lunes\nmartes", "jueves\nEs viernes"),
                (["Es primo", "No es primo"], "", "No es primo\nEs primo"),
                (["¡Es primo!", "¡No es primo!"], "¡Es compuesto!", "¡Es primo!"),
                (["2 es primo", "2 es primo\n3 es primo"], "es primo", "«3» es primo"),
                (["Primos: 2 3", "Primos: 2 3 5"], "Primos: «3»", "Primos: «3 5»"),
                (["rojo verde", "verde rojo"], "«verde rojo»", "«rojo verde»"),
                (["3 pares y 4 impares", "1 pares y 2 impares"],
                 "«3» impares y «4» pares", "Pares e impares\n«1» impares y «2» pares"),
                (["a: 1 b: 2", "a: 3 b: 4"], "b: «1» a: «2»", "b: «3» a: «4»"),
                (["3 < 5", "5 > 3"], "«3» = «5»", "«5» < «3»"),
                (["(1+2)*3", "(4+5)*6"], "«1+(2*3)»", "«4+5*6»"),
                (["A.B\n..C", ".AB\nC.."], "«AB.\n..C»", "«A.B\nC..»"),
                (["Hola, mundo"] * 2, "Hola mundo", "Hola"),
                (PYRAMIDS, "«**\n**»", "«*****\n ***\n  *»"),
                (PYRAMIDS, "Dame n: «*\n***»", "Dame n: «  *\n ***\n\n*****»"),
                (PYRAMIDS, "« *»#\n«***»", "..«*\n».«***\n*****»"),
                ([f"Dame n: {each}" for each in PYRAMIDS], "Dame n: «*\n***»", "«***\n*****»"),
                ([" *\n**\n12", "* \n**\n12"], "«*\n**\n12»", "«**\n*\n12»"),
            ],
            False,
        )  # fmt: skip

    def test_a_case_is_doubtful_if_the_answers_numbers_or_else_its_words_are_all_there(self):
        for answers, output, wanted in [
            (["85.0 Bien", "99.5 Multa"], "Media de «ABC»: «85.0» BIEN", True),
            (["85.0 Bien", "99.5 Multa"], "«85.0» «Multa»", True),
            (["85.0 Bien", "99.5 Multa"], "«85.5» «Bien»", False),
            (["7 x 1 = 7", "3 x 1 = 3"], "«7x1=7»", True),
            (["7x1=7", "3x1=3"], "«7 * 1 = 7»", True),
            (["7x1=7", "3x1=3"], "«7x2=7»", False),
            (["3 4", "1 2"], "«9 3 9 4»", True),
            (["3 4", "1 2"], "«4 3»", False),
            (["3 3", "1 2"], "«3»", False),
            (["3 4", "1 2"], "«34»", False),
            (["3 4", "1 2"], "«-3 4»", False),
            (["3 4", "1 2"], "«3 4»", False),
            (["par", "impar"], "«4 es PAR»", True),
            (["par", "impar"], "«impar»", False),
            (["h1", "a8"], "«1 1 es H1»", True),
            (["h1", "a8"], "«a1»", False),
            (["", "1"], "«5»", False),
            (["Es primo", "No es primo"], "no es primo", False),
            (["No es primo", "Es primo"], "no es primo", True),
            (["Total: 8.50", "Total: 1.25"], "Total: «8,50»", True),
            (["Total: 8.50", "Total: 1.25"], "Total: «8,51»", False),
            (["Total: 8,50", "Total: 1,25"], "Total: «8.50»", True),
            (["Menor: 1 Mayor: 2", "Menor: 4 Mayor: 30"], "Mayor: «2» Menor: «1»", True),
            (["Menor: 1 Mayor: 2", "Menor: 4 Mayor: 30"], "Mayor: «3» Menor: «1»", False),
            (["Menor: 1 Mayor: 2", "Menor: 4 Mayor: 30"], "Menor: «2» Mayor: «1»", False),
            (["1 kg y 2 m", "4 kg y 30 m"], "«2» m y «1» kg", True),
            (PYRAMIDS, "«2\n *\n***»", False),
        ]:
            assessment, _ = self.assessments(answers, [output, output])
            self.assertEqual(assessment.outcome == Outcome.DOUBTFUL, wanted, (answers, output))
        for comparison, wanted in [({}, False), ({"within": Decimal("0.01")}, True)]:
            assessment, _ = self.assessments(["0.333", "2"], ["«1 0.33»"] * 2, **comparison)
            self.assertEqual(assessment.outcome == Outcome.DOUBTFUL, wanted)
        copies = self.assessments(["1 2", "3 4"], ["«1  2»", "«3  4»"], ["1  2", "3  4"])
        self.assertEqual([assessment.outcome for assessment in copies], [Outcome.WRONG] * 2)
        with mock.patch("support.judging.checker.objections", return_value=["no"]):
            assessment, _ = self.assessments(["1", "2"], ["«1 5»"] * 2, checker=Executable(["a"]))
        self.assertEqual(assessment.outcome, Outcome.WRONG)

    def test_other_words_are_doubtful_if_they_sort_the_cases_as_the_answers_do(self):
        yes, no = "Es primo", "No es primo"
        # The inputs are 2, 3, 4 and 9.
        primes = [yes, yes, no, no]
        for answers, outputs, doubtful in [
            (primes, ["Sí es primo"] * 2 + [no] * 2, 2),
            (primes, ["n: Es primo"] * 2 + ["n: Es compuesto"] * 2, 2),
            (primes, ["«2» primo", "«3» primo", "«4» compuesto", "«9» compuesto"], 4),
            (["Sí", "Sí", "Sí", "No"], ["Si", "Si", "Si", "No"], 3),
            (primes, [no, no, yes, yes], 0),
            (primes, ["no es primo"] * 2 + ["Sí es primo"] * 2, 0),
            (primes, [yes] * 4, 0),
            (primes, [no] * 4, 0),
            (primes, ["Compuesto", "Primo", "Compuesto", "Primo"], 0),
            (primes, ["n: Es primo"] * 2 + ["n:"] * 2, 0),
            (["uno", "dos", "tres"], ["one", "two", "three"], 0),
            (["1", "1", "0"], ["si", "si", "no"], 0),
        ]:
            found = self.assessments(answers, outputs)
            printed = [re.sub("[«»]", "", text).encode() for text in outputs]
            records = [
                replace(each.record, run=Run(0, output, b""))
                for each, output in zip(found, printed, strict=True)
            ]
            text = AnswerText([each.case for each in found])
            after = other_words.with_doubts(found, records, text)
            self.assertEqual(sum(each.is_reworded for each in after), doubtful, outputs)

    def test_a_prompt_is_text_that_the_program_prints_just_before_it_reads(self):
        answers = AnswerText([Case("a", b"", b"Total: 1"), Case("b", b"", b"Total: 2")])
        for name, code, output, wanted in [
            ("a.py", "n = input('Dame n: ')", "Dame n: 1", True),
            ("a.py", "print('Dame n')\nn = int(input())", "Dame n\n1", True),
            ("a.c", 'printf("Dame n:\\n"); fflush(stdout); scanf("%d", &n);', "Dame n: 1", True),
            ("a.cpp", 'cout << "Dame n" << endl;\ncin >> n;', "Dame n 1", True),
            ("A.java", 'System.out.print("n = "); int n = in.nextInt();', "n = 1", True),
            ("a.c", 'scanf("%d", &n); printf("Total: $%d", n);', "Total: $1", False),
            ("a.py", "print('Suma:', n)\ninput()", "Suma: 1", False),
            ("a.py", "n = input('Total: ')", "Total: 1", False),
        ]:
            text = ProgramText([self.write(name, code)], answers, [output.encode()])
            self.assertEqual(text.has_its_own_prompt, wanted, code)

    def test_a_table_that_stops_early_is_shown_at_its_end(self):
        outputs = numbered("«{0}» -> «{1}»", 19, 19)
        assessment, _ = self.assessments(numbered("{0} -> {1}", 20, 20), outputs)
        self.assertRegex(assessment.shown_answer, r"(?s)^\.\.\..*20 -> 140$")
        self.assertRegex(assessment.shown_output, r"(?s)^\.\.\..*19 -> 133$")

    def test_a_copy_of_the_input_is_not_forgiven_where_its_spacing_is_the_task(self):
        inputs = ["Hola,   mundo", "Hola,  dos"]
        for outputs, wanted in [
            (["«Hola   mundo»", "«Hola  dos»"], False),
            (["«Hola», «mundo»", "«Hola», «dos»"], False),
            (["«mundo»", "«dos»"], False),
            (["Texto: «Hola mundo»", "Texto: «Hola dos»"], True),
        ]:
            found = self.forgiven(["Hola mundo", "Hola dos"], outputs, inputs)
            self.assertEqual(found, [wanted] * 2, outputs)

    def test_within_is_absolute_and_sees_a_number_that_text_touches(self):
        for answer, output, wanted in [
            ("1740.58", "1740.57", True),
            ("1740.58", "1740.569", False),
            ("1740.58", "1725.58", False),
            ("min: 0.333333, x", "min: 0.3333, x", True),
            ("min: 0.333333, x", "min: 0.3333; x", False),
            ("2.5kg", "2.499kg", True),
            ("2.5kg", "2.5g", False),
            ("2.5kg", "-2.5kg", False),
            ("(1.00,-0.001)", "(1,0)", True),
            ("x=2.00.", "x=2.", True),
            ("h1", "h1.001", False),
            ("0.5", ".5", True),
            ("1", "nan", False),
        ]:
            faults = Comparison(within=Decimal("0.01")).faults(
                Case("", b"", answer.encode()), output.encode()
            )
            self.assertEqual(not faults, wanted, (answer, output))
        answers = ["min: 0.333333, max: 0.666667", "min: 1.333333, max: 2.666667"]
        outputs = ["Mín = «0.33» Máx = «0.67»", "Mín = «1.33» Máx = «2.6»"]
        self.assertEqual(self.forgiven(answers, outputs, within=Decimal("0.01")), [True, False])
