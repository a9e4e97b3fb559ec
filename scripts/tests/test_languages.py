"""Right programs pass however they are written, and limits are kept as a judge keeps them."""

from helpers import ScriptTest

LOOP = 'int r, c; while (scanf("%d %d", &r, &c) == 2 && r) printf("%c%d\\n", \'i\' - r, c);'
JAVA_MAIN = """public static void main(String[] arguments) { // "class Decoy {"
    java.util.Scanner in = new java.util.Scanner(System.in);
    for (int row; (row = in.nextInt()) != 0;)
        System.out.println((char) ('i' - row) + "" + in.nextInt());
}"""
RUST = """fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let digits: Vec<u8> = text.bytes().filter(u8::is_ascii_digit).collect();
    for it in digits.chunks(2).filter(|it| it[0] > 48) {
        println!("{}{}", (153 - it[0]) as char, it[1] as char);
    }
    EXTRA
}"""


def c(before="", top=""):
    lines = ["#include <stdio.h>", "#include <stdlib.h>", top, "int main() {", before, LOOP]
    return "\n".join([*lines, "return 0; }"])


def touch(mib):
    block = f"volatile char *p = malloc({mib} << 20), *end = p + ({mib} << 20)"
    return f"for ({block}; p < end; p += 999) *p = 1;"


class Languages(ScriptTest):
    def setUp(self):
        super().setUp()
        self.write("cases/sample.in", "1 1\n5 1\n0 0\n")
        self.write("cases/sample.out", "h1\nd1\n")

    def judge(self, solutions, *flags):
        """Asserts each solution's verdict, and gives the report."""
        for name, (source, _) in solutions.items():
            self.write(f"class/{name}", source)
        status = int(any(verdict != "AC" for _, verdict in solutions.values()))
        output = self.script(
            "judge.py", "casilla", "class", "--tests", "cases", *flags, status=status
        )
        for name, (_, verdict) in solutions.items():
            self.assertRegex(output, rf"\n{name.replace('+', '.')} +{verdict} ")
        return output

    def test_any_usual_standard_will_do(self):
        local = '#ifndef ONLINE_JUDGE\nfreopen("mine.txt", "r", stdin);\n#endif'
        data = "#include <array>\nusing namespace std;\nstruct data {}; data a;"
        by_value = "let _ = vec![1].into_boxed_slice().into_iter().collect::<Vec<i32>>();"
        output = self.judge(
            {
                "local.c": (c(local), "AC"),
                "TAREA.C": (c("int *new = malloc(1);"), "AC"),
                "CLASS.C": (c(top="class A {};"), "AC"),
                "plain.cxx": (c(), "AC"),
                "plain.C++": (c(), "AC"),
                "new.cpp": (c(top="template <class T> concept Any = true;"), "AC"),
                "data.cc": (c(top=data), "AC"),
                "gets.cpp": (c("char line[9]; if (0) gets(line);"), "AC"),
                "new.rs": (RUST.replace("EXTRA", by_value), "AC"),
                "old.RS": (RUST.replace("EXTRA", "let async = 1;"), "AC"),
            }
        )  # fmt: skip
        for name, standard in [("new.cpp", "++20"), ("data.cc", "++14"), ("new.rs", "=2024")]:
            self.assertRegex(output, rf"{name}: built with .*{standard.replace('+', '.')}\n")
        self.assertNotIn("local.c: built", output)

    def test_java_may_name_its_classes_as_it_likes(self):
        second = f"\ufeffclass A {{ public class B {{}} }} class C {{ {JAVA_MAIN} }}"
        nested = f"// a\xf1o\nclass A {{ static class B {{ {JAVA_MAIN} }} }}"
        hog = JAVA_MAIN.replace("{ //", "{ long[] all = new long[99999999]; //")
        self.judge(
            {
                "a.java": (f"package p.q;\npublic final class Other {{ {JAVA_MAIN} }}", "AC"),
                "b.JAVA": (second, "AC"),
                "c.java": (nested.encode("latin-1"), "AC"),
                "broken.java": ("class A { oops }", "CE"),
                "hog.java": (f"class A {{ {hog} }}", "MLE"),
            },
            *("--memory-limit", 128),
        )  # fmt: skip

    def test_a_compile_error_shows_the_first_error(self):
        warnings = "".join(f"int f{number}() {{ return 1 / 0; }}\n" for number in range(30))
        self.assertIn("oops", self.judge({"a.c": (c("return oops;", warnings), "CE")}))

    def test_the_users_compilers_are_used_and_a_missing_one_is_no_verdict(self):
        self.environment |= {"CC": "cc -DMINE=1", "CXX": "no-such-compiler"}
        output = self.judge({"a.c": (c("int a = MINE;"), "AC"), "b.cpp": (c(), "SKIP")})
        self.assertIn("cannot find no-such-compiler", output)

    def test_memory_goes_by_resident_size_and_the_stack_may_use_it(self):
        threads = (
            "pthread_t t; for (int i = 0; i < 20; i++) if (pthread_create(&t, 0, idle, 0)) abort();"
        )
        idle = "#include <pthread.h>\n#include <unistd.h>\nvoid *idle(void *it) { pause(); }"
        self.judge(
            {
                "stack.c": (c("volatile char a[16 << 20]; a[0] = 1;"), "AC"),
                "reserves.c": (c("static volatile char a[1 << 30]; a[0] = 1;"), "AC"),
                "threads.c": (c(threads, idle), "AC"),
                "fits.c": (c(touch(50)), "AC"),
                "brief.c": (c(touch(70)), "MLE"),
                "endless.c": (c(f"for (;;) {touch(10)}"), "MLE"),
                "child.c": (c(f"if (!fork()) {{ {touch(99)} }} pause();", idle), "MLE"),
            },
            *("--memory-limit", 64),
        )

    def test_a_small_limit_counts_neither_us_nor_the_compiler(self):
        self.judge({"a.cpp": (c(top="#include <iostream>"), "AC")}, "--memory-limit", 8)

    def test_time_goes_by_the_cpu_and_the_clock_is_a_backstop(self):
        top = "#include <unistd.h>\nstatic char noise[50 << 20];"
        output = self.judge(
            {
                "waits.c": (c("usleep(1200000);", top), "AC"),
                "debugs.c": (c("write(2, noise, sizeof noise);", top), "AC"),
                "sleeps.c": (c("pause();", top), "TLE"),
                "child.c": (c("if (fork()) pause(); for (;;);", top), "TLE"),
            },
            *("--time-limit", 1),
        )
        self.assertRegex(output, r"waits.c +AC +0\.")

    def test_a_system_without_limits_is_named_once(self):
        self.write("hooks/sitecustomize.py", "import sys\nsys.modules['resource'] = None")
        self.environment["PYTHONPATH"] = str(self.folder / "hooks")
        solutions = {"a.c": (c(), "AC"), "b.c": (c("for (;;);"), "TLE")}
        self.assertEqual(self.judge(solutions, "--time-limit", 1).count("going by the clock"), 1)
