"""The package in Kattis's "legacy" format, which DOMjudge imports too."""

import functools
import json
import math
import uuid
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path

from support.errors import ScriptError
from support.judging import contest
from support.judging.rules import Rules, Verdict
from support.packages import package
from support.packages.latex import latex
from support.packages.package import Files, Judging, text_of, whole_source
from support.packages.web_page import web_page
from support.problem import known_solutions, statement
from support.problem.cases import Case
from support.run.languages.table import CPP, RUST, C, language_of
from support.run.process import GENEROUS, Limits, memory_limit
from support.terminal import tell
from support.workspace import crate_of, fixtures_of

# DOMjudge's time limit in seconds, unless the problem has its own.
TIME_LIMIT = 2
# Kattis ignores that limit. Its own is 5 times the slowest accepted solution's time, rounded up to
# whole seconds. It wants a solution that is filed as too slow to exceed twice that limit.
KATTIS_MULTIPLIER, KATTIS_SHORTEST_LIMIT, KATTIS_MARGIN = 5, 1, 2
# Kattis compares doubles, in which 0.333334 - 0.333333 is a little more than 1e-6.
ROOM_FOR_ROUNDING = Decimal("1.000001")
FOLDER_FOR = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


def files(problem: str, judging: Judging) -> Files:
    # --within accepts `2.51kg` for `2.5kg`, and Kattis's absolute tolerance would not.
    judging.refuse("--within")
    texts = package.statements(problem)
    sample, *others = package.cases(problem)
    if not others:
        raise ScriptError(f"fixtures/{problem} has no case but the sample")
    folder = fixtures_of(problem)

    yield "problem.yaml", _settings(problem, statement.title(texts["es"]), judging)
    yield "domjudge-problem.ini", f"timelimit = {judging.time_limit or TIME_LIMIT:g}\n"
    yield "problem.html", web_page(texts, judging.time_limit or TIME_LIMIT)
    samples = package.sample_texts(problem)
    for language, text in texts.items():
        yield f"problem_statement/problem.{language}.tex", latex(text, samples)
    yield from package.case_files("data/sample", sample, ".ans")
    for case in others:
        yield from package.case_files("data/secret", case, ".ans")
    yield "input_validators/validate.ctd", text_of(folder / "tools/validate.ctd")
    accepted = [crate_of(problem) / "short.rs", folder / "solutions/right.c"]
    for path in accepted:
        yield f"submissions/accepted/{path.name}", whole_source(path)
    yield from _wrong_solutions(problem, [sample, *others], judging, accepted)


def _settings(problem: str, title: str, judging: Judging) -> str:
    flags = "case_sensitive"
    if judging.comparison.tolerance is not None:
        flags += f" float_tolerance {judging.comparison.tolerance * ROOM_FOR_ROUNDING:f}"
    limits = f"limits:\n  memory: {judging.memory_mib}\n" if judging.memory_mib else ""
    return (
        f"name: {json.dumps(title, ensure_ascii=False)}\n"
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_OID, problem)}\n"
        "license: unknown\n"
        f"validator_flags: {flags}\n{limits}"
    )


def _wrong_solutions(
    problem: str, cases: Sequence[Case], judging: Judging, accepted: Sequence[Path]
) -> Files:
    """Each known-wrong solution, in the folder of the verdict that the cases give it.

    Kattis calls any other verdict an error. So a solution is left out if it passes, or if its
    verdict depends on whether the time limit is the problem's or Kattis's.
    """

    def judge(path: Path, seconds: float) -> contest.Judgement:
        limits = Limits(seconds, memory_limit(judging.memory_mib))
        comparison = replace(judging.comparison, by_tokens=True)
        return contest.judge(path, cases, Rules(problem, limits, comparison))

    @functools.cache
    def kattis_limit() -> int:
        slowest = max(judge(path, GENEROUS.seconds).seconds for path in accepted)
        return max(KATTIS_SHORTEST_LIMIT, math.ceil(KATTIS_MULTIPLIER * slowest))

    own_limit = judging.time_limit or TIME_LIMIT
    for solution in known_solutions.of_problem(problem):
        path = solution.path
        if solution.is_right or language_of(path) not in (C, CPP, RUST):
            continue
        judgement = judge(path, min(own_limit, KATTIS_SHORTEST_LIMIT))
        if judgement.verdict == Verdict.TLE:
            longest_limit = max(own_limit, KATTIS_MARGIN * kattis_limit())
            if judge(path, longest_limit).verdict != Verdict.TLE:
                tell(f"left out {path.name} for Kattis: its verdict depends on the time limit")
                continue
        if judgement.verdict in FOLDER_FOR:
            yield f"submissions/{FOLDER_FOR[judgement.verdict]}/{path.name}", whole_source(path)
        elif judgement.verdict != Verdict.AC:
            raise ScriptError(f"cannot build {path.name}: {judgement.detail.splitlines()[0]}")
