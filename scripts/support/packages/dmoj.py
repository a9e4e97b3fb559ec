"""The folder that DMOJ's judge reads."""

from support.packages import package
from support.packages.package import Files, Judging


def files(problem: str, judging: Judging) -> Files:
    # None of DMOJ's own comparisons takes a line end and a space as the same.
    judging.refuse("--tolerance", "--within", "--tokens")
    cases = package.cases(problem)
    # If DMOJ finds the cases itself, it silently keeps only those with a number in their name.
    lines = ["test_cases:"]
    for case in cases:
        name = package.safe_name(case)
        lines.append(f"- {{in: cases/{name}.in, out: cases/{name}.out, points: 1}}")
    yield "init.yml", "\n".join(lines) + "\n"
    for case in cases:
        yield from package.case_files("cases", case, ".out")
