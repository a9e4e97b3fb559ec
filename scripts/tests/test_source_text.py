"""Code is told apart from comments and literals, in each language."""

import unittest

import helpers  # noqa: F401
from support.run.languages.source_text import code_in, literals_in


class SourceText(unittest.TestCase):
    def test_the_code_and_the_literals(self):
        for suffix, source, words, literals in [
            (".rs", r'a r"C:\" b "c" d', "a b d", [r"C:\\", "c"]),
            (".RS", 'a br#"say "x""# b', "a b", ['say "x"']),
            (".rs", "a /* b /* c */ \" */ d '\"' &'e f", "a d &'e f", ['"']),
            (".rs", 'a "b\\"\nc" // "d\ne', "a e", ['b\\"\nc']),
            (".c", 'a /* b /* c */ d "e" // f', "a d", ["e"]),
            (".py", "a '#b' c # 'd'", "a c", ["#b"]),
        ]:
            with self.subTest(source):
                code = code_in(source, suffix)
                self.assertEqual(code.split(), words.split())
                self.assertEqual(code.count("\n"), source.count("\n"))
                self.assertEqual(literals_in(source, suffix), literals)
