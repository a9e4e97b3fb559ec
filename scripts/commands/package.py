"""Writes each problem as a zip that a course's judge imports: target/package/JUDGE/PROBLEM.zip."""

import argparse
import io
import json
import re
import uuid
import zipfile
from collections.abc import Iterator
from pathlib import Path

from support import workspace
from support.errors import ScriptError
from support.export import latex
from support.files import replace_file, shown
from support.judging import contest
from support.judging.rules import Rules
from support.problem import fixtures, known_solutions
from support.run import compilers
from support.terminal import say
from support.text import count, printable

LANGUAGES = ("es", "en")
TIME_LIMIT = 2
FOLDERS = {
    "WA": "wrong_answer",
    "TLE": "time_limit_exceeded",
    "RE": "run_time_error",
    "MLE": "run_time_error",
}

# Each file's name in the zip, and its content.
Files = Iterator[tuple[str, str | bytes]]


def part(path: str) -> str:
    if not (workspace.ROOT / path).is_file():
        raise ScriptError(f"{path} is missing")
    return whole_source(workspace.ROOT / path)


def whole_source(path: Path, seen: set[Path] | None = None) -> str:
    """A judge takes one file, so a C or C++ source gets the text of its own headers, once each."""
    included = {path} if seen is None else seen

    def include(line: re.Match[str]) -> str:
        header = (path.parent / line[1]).resolve()
        if not header.is_file() or header in included:
            return "" if header in included else line[0]
        included.add(header)
        return whole_source(header, included)

    text = path.read_text(encoding="utf-8-sig")
    is_c = compilers.language(path) in ("c", "c++") or seen is not None
    return re.sub(r'(?m)^ *# *include *"(.+?)".*\n?', include, text) if is_c else text


def texts_and_cases(problem: str) -> tuple[dict[str, str], list[fixtures.Case]]:
    """The statements, and the cases with the sample first."""
    texts = {it: part(f"crates/{problem}/statement/{it}.md") for it in LANGUAGES}
    for language, text in texts.items():
        if not latex.title(text):
            raise ScriptError(f"crates/{problem}/statement/{language}.md has no `# Title`")
    for suffix in (".in", ".out"):
        part(f"fixtures/{problem}/sample{suffix}")
    return texts, fixtures.in_format(problem, fixtures.STATEMENT)


def pair(folder: str, case: fixtures.Case, answer_suffix: str) -> Files:
    # omegaUp groups the cases by what comes before a dot, and Kattis allows few characters.
    name = re.sub(
        r"[^A-Za-z0-9_-]|^[_-]", lambda it: f"x{ord(it[0]):x}", case.name.replace(".", "_")
    )
    yield f"{folder}/{name}.in", case.given
    yield f"{folder}/{name}{answer_suffix}", case.stdout


def kattis(problem: str) -> Files:
    texts, (sample, *others) = texts_and_cases(problem)
    if not others:
        raise ScriptError(f"fixtures/{problem} has no case but the sample")
    settings = {
        "name": json.dumps(latex.title(texts["es"]), ensure_ascii=False),
        "uuid": uuid.uuid5(uuid.NAMESPACE_OID, problem),
        "license": "unknown",
        "validator_flags": "case_sensitive",
    }
    yield "problem.yaml", "".join(f"{key}: {value}\n" for key, value in settings.items())
    yield "domjudge-problem.ini", f"timelimit = {TIME_LIMIT}\n"
    yield "problem.txt", "\n\n".join(texts.values())
    for language, text in texts.items():
        tex = latex.latex(text, [sample.given.decode(), sample.stdout.decode()])
        yield f"problem_statement/problem.{language}.tex", tex
    yield from pair("data/sample", sample, ".ans")
    for case in others:
        yield from pair("data/secret", case, ".ans")
    yield "input_validators/validate.ctd", part(f"fixtures/{problem}/tools/validate.ctd")
    yield "submissions/accepted/short.rs", part(f"crates/{problem}/short.rs")
    yield "submissions/accepted/right.c", part(f"fixtures/{problem}/solutions/right.c")
    # Kattis calls it an error if a wrong solution passes, so each is tried and not trusted.
    rules = Rules(fixtures.STATEMENT, problem, TIME_LIMIT, by_tokens=True)
    for wrong in known_solutions.samples(problem):
        name = wrong.path.name
        if compilers.language(wrong.path) in ("c", "c++", "rust") and not wrong.is_right:
            verdict = contest.grade(name, wrong.path, [sample, *others], rules).verdict
            if verdict.code in FOLDERS:
                yield f"submissions/{FOLDERS[verdict.code]}/{name}", whole_source(wrong.path)
            elif verdict.code != "AC":
                raise ScriptError(f"cannot build {name}: {verdict.detail.splitlines()[0]}")


def omegaup(problem: str) -> Files:
    texts, cases = texts_and_cases(problem)
    for language, text in texts.items():
        yield f"statements/{language}.markdown", text
    yield from pair("examples", cases[0], ".out")
    for case in cases:
        yield from pair("cases", case, ".out")


def zipped(files: Files) -> bytes:
    """It has no dates and is not compressed, so that its bytes are the same on every system."""
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, data in files:
            if name in archive.NameToInfo:
                raise ScriptError(f"two cases would both be named {name}")
            member = zipfile.ZipInfo(name)
            member.create_system, member.external_attr = 3, 0o100644 << 16
            archive.writestr(member, data)
    return content.getvalue()


JUDGES = {"kattis": kattis, "omegaup": omegaup}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", metavar="PROBLEM", help="default: all")
    parser.add_argument("--for", dest="judge", choices=JUDGES, help="default: both")
    flags = parser.parse_args()
    failed = False
    for problem in workspace.choose(flags.problems):
        for judge in [flags.judge] if flags.judge else JUDGES:
            path = workspace.TARGET / "package" / judge / f"{problem}.zip"
            path.unlink(missing_ok=True)
            try:
                content = zipped(JUDGES[judge](problem))
            except (ScriptError, UnicodeDecodeError) as error:
                say(printable(f"{problem} has no {judge} package: {error}"))
                failed = True
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(path, content)
            cases = count(len(fixtures.in_format(problem, fixtures.STATEMENT)), "case")
            say(f"{shown(path)} is ready: {cases}")
    return int(failed)
