"""The package that omegaUp imports."""

from support.packages import package
from support.packages.package import Files, Judging
from support.text import printable

# By default, the site ends a program that prints more bytes than this.
OUTPUT_LIMIT = 10_240


def files(problem: str, judging: Judging) -> Files:
    # The site's form chooses the comparison, which is word by word unless it is changed.
    judging.refuse("--tolerance", "--within")
    for language, text in package.statements(problem).items():
        yield f"statements/{language}.markdown", text
    cases = package.cases(problem)
    yield from package.case_files("examples", cases[0], ".out")
    for case in cases:
        yield from package.case_files("cases", case, ".out")


def advice(problem: str) -> str:
    """What the setter must change on the site, if anything. Its form overrides any zip."""
    longest = max(package.cases(problem), key=lambda case: len(case.answer))
    if len(longest.answer) <= OUTPUT_LIMIT:
        return ""
    return (
        f"The answer to {printable(longest.name)} has {len(longest.answer):,} bytes. In omegaUp's "
        f"form, raise the output limit above that: at its default of {OUTPUT_LIMIT:,} bytes, "
        "nobody can solve the problem."
    )
