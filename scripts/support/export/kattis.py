"""The package in Kattis's "legacy" format, which DOMjudge imports too."""

import json
import uuid
from collections.abc import Sequence

from support.errors import ScriptError
from support.export import package
from support.export.latex import latex
from support.export.package import TIME_LIMIT, Files, text_of, whole_source
from support.export.web_page import web_page
from support.judging import contest
from support.judging.comparison import Comparison
from support.judging.rules import Rules, Verdict
from support.problem import known_solutions, statement
from support.problem.cases import Case
from support.run.languages.table import CPP, RUST, C, language_of
from support.run.process import Limits
from support.workspace import crate_of, fixtures_of

FOLDER_FOR = {
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}


def files(problem: str) -> Files:
    texts = package.statements(problem)
    sample, *others = package.cases(problem)
    if not others:
        raise ScriptError(f"fixtures/{problem} has no case but the sample")
    folder = fixtures_of(problem)

    yield "problem.yaml", _settings(problem, statement.title(texts["es"]))
    yield "domjudge-problem.ini", f"timelimit = {TIME_LIMIT}\n"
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
    yield from _wrong_solutions(problem, [sample, *others])


def _settings(problem: str, title: str) -> str:
    return (
        f"name: {json.dumps(title, ensure_ascii=False)}\n"
        f"uuid: {uuid.uuid5(uuid.NAMESPACE_OID, problem)}\n"
        "license: unknown\n"
        "validator_flags: case_sensitive\n"
    )


def _wrong_solutions(problem: str, cases: Sequence[Case]) -> Files:
    """Kattis calls it an error if a wrong solution passes, so each is tried and not trusted."""
    rules = Rules(problem, Limits(TIME_LIMIT), Comparison(by_tokens=True))
    for solution in known_solutions.of_problem(problem):
        path = solution.path
        if solution.is_right or language_of(path) not in (C, CPP, RUST):
            continue
        judgement = contest.judge(path, cases, rules)
        if judgement.verdict in FOLDER_FOR:
            yield f"submissions/{FOLDER_FOR[judgement.verdict]}/{path.name}", whole_source(path)
        elif judgement.verdict != Verdict.AC:
            raise ScriptError(f"cannot build {path.name}: {judgement.detail.splitlines()[0]}")
