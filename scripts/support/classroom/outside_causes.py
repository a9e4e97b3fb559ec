"""Failures that may not be the student's fault. Each check raises `Unmarkable` with the cause."""

import re
import sys
from collections.abc import Sequence
from pathlib import Path

from support.classroom.choose_program import listed
from support.classroom.results import Unmarkable
from support.classroom.sources import all_files_in, sources_in
from support.files import is_utf16, read_text, scratch_folder
from support.judging import contest
from support.judging.assessment import Assessment, Outcome
from support.judging.observer import Observer
from support.judging.rules import Rules, Verdict
from support.problem.cases import Case
from support.run.languages.java_outline import outline_of
from support.run.languages.source_text import code_of
from support.run.languages.table import JAVA, Language, language_of
from support.sentences.english import Sentence
from support.sentences.message import Message
from support.text import from_output

MISSING_CRATE = r"(?:find|undeclared|unlinked) crate (?:for |or module )?`(\w+)`"
# What compilers and Python say of a header or a library that they cannot find.
MISSING = [
    r"fatal error: ([^:\n]+): No such file or directory",
    r"fatal error: '(.+)' file not found",
    r"error: package (?!java\.)([\w.]+) does not exist\s+import\b",
    MISSING_CRATE,
    r"ModuleNotFoundError: No module named '(.+?)'",
]
# What they say of a feature that a later version has. But for an extra brace, Java 21 says that
# "classes are a preview feature", so that message does not count.
TOO_NEW = [
    r"(?<!classes are a )preview feature|not supported in -source",
    r"symbol: +variable IO\b|import module ",
    r"symbol: +method (?:(?:get|add|remove)(?:First|Last)|reversed)\(.*\n +location: .*"
    r"\b(?:(?:Array|Linked)?List|Vector|Stack|(?:Array)?Deque|(?:LinkedHash|Sorted|Tree)Set)\b",
    r"symbol: +method (?:clamp|ceilDiv|ceilMod)\(.*\n +location: class Math\b",
    r"symbol: +method repeat\(.*\n +location: .*\bStringBu(?:ilder|ffer)\b",
    r"(?:module '\w+' has no attribute|cannot import name) "
    r"'(?:batched|cbrt|exp2|sumprod|Self|override|StrEnum)'",
]
# In the line that Python quotes: an f-string whose braces hold its own quote, a backslash or a line
# break; and the parameters of a generic type.
NEEDS_PYTHON_3_12 = [
    r"""\b[rR]?[fF][rR]?(["'])(?:(?!\1).)*\{(?:[^{}\n]*(?:\1|\\).*\}|(?:(?!\1)[^{}\n])*\n)""",
    r"\n +(?:type \w+(?:\[.*\])? *=|(?:def|class) \w+\[)",
    r"SyntaxError: f-string expression part",
]
# What an older Java says of a main with no class, and of one that lacks static or arguments.
NEEDS_A_CLASS = re.compile(
    r"class, interface, (or enum|enum, or record) expected|(unnamed|declared) classes are a preview"
)
NEEDS_THE_OLD_MAIN = re.compile(rb"^Error: Main method ", re.MULTILINE)
UNKNOWN_NAME = re.compile(
    r"undefined reference|[Uu]ndefined symbol|cannot find symbol|undeclared|not declared"
    r"|unknown type name|does not name a type"
)
# These need /tmp, /dev/shm or the kernel's shared objects, which a confined program cannot reach.
OUTSIDE_ITS_FOLDER = re.compile(
    r"\b(?:tmpfile|tmpnam|shm_open|sem_open|mq_open|shmget|semget|msgget)(?=\s*\()"
    r"|\b(?:multiprocessing|ProcessPoolExecutor)\b"
)
# What Java and Python say where there is no screen. A program may catch that, and say nothing.
NO_SCREEN = re.compile(rb"java\.awt\.(Headless|AWTError)|libawt_xawt|TclError: .*display")
SHOWS_A_DIALOG = re.compile(r"\bJOptionPane\s*\.\s*show")
CLOSED_HEADER = re.compile(r"fatal error: (?:cannot open file ')?(.+?)'?: Permission denied")
# SIGKILL, which a system that is short of memory sends, and SIGXFSZ, for its limit on files.
SYSTEMS_SIGNALS = (9, 25)


def lacks_a_name(messages: str) -> bool:
    return bool(UNKNOWN_NAME.search(messages))


def check_nothing_is_missing(messages: str) -> None:
    for sign in MISSING:
        if missing := re.search(sign, messages):
            raise Unmarkable(Message(Sentence.MISSING_LIBRARY, name=missing[1]))
    if closed := CLOSED_HEADER.search(messages):
        raise Unmarkable(Message(Sentence.CLOSED_HEADER, name=Path(closed[1]).name))
    is_old_pythons = sys.version_info < (3, 12) and "SyntaxError" in messages
    signs = TOO_NEW + NEEDS_PYTHON_3_12 if is_old_pythons else TOO_NEW
    if any(re.search(sign, messages) for sign in signs):
        raise Unmarkable(Sentence.COMPILER_TOO_OLD)
    if "ImportError: attempted relative import" in messages:
        raise Unmarkable(Sentence.CANNOT_START_PACKAGE)


def check_own_library(folder: Path, messages: str) -> None:
    """A Rust program may use a library among the student's own files. Only Cargo links that."""
    for name in re.findall(MISSING_CRATE, messages):
        for library in all_files_in(folder):
            if library.name == "lib.rs" and _may_be_named(library, name):
                names = {"name": name, "file": listed([library], folder)}
                raise Unmarkable(Message(Sentence.USES_OWN_LIBRARY, **names))


def _may_be_named(library: Path, name: str) -> bool:
    """Without its Cargo.toml, a library may have any name."""
    folder = library.parent.parent if library.parent.name == "src" else library.parent
    manifest = folder / "Cargo.toml"
    if not manifest.is_file():
        return True
    return bool(re.search(rf"name\s*=\s*.{name}\b", read_text(manifest).replace("-", "_")))


def check_javas_main(main: Path, messages: str) -> None:
    if language_of(main) == JAVA and NEEDS_A_CLASS.search(messages):
        outline = outline_of(read_text(main))
        # A brace too many also leaves a main outside its class.
        has_slipped_out = outline.classes and re.search(r"static\s+void\s+main", outline.code)
        if "" in outline.main_classes and not has_slipped_out:
            raise Unmarkable(Sentence.JAVA_TOO_OLD)


def check_runs(assessments: Sequence[Assessment]) -> None:
    for assessment in assessments:
        run = assessment.record.run
        if NO_SCREEN.search(run.stderr) and assessment.outcome != Outcome.ACCEPTED:
            raise Unmarkable(Sentence.OPENS_A_WINDOW)
        if assessment.record.verdict == Verdict.RE:
            check_nothing_is_missing(from_output(run.stderr))
            if NEEDS_THE_OLD_MAIN.search(run.stderr):
                raise Unmarkable(Sentence.JAVA_TOO_OLD)
            if -run.status in SYSTEMS_SIGNALS:
                raise Unmarkable(Message(Sentence.MACHINE_FAILED, cause=run.ending))


def check_sources(observer: Observer) -> None:
    """Looks in the code of a failed program, which may have hidden the error."""
    code = "\n".join(map(code_of, observer.sources))
    if SHOWS_A_DIALOG.search(code) and not observer.answers_something:
        raise Unmarkable(Sentence.OPENS_A_WINDOW)
    if observer.program.reach.is_confined and (use := OUTSIDE_ITS_FOLDER.search(code)):
        raise Unmarkable(Message(Sentence.FAILS_WHEN_CONFINED, name=use[0]))


def check_encodings(folder: Path) -> None:
    """Visual Studio compiles a source in UTF-16, but our compilers do not."""
    if saved := [path for path in sources_in(folder) if is_utf16(path)]:
        raise Unmarkable(Message(Sentence.SAVED_AS_UTF16, files=listed(saved, folder)))


def check_machine(language: Language, rules: Rules) -> None:
    """Before we give a zero, checks that a program which only prints 1 passes here."""
    with scratch_folder() as scratch:
        source = scratch / f"Main{language.suffixes[0]}"
        source.write_text(language.prints_one)
        exact_rules = Rules(rules.file_stem, rules.limits, variables=rules.variables)
        verdict = contest.judge(source, [Case("", b"", b"1\n")], exact_rules).verdict
    if verdict != Verdict.AC:
        reason = Message(Sentence.MACHINE_CANNOT_RUN, language=language.name, verdict=verdict.name)
        raise Unmarkable(reason)
