"""submitted.py COMPILER...: checks the short programs and the bundles as judges would take them.

Each compiler must build each file. What it builds must pass the fixtures, and keep to the system
calls that omegaUp's sandbox allows. Each bundle must be within SPOJ's size limit.
"""

import re
import shlex
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "scripts"))
from support import files, workspace  # noqa: E402
from support.bundle.checking.judges import SPOJ_BYTES  # noqa: E402
from support.judging import own_program  # noqa: E402
from support.problem import fixtures  # noqa: E402
from support.problem.cases import Case  # noqa: E402
from support.run import process  # noqa: E402

# omegaUp's policy for Rust and C++.
ALLOWED = """
    access arch_prctl brk clock_gettime clone close dup dup2 dup3 execve exit exit_group fcntl fstat
    futex getpid getrandom gettid gettimeofday ioctl lseek madvise mmap mprotect mremap munmap
    newfstatat openat poll pread64 prlimit64 read rseq rt_sigaction rt_sigprocmask rt_sigreturn
    sched_getaffinity sendmsg set_robust_list set_tid_address sigaltstack socket stat sysinfo tgkill
    time times write writev
"""
CALLS_STATX = 'fn main() { std::path::Path::new("caballo.in").exists(); }'


def build(source: Path, compiler: str, scratch: Path) -> str:
    binary = str(scratch / "program")
    subprocess.run([*shlex.split(compiler), str(source), "-o", binary], check=True)
    return binary


def forbidden_calls(
    binary: str, case: Case, scratch: Path, file_stem: str | None = None
) -> set[str]:
    """With `file_stem`, the input is in STEM.in too, and the answer may go to STEM.out."""
    trace = scratch / "trace"
    command = ["strace", "-f", "-o", str(trace), binary]
    run = process.run(command, case.given, file_stem=file_stem)
    if fault := own_program.fault(case, run):
        sys.exit(f"{case.name}: {fault}")
    calls = re.findall(r"^\d+ +(\w+)\(", files.read_text(trace), re.MULTILINE)
    return set(calls) - set(ALLOWED.split())


def main(compilers: list[str], scratch: Path) -> None:
    (scratch / "control.rs").write_text(CALLS_STATX)
    control = build(scratch / "control.rs", "rustc -A warnings", scratch)
    if "statx" not in forbidden_calls(control, Case("control", b"", b""), scratch):
        sys.exit("a program that calls statx passed the check")
    for problem in workspace.problems():
        formats = fixtures.formats(problem)
        cases = [case for format in formats for case in fixtures.in_format(problem, format)]
        short = workspace.crate_of(problem) / "short.rs"
        bundle = workspace.TARGET / f"submit/{problem}.rs"
        if bundle.stat().st_size >= SPOJ_BYTES:
            sys.exit(f"{bundle} must stay under {SPOJ_BYTES:,} bytes")
        for source in [*filter(Path.exists, [short]), bundle]:
            for compiler in compilers:
                binary = build(source, compiler, scratch)
                # A program that uses the files says so on stderr.
                with_files = (replace(cases[0], stderr=None), problem)
                for case, file_stem in [*((case, None) for case in cases), with_files]:
                    if calls := forbidden_calls(binary, case, scratch, file_stem):
                        sys.exit(f"{source}, built with `{compiler}`, calls {sorted(calls)}")
            print(f"{files.shown(source)}: {len(cases)} cases, {len(compilers)} compilers: ok")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1:], Path(folder))
