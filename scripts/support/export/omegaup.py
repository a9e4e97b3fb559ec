"""The package that omegaUp imports."""

from support.export import package
from support.export.package import Files


def files(problem: str) -> Files:
    for language, text in package.statements(problem).items():
        yield f"statements/{language}.markdown", text
    cases = package.cases(problem)
    yield from package.case_files("examples", cases[0], ".out")
    for case in cases:
        yield from package.case_files("cases", case, ".out")
