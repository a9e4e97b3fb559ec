"""Builds a program, by the first of its language's recipes that works."""

import os
import re
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from support.errors import ScriptError
from support.run import cargo, environment, process, room
from support.run.cargo import CrateBuild, CrateProgram
from support.run.confinement import ONLY_THE_SYSTEM, TRUSTED, Reach
from support.run.languages.recipe import Project
from support.run.languages.table import PYTHON, language_of
from support.run.process import GENEROUS, MEMORY_LIMIT, Limits, Run
from support.sentences.english import Sentence
from support.sentences.message import Message, Text, write
from support.text import excerpt, from_output, indented

COMPILE_SECONDS = 60.0
ERROR_LINE = re.compile(rb"^.*(?:\berror\b|undefined reference|multiple definition)", re.MULTILINE)
# A warning of C or C++, with the lines below it. Those quote the source, and may have the word
# `error`, so we remove them before we count the errors.
WARNING = re.compile(
    rb"^.*:\d+: warning: .*\n"
    rb"(?:(?!.*(?:: (?:fatal )?error|\bld: |[Uu]ndefined |duplicate symbol)).*\n)*",
    re.MULTILINE,
)
DISK_IS_FULL = re.compile(rb"No space left on device|Disk quota exceeded|File size limit exceeded")


class CompileError(Exception):
    def __init__(self, report: Text, stderr: bytes = b"") -> None:
        super().__init__(write(report))
        self.report = report
        # All that the compiler said. The report has only its start.
        self.stderr = from_output(stderr)


@dataclass(frozen=True)
class Executable:
    command: Sequence[str]
    # The version of its language, such as `-std=gnu99`. It is empty if our first try worked.
    standard: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)
    # Whether the user has named an executable, which may fail to start.
    is_prebuilt: bool = False
    warnings: str = ""
    # What it was built from, if we built it.
    project: Project | None = None
    # A folder for its runs, which lasts as long as it does.
    scratch: Path | None = None
    reach: Reach = ONLY_THE_SYSTEM
    # What each run finds in its folder, besides the input.
    files: Mapping[str, Path] = field(default_factory=dict)
    # If cargo has built it, this has its binary.
    crate: CrateBuild | None = None

    def run(
        self,
        given: bytes,
        limits: Limits = GENEROUS,
        file_stem: str | None = None,
        variables: Mapping[str, str] | None = None,
        arguments: Sequence[str] = (),
    ) -> Run:
        """With no `variables`, the program gets the user's environment."""
        variables = {**(os.environ if variables is None else variables), **self.variables}
        command = [self.crate.binary] if self.crate else self.command
        run = process.run(
            [*command, *arguments],
            given,
            limits,
            file_stem=file_stem,
            variables=variables,
            scratch=self.scratch,
            reach=self.reach,
            files=self.files,
        )
        if run.timed_out and self.crate and self.crate.switch_to_release():
            return self.run(given, limits, file_stem, variables, arguments)
        return run


def build_crate(program: CrateProgram, scratch: Path, is_quiet: bool = False) -> Executable:
    crate = CrateBuild(program, scratch, is_quiet)
    return Executable([crate.binary], crate=crate)


def build(project: Project) -> Executable:
    """The built program. A file in none of our languages is taken to be an executable."""
    language = language_of(project.main)
    if language is None:
        return Executable([str(project.main)], is_prebuilt=True, reach=project.reach)
    # A small memory limit is for the program, and not for its compiler.
    limits = Limits(COMPILE_SECONDS, max(project.memory, MEMORY_LIMIT), has_large_stack=False)
    failures: list[Run] = []
    project.output.mkdir(exist_ok=True)
    # Another build of the same project may need what we have put in this one's scratch folder.
    readable = (*project.reach.readable, project.main, project.scratch)
    for recipe in language.recipes(project):
        if project.standard not in (None, recipe.standard):
            continue
        reach = replace(project.reach, tools=tuple(recipe.tools), readable=readable)
        run = process.run(
            recipe.build_command,
            b"",
            limits,
            variables=environment.for_compilers(),
            reach=replace(reach, output=project.output),
        )
        if run.broke_a_limit:
            raise CompileError(Message(Sentence.COMPILER_STOPPED, ending=run.ending))
        if run.status == 0:
            _let_it_run(Path(project.binary))
            standard = recipe.standard if failures else ""
            return Executable(
                recipe.run_command,
                standard,
                recipe.variables,
                warnings=from_output(run.stderr),
                project=replace(project, standard=recipe.standard, reach=reach),
                scratch=project.scratch,
                reach=reach,
                files={**project.data, **recipe.files},
            )
        # A compiler removes its unfinished files, so the disk may have room again by now.
        if DISK_IS_FULL.search(run.stderr):
            raise room.full_disk()
        failures.append(replace(run, stderr=WARNING.sub(b"", run.stderr)))
    likeliest = min(failures, key=_unlikeliness)
    report = likeliest.stderr
    # Python says where the error is before it says what it is.
    if language != PYTHON and (first_error := ERROR_LINE.search(report)):
        report = report[first_error.start() :]
    raise CompileError(excerpt(report) or likeliest.ending, likeliest.stderr)


def build_unconfined(project: Project) -> Executable:
    """Like `build`, but cargo builds a program of one of our crates."""
    program = cargo.program_at(project.main)
    if program is None:
        return build(project)
    try:
        built = build_crate(program, project.scratch, is_quiet=True)
    except cargo.BuildFailed as error:
        raise CompileError(error.details or str(error)) from error
    return replace(built, scratch=project.scratch, reach=project.reach)


def _let_it_run(binary: Path) -> None:
    """Makes the file executable, which a confined linker cannot do."""
    if binary.is_file() and not binary.is_symlink():
        binary.chmod(0o700)


def _unlikeliness(failure: Run) -> tuple[bool, int]:
    """A key that is least for the failed build in the standard that the author most likely used.

    That is the standard with the fewest errors, among those that the compiler knows.
    """
    is_unknown_standard = b"unrecognized" in failure.stderr
    return is_unknown_standard, len(ERROR_LINE.findall(failure.stderr))


def build_trusted(source: Path, scratch: Path, flags: Sequence[str] = ()) -> Executable:
    """Builds a helper, such as a model or a checker. Its compile error stops the script."""
    if not source.is_file():
        raise ScriptError(f"{source}: no such file")
    source = source.absolute()
    own_folder = Path(tempfile.mkdtemp(dir=scratch))
    project = Project(source, own_folder, [], [source.parent], flags=flags, reach=TRUSTED)
    try:
        return build_unconfined(project)
    except CompileError as error:
        raise ScriptError(f"cannot compile {source}", indented(str(error))) from error
