"""Java wants a file named for its public class, and to be told which class has `main`."""

import re
from dataclasses import dataclass
from pathlib import Path

NOT_CODE = re.compile(
    r'''//.*|/\*[\s\S]*?\*/|"""[\s\S]*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
)
MAIN = r"\bvoid\s+main\s*\("
LANDMARK = re.compile(
    rf"(?<![.\w])(?:class|interface|enum|record)\s+(?P<name>[\w$]+)|\bpublic\b|{MAIN}|[{{}}]"
)


@dataclass(frozen=True)
class Source:
    text: str
    file_name: str
    main_class: str


def read(path: Path) -> Source:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:  # Saved by an older editor on Windows.
        text = path.read_text(encoding="latin-1")
    code = NOT_CODE.sub(" ", text)
    # For each open brace, the class that it opens, if it opens one.
    blocks: list[str] = []
    name, public, is_public, mains = "", "", False, []
    for mark in LANDMARK.finditer(code):
        if mark["name"]:
            name = mark["name"]
            public = public or (name if is_public else "")
        elif mark[0] == "public":
            is_public = not blocks
        elif mark[0] == "{":
            blocks, name, is_public = [*blocks, name], "", False
        elif mark[0] == "}":
            blocks = blocks[:-1]
        else:
            mains.append("$".join(filter(None, blocks)))
    stem = public or "Main"
    likely = [it for it in (public, path.stem, "Main") if it in mains]
    package = re.search(r"^\s*package\s+([\w.]+)", code, re.MULTILINE)
    main_class = [*likely, *mains, ""][0] or stem
    return Source(text, f"{stem}.java", f"{package[1]}.{main_class}" if package else main_class)


def command(classes: Path, main_class: str, memory_mib: int) -> list[str]:
    """The flags of `java`. Its own 48 MiB or so must fit beside the heap."""
    sizes = [f"-Xmx{max(memory_mib - 64, 16)}m", f"-Xss{min(memory_mib, 1024)}m"]
    settings = ["-DONLINE_JUDGE=true", "-Dfile.encoding=UTF-8", "-Duser.language=en"]
    return [
        *sizes,
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        *settings,
        "-cp",
        str(classes),
        main_class,
    ]
