"""Gives rustc the crates from a registry that a bundle uses, as a judge such as AtCoder does."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from support.bundle.joining.layout import possible_crates_in
from support.bundle.reading.crates import Binary, Dependency
from support.bundle.reading.syntax import Code
from support.run import cargo

UNUSED = re.compile(r"^warning: extern(?:al)? crate `(\w+)`.* unused", re.MULTILINE)


@dataclass(frozen=True)
class JudgesCrates:
    # The compiled file of each crate.
    files: Mapping[Dependency, Path] = field(default_factory=dict)
    # Where the compiled files of their own dependencies are.
    folders: frozenset[Path] = frozenset()

    @property
    def flags(self) -> list[str]:
        return [
            *(f"--extern={crate.name}={file}" for crate, file in self.files.items()),
            *(f"-Ldependency={folder}" for folder in sorted(self.folders)),
            "--force-warn=unused_crate_dependencies",
        ]

    def used_by(self, report: str) -> list[Dependency]:
        """The crates that a file uses. `report` is what rustc said of it, given our `flags`."""
        return sorted(crate for crate in self.files if crate.name not in UNUSED.findall(report))


def built_for(binary: Binary, code: Code) -> JudgesCrates:
    """Has cargo build the crates that the joined `code` names. With none, cargo is not run."""
    wanted: dict[str, Dependency] = {}
    # A judge has one version of each crate. We take the one that is nearest to the problem.
    for crate in binary.main.with_libraries():
        for dependency in crate.other_dependencies.values():
            if dependency.is_from_a_registry:
                wanted.setdefault(dependency.name, dependency)
    words = set(possible_crates_in(code))
    mentioned = [dependency for name, dependency in wanted.items() if name in words]
    if not mentioned:
        return JudgesCrates()
    libraries = cargo.build_libraries(binary.program)
    files = {
        dependency: library.file
        for dependency in mentioned
        for library in libraries
        if library.package_id.endswith(f"#{dependency.package}@{dependency.version}")
    }
    return JudgesCrates(files, frozenset(library.file.parent for library in libraries))
