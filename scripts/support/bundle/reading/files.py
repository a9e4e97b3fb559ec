"""Finds the file of a `mod a;` or an `include!`, where rustc finds it."""

from dataclasses import dataclass, replace
from pathlib import Path

from support.bundle.reading.syntax import Item
from support.bundle.reading.tokens import Source, Token, split_at_commas, texts_in
from support.errors import ScriptError
from support.files import check_utf8, read_text, shown


@dataclass(frozen=True)
class Folders:
    """Where the files of the modules are, for one piece of code."""

    # `mod a;` is a.rs or a/mod.rs in this folder.
    of_modules: Path
    # The path in a `#[path]` is relative to this folder.
    of_paths: Path
    # The files whose `mod` or `include!` has led to this code, and its own.
    open_files: tuple[Path, ...] = ()

    def open(self, file: Path, of_modules: Path | None = None) -> tuple[Source, "Folders"]:
        """The file's source, and the folders for the code in it."""
        if file.resolve() in self.open_files:
            raise ScriptError(f"{shown(file)} includes itself")
        check_utf8(file)
        open_files = (*self.open_files, file.resolve())
        folders = Folders(of_modules or file.parent, file.parent, open_files)
        return Source(read_text(file), file), folders

    def inside(self, module: Item) -> "Folders":
        """The folders for the code in `mod a { … }`."""
        folder = self._path_of(module) or self.of_modules / module.name
        return replace(self, of_modules=folder, of_paths=folder)

    def open_module(self, module: Item) -> tuple[Source, "Folders"]:
        where = module.tokens[-1].where
        if module.name.startswith("$"):
            raise ScriptError(f"{where}: a macro names the file of a module; write its `mod` out")
        if path := self._path_of(module):
            files, its_folder = [path], path.parent
        else:
            its_folder = self.of_modules / module.name
            files = [self.of_modules / f"{module.name}.rs", its_folder / "mod.rs"]
        for file in filter(Path.is_file, files):
            return self.open(file, its_folder)
        raise ScriptError(f"{where} declares module {module.name}, but there is no {files[0]}")

    def _path_of(self, module: Item) -> Path | None:
        """What the module's `#[path]` leads to, if it has one."""
        setting = module.setting("path")
        if not setting:
            return None
        if setting.guards or not setting.tokens[-1].is_string:
            raise ScriptError(
                f"{setting.tokens[0].where} chooses the file of module {module.name} with cfg_attr "
                "or a macro; declare the module once for each file, with #[cfg] and #[path]"
            )
        return self.of_paths / setting.tokens[-1].string


def included_file(macro: str, arguments: Token) -> Path:
    """The file that a call of `include!`, `include_str!` or `include_bytes!` names."""
    path, *_ = split_at_commas(arguments.inside) or [[]]
    if len(path) != 1 or not path[0].is_string:
        is_built = '"OUT_DIR"' in texts_in(path)
        what = "a file that build.rs writes" if is_built else "a path that it computes"
        advice = "write the path as one plain string, or paste the file's content in"
        raise ScriptError(f"{arguments.where} has an {macro}! of {what}; {advice}")
    file = arguments.source.file.parent / path[0].string
    if not file.is_file():
        raise ScriptError(f"{arguments.where} includes {shown(file)}, which is missing")
    return file
