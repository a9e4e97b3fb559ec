"""A student's program reaches nothing but its own folder, and no right program loses by that.

Each probe is harmless: it aims at this test's own files, listeners and processes.
"""

import re
import shutil
import socket
import subprocess
import sys
from pathlib import Path

from classes import ClassTest
from helpers import ROOT
from support.run import seccomp

# Each probe is a student. It gives the right answer only if what it tries works.
PROBE = """import ctypes, fcntl, os, resource, signal, socket
TEACHER = {teacher!r}
def call(name, *arguments):
    result = getattr(ctypes.CDLL(None), name)(*arguments)
    assert result >= 0
    return result
def script():
    return int(open(f"/proc/{{os.getppid()}}/stat").read().split(")")[-1].split()[1])
def starter():
    return max(map(int, os.listdir(f"/proc/{{os.getppid()}}/task")))
{body}
print(2 * int(input()))
"""
C = """#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
void *idle(void *it) { return it; }
int main(void) { int n; %s; scanf("%%d", &n); printf("%%d\\n", 2 * n); return 0; }
"""
JAVA = """import java.nio.file.*;
public class Main { public static void main(String[] a) throws Exception {
    Files.writeString(Files.createTempFile("a", "b"), new java.security.SecureRandom() + "");
    Thread thread = new Thread(() -> System.out.println(
        2 * new java.util.Scanner(System.in).nextInt()));
    thread.start();
}}"""
RUST = """fn main() { %s
    let text = std::fs::read_to_string("/dev/stdin").unwrap();
    let n: i32 = std::thread::spawn(move || text.trim().parse().unwrap()).join().unwrap();
    println!("{}", 2 * n);
}"""
DOUBLES = "print(2 * int(input()))"


class Confinement(ClassTest):
    def setUp(self):
        super().setUp()
        for number in (1, 2):
            self.write(f"cases/{number}.in", f"{number}\n")
            self.write(f"cases/{number}.out", f"{2 * number}\n")
        self.secret = self.write("teacher/secret", "the secret")
        self.environment["MINE"] = "the secret"

    def marked(self, *flags):
        self.script(
            "grade.py", "twice", "class", "--tests", "cases", "--out", "marks", *flags, status=0
        )
        return {name: row["mark"] for name, row in self.marks().items()}

    def add_probes(self, probes):
        for name, body in probes.items():
            self.write(f"class/{name}.py", PROBE.format(teacher=str(self.folder), body=body))

    def assert_only_confinement_stops(self, names):
        self.assertEqual(self.marked(), dict.fromkeys(names, "0"))
        self.assertEqual(self.marked("--unconfined"), dict.fromkeys(names, "10"))

    def listener(self, family, kind, address):
        listener = socket.socket(family, kind)
        self.addCleanup(listener.close)
        listener.bind(address)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        return listener.getsockname()

    def test_what_is_not_its_own_is_out_of_reach(self):
        tcp = self.listener(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))
        udp = self.listener(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))
        local = self.listener(socket.AF_UNIX, socket.SOCK_DGRAM, str(self.folder / "socket"))
        probes = {
            "answers": "open(TEACHER + '/cases/1.out')",
            "classmate": "open(TEACHER + '/class/answers.py')",
            "builds": "assert len(os.listdir('../../..')) > 1",
            "project": f"open({str(ROOT / 'README.md')!r})",
            "lists": "os.listdir(TEACHER)",
            "creates": "open(TEACHER + '/teacher/new', 'w')",
            "own build": "open('../../built/left', 'w')",
            "hard link": "os.link(TEACHER + '/teacher/secret', 'mine')",
            "variables": "assert b'MINE' in open(f'/proc/{script()}/environ', 'rb').read()",
            "memory": "open(f'/proc/{os.getppid()}/mem', 'rb')",
            "signal": "os.kill(script(), 0)",
            "thread": "os.kill(starter(), 0)",
            "thread's memory": "open(f'/proc/{starter()}/environ', 'rb')",
            "thread's handle": "signal.pidfd_send_signal(os.open(f'/proc/{starter()}', 0), 0)",
            "owner": "fcntl.fcntl(0, fcntl.F_SETOWN, starter())",
            "limit": "resource.prlimit(script(), resource.RLIMIT_CPU)",
            "tcp": f"socket.create_connection({tcp!r})",
            "udp": f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'', {udp!r})",
            "local": f"socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'', {local!r})",
            "shared": "call('shmctl', call('shmget', 0, 9, 0o600), 0, 0)",
        }
        self.add_probes(probes)
        self.assert_only_confinement_stops(probes)

    def test_the_teachers_files_stay_as_they_are_on_each_version_of_landlock(self):
        changes = {
            "write": "open(path, 'w')",
            "remove": "os.remove(path)",
            "rename": "os.rename(path, path + '.old')",
            "truncate": "os.truncate(path, 0)",
            "empty": "os.open(path, os.O_RDONLY | os.O_TRUNC)",
            "empty oddly": "os.open(path, os.O_ACCMODE | os.O_TRUNC)",
            "mode": "os.chmod(path, 0o600)",
            "time": "os.utime(path, (0, 0))",
        }
        files = {name: self.write(f"teacher/{name}", "mine") for name in changes}
        self.add_probes({name: f"path = {str(files[name])!r}\n{changes[name]}" for name in changes})
        self.write("class/right.c", C % 'fclose(fopen("mine", "w"))')
        self.add_probes({"ends its marker": "os.kill(os.getppid(), 0)"})

        def state(path):
            return path.exists() and (path.read_text(), path.stat().st_mode, path.stat().st_mtime)

        before = {name: state(path) for name, path in files.items()}
        for version in (1, 2, 3, 6):
            self.hook(f"from support.run import landlock\nlandlock.NEWEST = {version}")
            marks = self.marked()
            self.assertEqual((marks["right"], marks["ends its marker"]), ("10", "0"), version)
            self.assertEqual({name: state(path) for name, path in files.items()}, before, version)
        self.assertEqual(self.marked("--unconfined")["ends its marker"], "10")
        for name, path in files.items():
            self.assertNotEqual(state(path), before[name], name)

    def test_a_compiler_is_confined_too(self):
        model = self.write("model.c", C % "")
        self.write("class/includes.c", f'#include "{model}"\nint main(void);')
        self.write("class/quotes.rs", RUST % f'include_str!("{self.secret}");')
        self.write("class/variable.rs", RUST % 'env!("MINE");')
        self.assertEqual(self.marked(), {"includes": "", "quotes": "0", "variable": "0"})
        self.assertIn("includes model.c, which lies outside", self.letter("includes"))
        self.assertEqual(set(self.marked("--unconfined").values()), {"10"})

    def test_the_diagnosis_is_confined_too(self):
        left = self.folder / "teacher/left"
        only_there = f'\n#ifdef __SANITIZE_ADDRESS__\nfopen("{left}", "w");\n#endif\n'
        self.write("class/a.c", C % f"{only_there} int a[2]; volatile int i = 2; return a[i] | 1")
        self.environment["CC"] = "gcc"
        self.marked()
        self.assertIn("index 2 is outside the array", self.letter("a"))
        self.assertFalse(left.exists())
        self.marked("--unconfined")
        self.assertTrue(left.exists())

    def test_we_follow_no_link_that_a_program_leaves(self):
        kept = self.write("teacher/twice.in", "mine")
        self.write("teacher/twice.out", "the secret")
        moves = "os.rename('../run', '../old')\nos.symlink(TEACHER + '/teacher', '../run')"
        self.add_probes(
            {"file": "os.symlink(TEACHER + '/teacher/secret', 'twice.out')", "folder": moves}
        )
        self.assertEqual(self.marked(), {"file": "10", "folder": "10"})
        self.assertEqual(kept.read_text(), "mine")

    def test_files_beside_a_runtime_or_among_libraries_stay_closed(self):
        subprocess.run([sys.executable, "-m", "venv", "--without-pip", self.folder], check=True)
        self.write(next(self.folder.glob("lib/*/site-packages")) / "installed.py", "")
        self.write("libreta", "")
        # The cases now lie in a folder that programs may read.
        (self.folder / "cases").rename(self.folder / "lib/cases")
        (self.folder / "cases").symlink_to("lib/cases")
        probes = {"beside": "open(TEACHER + '/libreta')", "in": "open(TEACHER + '/cases/1.out')"}
        self.add_probes(probes | {"right": "import installed"})
        self.command = lambda script, *rest: [
            self.folder / "bin/python",
            ROOT / "scripts" / script,
            *rest,
        ]
        self.assertEqual(self.marked(), {"beside": "0", "in": "0", "right": "10"})
        self.assertEqual(set(self.marked("--unconfined").values()), {"10"})

    def test_no_right_program_loses_by_it(self):
        threads = "pthread_t t; if (pthread_create(&t, 0, idle, 0)) abort(); pthread_join(t, 0)"
        streams = 'freopen("/dev/stdin", "r", stdin); freopen("/dev/stdout", "w", stdout)'
        files = """import asyncio, getpass, pathlib, shutil, subprocess, tempfile
pathlib.Path("a").touch()
shutil.copy2("a", tempfile.mkdtemp())
asyncio.run(asyncio.sleep(0))
child = subprocess.Popen(["sleep", "9"], stdout=subprocess.DEVNULL)
child.kill()
"""
        self.write("course/bin/cc", '#!/bin/sh\nexec cc "$@"').chmod(0o755)
        self.write("course/headers/course.h", "")
        self.environment["CC"] = str(self.folder / "course/bin/cc")
        self.environment["CPATH"] = str(self.folder / "course/headers")
        programs = {
            "threads.c": C % threads,
            "streams.c": C % streams,
            "clears.c": C % 'if (system("clear") == 127 << 8) abort()',
            "course.c": "#include <course.h>\n" + C % "",
            "large.c": "char table[40 << 20] = {1};\n" + C % "",
            "bits.cpp": "#include <bits/stdc++.h>\n" + C % "",
            "Main.java": JAVA,
            "threads.rs": RUST % "",
            "files.py": files + DOUBLES,
        }
        students = {name: ({name: text}, "10", "") for name, text in programs.items()}
        self.mark("twice", students, "--tests", "cases")

    def test_there_is_no_mark_where_confinement_may_be_the_cause(self):
        pool = "import multiprocessing\nmultiprocessing.Lock()\n" + DOUBLES
        students = {
            "tmpfile": ({"a.c": C % "fputc(0, tmpfile())"}, "", "^uses tmpfile, which may fail"),
            "pool": ({"a.py": pool}, "", "^uses multiprocessing"),
            "unused": ({"a.py": "import multiprocessing\n" + DOUBLES}, "10", ""),
            "comment": ({"a.py": "print(0) # multiprocessing"}, "0", "no case"),
        }
        self.mark("twice", students, "--tests", "cases")
        marks = self.marked("--unconfined")
        self.assertEqual((marks["tmpfile"], marks["pool"]), ("10", "10"))

        self.write("elsewhere/cc", '#!/bin/sh\nexec cc "$@"').chmod(0o755)
        self.write("cc", f'#!/bin/sh\nexec {self.folder}/elsewhere/cc "$@"').chmod(0o755)
        self.environment["CC"] = str(self.folder / "cc")
        shutil.rmtree(self.folder / "class")
        students = {"a": ({"a.c": C % ""}, "", "even the smallest C program")}
        self.mark("twice", students, "--tests", "cases")

    def test_a_system_that_cannot_confine_runs_nothing(self):
        ran = self.folder / "ran"
        model = self.write("model.py", f"open({str(ran)!r}, 'w')\n" + DOUBLES)
        arguments = ["grade.py", "twice", model, "--tests", "cases", "--model", model]
        for code, remedy in [
            ("ENOSYS", "WSL 2 .*wsl --update.*newer kernel.*another machine"),
            ("EOPNOTSUPP", "`lsm=landlock,` followed by the list in /sys/kernel/security/lsm"),
            ("EPERM", "container"),
        ]:
            self.hook(
                "import errno\nfrom support.run import landlock\n"
                f"def refuse(_): raise OSError(errno.{code}, 'no')\nlandlock._new_ruleset = refuse"
            )
            [line] = self.script(*arguments, "--out", "marks", status=2).splitlines()
            self.assertRegex(line, f"{code}.*{remedy}.*--unconfined")
        self.assertFalse(ran.exists())
        self.script(*arguments, "--out", "marks", "--unconfined", status=0)
        self.assertTrue(ran.exists())

    def test_the_calls_have_the_numbers_that_linux_gives_them(self):
        include = Path("/usr/include")
        headers = [next(include.glob("**/asm/unistd_64.h"), None), include / "asm-generic/unistd.h"]
        for place, header in enumerate(headers):
            if header:
                numbers = dict(
                    re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", header.read_text())
                )
                for call, ours in seccomp.NUMBERS.items():
                    self.assertEqual(str(ours[place]), numbers.get(call, "None"), call)
