"""The types with which each language says how to build a program."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from support.run.confinement import ONLY_THE_SYSTEM, Reach
from support.run.process import MEMORY_LIMIT

# Replacements for parts of the student's own computer, such as Windows' conio.h.
STAND_INS = Path(__file__).with_name("stand_ins")


@dataclass(frozen=True)
class Project:
    """What to build, and where."""

    main: Path
    scratch: Path
    # The other sources that belong to it.
    parts: Sequence[Path] = ()
    header_folders: Sequence[Path] = ()
    # What the program may use when it runs, in bytes.
    memory: int = MEMORY_LIMIT
    # For a compiler of C or C++: how it optimises and warns, and any other flags. A compiler finds
    # unset variables only when it optimises, so the diagnosis uses this build's warnings.
    tuning: Sequence[str] = ("-O2", "-Wuninitialized", "-Wparentheses", "-Wimplicit-fallthrough")
    flags: Sequence[str] = ()
    # The one standard to try, once we know which builds it.
    standard: str | None = None
    # What it and its compiler may read if they are confined, besides `main` and `scratch`.
    reach: Reach = ONLY_THE_SYSTEM
    # The folder of the student's files. `data` are those that each run gets, by their paths in the
    # run's folder.
    hand_in: Path | None = None
    data: Mapping[str, Path] = field(default_factory=dict)
    # For Java: a class that starts in place of the program's, and is told that one's name.
    launcher: Path | None = None

    @property
    def output(self) -> Path:
        """The one folder that its compiler writes in."""
        return self.scratch / "built"

    @property
    def binary(self) -> str:
        return str(self.output / "solution.exe")


@dataclass(frozen=True)
class Recipe:
    """One way to build a project. If it fails, the language's next one is tried."""

    build_command: list[str]
    run_command: list[str]
    # The compilers and runtimes that the two commands need.
    tools: Sequence[Path]
    # What a report calls this way, such as `-std=gnu99`.
    standard: str = ""
    # The environment variables that the program needs.
    variables: Mapping[str, str] = field(default_factory=dict)
    # The sources that each run needs in its folder, by their paths there.
    files: Mapping[str, Path] = field(default_factory=dict)
