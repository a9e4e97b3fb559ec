"""The package in Kattis's "legacy" format, which DOMjudge imports too."""

import json
import uuid
from collections.abc import Sequence
from dataclasses import replace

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
from support.run.process import Limits, memory_limit
from support.workspace import crate_of, fixtures_of

# Unless the problem has its own.
TIME_LIMIT = 2
FOLDER_FOR = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


def files(problem: str, judging: Judging) -> Files:
    # Kattis's absolute tolerance takes no number that a unit or a comma touches, as ours does.
    judging.refuse("--within")
    texts = package.statements(problem)
    sample, *others = package.cases(problem)
    if not others:
        raise ScriptError(f"fixtures/{problem} has no case but the sample")
    folder = fixtures_of(problem)

    yield "problem.yaml", _settings(problem, statement.title(texts["es"]), judging)
    yield "domjudge-problem.ini", f"timelimit = {judging.time_limit or TIME_LIMIT:g}\n"
    yield "problem.html", web_page(texts)
    samples = package.sample_texts(problem)
    for language, text in texts.items():
        yield f"problem_statement/problem.{language}.tex", latex(text, samples)
    yield from package.case_files("data/sample", sample, ".ans")
    for case in others:
        yield from package.case_files("data/secret", case, ".ans")
    yield "input_validators/validate.ctd", text_of(folder / "tools/validate.ctd")
    yield "submissions/accepted/short.rs", whole_source(crate_of(problem) / "short.rs")
    yield "submissions/accepted/right.c", whole_source(folder / "solutions/right.c")
    yield from _wrong_solutions(problem, [sample, *others], judging)


def _settings(problem: str, title: str, judging: Judging) -> str:
    flags = "case_sensitive"
    if judging.comparison.tolerance is not None:
        flags += f" float_tolerance {judging.comparison.tolerance:f}"
    limits = f"limits:\n  memory: {judging.memory_mib}\n" if judging.memory_mib else ""
    return (
        f"name: {json.dumps(title, ensure_ascii=False)}\n"
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_OID, problem)}\n"
        "license: unknown\n"
        f"validator_flags: {flags}\n{limits}"
    )


def _wrong_solutions(problem: str, cases: Sequence[Case], judging: Judging) -> Files:
    """Kattis calls it an error if a wrong solution passes, so we run each one to learn its
    verdict."""
    limits = Limits(judging.time_limit or TIME_LIMIT, memory_limit(judging.memory_mib))
    rules = Rules(problem, limits, replace(judging.comparison, by_tokens=True))
    for solution in known_solutions.of_problem(problem):
        path = solution.path
        if solution.is_right or language_of(path) not in (C, CPP, RUST):
            continue
        judgement = contest.judge(path, cases, rules)
        if judgement.verdict in FOLDER_FOR:
            yield f"submissions/{FOLDER_FOR[judgement.verdict]}/{path.name}", whole_source(path)
        elif judgement.verdict != Verdict.AC:
            raise ScriptError(f"cannot build {path.name}: {judgement.detail.splitlines()[0]}")
