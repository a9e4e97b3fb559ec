"""Asks cargo what a program is made of: its crate, and the libraries that it depends on."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

from support.run.cargo import CrateProgram, messages_in
from support.run.manifests import ask, main_target, package_in, targets
from support.workspace import crate_of

# One line of `cargo tree`. Its source is a folder for a `path` dependency, and is missing for a
# package from the usual registry.
TREE_LINE = re.compile(
    r"""
    ^(?P<depth>\d+) (?P<package>\S+) \ v(?P<version>\S+?)
    (?P<is_a_macro>\ \(proc-macro\))? (?:\ \((?P<source>.+)\))?
    \|(?P<library>\w*) \|(?P<features>\S*)
    """,
    re.MULTILINE | re.VERBOSE,
)


class Dependency(NamedTuple):
    """A crate that a bundle does not hold."""

    package: str
    version: str
    # What code calls it, unless a manifest renames it: `ac-library-rs` is `ac_library`.
    name: str
    # If so, a judge may provide it. The others are from Git, or procedural macros of the user's.
    is_from_a_registry: bool


@dataclass(frozen=True, eq=False)
class Crate:
    # The crate's name in code, such as `io_util` for the package `io-util`.
    name: str
    first_file: Path
    edition: str
    # The conditions that hold in cargo's build, and that no judge sets, such as `feature="big"`.
    conditions: frozenset[str]
    # The environment variables that cargo sets for `env!`.
    variables: Mapping[str, str]
    # The features that its manifest keeps out of every bundle.
    features_left_out: list[str]
    # Its `path` dependencies, under the names that its code uses.
    libraries: Mapping[str, "Crate"]
    # Its other dependencies that cargo builds, under the names that its code uses.
    other_dependencies: Mapping[str, Dependency]

    def with_libraries(self) -> list["Crate"]:
        """This crate, and each library that it depends on, directly or not."""
        found = [self]
        for crate in found:  # The list grows as we go through it.
            found += [each for each in crate.libraries.values() if each not in found]
        return found


@dataclass(frozen=True)
class Binary:
    program: CrateProgram
    main: Crate
    # The library of the same package, if it has one.
    own_library: Crate | None = None


def of_problem(problem: str) -> Binary:
    return in_folder(crate_of(problem))


def in_folder(folder: Path) -> Binary:
    return _Build(folder, main_target(package_in(folder))).binary()


def of_example(library: str, example: str) -> Binary:
    """One of a library's examples, as a program that depends on that library."""
    examples = targets(package_in(crate_of(library)), "example")
    [target] = [target for target in examples if target["name"] == example]
    return replace(_Build(crate_of(library), target).binary(), own_library=None)


def other_programs(problem: str) -> list[Path]:
    """The first files of the crate's programs, apart from the one that solves the problem."""
    package = package_in(crate_of(problem))
    others = [target for target in targets(package, "bin") if target != main_target(package)]
    return [Path(target["src_path"]) for target in others]


class _Build:
    """The packages that `cargo build --package PROBLEM` builds, with their features.

    A feature that only another problem asks for is off in that build.
    """

    def __init__(self, folder: Path, target: Any) -> None:
        self._folder = folder
        self._target = target
        self._features: dict[Path, list[str]] = {}
        # For the folder of each crate that a bundle can hold, the lines of its dependencies.
        self._lines_below: dict[Path, list[re.Match[str]]] = defaultdict(list)
        self._read_the_tree()
        self._script_results = self._run_build_scripts()
        self._libraries: dict[Path, Crate | None] = {}

    def binary(self) -> Binary:
        main, library = self._crate(self._folder, self._target), self._library(self._folder)
        if library:
            main = replace(main, libraries={**main.libraries, library.name: library})
        return Binary(CrateProgram(self._folder, self._target["name"]), main, library)

    def _read_the_tree(self) -> None:
        flags = ["--edges=normal", "--prefix=depth", "--format={p}|{lib}|{f}"]
        # The folders of the packages that lead to a line. It is None for any that we do not hold.
        parents: list[Path | None] = []
        for line in TREE_LINE.finditer(ask(self._folder, "tree", *flags)):
            del parents[int(line["depth"]) :]
            if parents and parents[-1]:
                self._lines_below[parents[-1]].append(line)
            folder = _folder_of(line) if all(parents) else None
            if folder:
                self._features[folder] = line["features"].split(",")
            parents.append(folder)

    def _run_build_scripts(self) -> dict[str, Any]:
        """What each `build.rs` has set, under its package's id."""
        if not any(targets(package_in(folder), "custom-build") for folder in self._features):
            return {}
        only_the_program = f"--{self._target['kind'][0]}={self._target['name']}"
        printed = ask(self._folder, "check", "--release", "--message-format=json", only_the_program)
        messages = messages_in(printed)
        results = [each for each in messages if each.get("reason") == "build-script-executed"]
        return {result["package_id"]: result for result in results}

    def _library(self, folder: Path) -> Crate | None:
        if folder not in self._libraries:
            found = targets(package_in(folder), "lib", "rlib")
            self._libraries[folder] = self._crate(folder, found[0]) if found else None
        return self._libraries[folder]

    def _crate(self, folder: Path, target: Any) -> Crate:
        package = package_in(folder)
        left_out = (package["metadata"] or {}).get("bundle", {}).get("features-left-out", [])
        features = [name for name in self._features[folder] if name and name not in left_out]
        script = self._script_results.get(package["id"], {"cfgs": [], "env": []})
        variables = {"CARGO_PKG_NAME": package["name"], "CARGO_PKG_VERSION": package["version"]}
        dependencies = list(self._dependencies(folder))
        return Crate(
            name=target["name"].replace("-", "_"),
            first_file=Path(target["src_path"]),
            edition=target["edition"],
            conditions=frozenset([*(f'feature="{name}"' for name in features), *script["cfgs"]]),
            variables={**variables, **dict(script["env"])},
            features_left_out=left_out,
            libraries={name: each for name, each in dependencies if isinstance(each, Crate)},
            other_dependencies={
                name: each for name, each in dependencies if isinstance(each, Dependency)
            },
        )

    def _dependencies(self, folder: Path) -> Iterator[tuple[str, Crate | Dependency]]:
        """Each one's name in code. An optional dependency that is off has no line in the tree."""
        for used in package_in(folder)["dependencies"]:
            if used["kind"] is not None:  # A dependency of the tests, or of build.rs.
                continue
            for line in self._lines_below[folder]:
                # One with no path may still get a folder from the workspace's `[patch]`.
                has_another_path = "path" in used and used["path"] != line["source"]
                if line["package"] == used["name"] and not has_another_path:
                    name = used["rename"] or line["library"] or used["name"]
                    yield name.replace("-", "_"), self._dependency(line)

    def _dependency(self, line: re.Match[str]) -> Crate | Dependency:
        folder = _folder_of(line)
        if folder and (library := self._library(folder)):
            return library
        is_from_a_registry = not line["source"] or line["source"].startswith("registry ")
        return Dependency(line["package"], line["version"], line["library"], is_from_a_registry)


def _folder_of(line: re.Match[str]) -> Path | None:
    """The folder of a package in cargo's tree, if it is one that a bundle can hold."""
    folder = Path(line["source"] or "")
    return folder if folder.is_absolute() and not line["is_a_macro"] else None
