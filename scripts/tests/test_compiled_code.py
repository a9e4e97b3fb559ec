"""The comparison of two programs' code tells apart any two that behave differently."""

import subprocess
import unittest

from helpers import ROOT
from support.bundle.checking import compiled_code
from support.bundle.checking.compiled_code import CompiledCode

PROGRAM = """#![allow(unused)]
use std::hint::black_box as show;
trait T {{ fn f(&self) -> u8 {{ 1 }} }}
fn one() -> u8 {{ 1 }}
fn two() -> u8 {{ 2 }}
{items}
fn main() {{ show(one); show(two); {main}; }}"""
TWO_ARRAYS = "const A: [u32; 4] = [{}; 4]; const B: [u32; 4] = [{}; 4];".format
TWO_TYPES = """struct S; struct U; impl T for U {{ fn f(&self) -> u8 {{ 2 }} }} impl T for S {{}}
    fn a() {{ show(&{} as &dyn T); }} fn b() {{ show(&{} as &dyn T); }}""".format
# The items of two programs, and the `main` of both.
PAIRS = {
    "a number": ("const A: u8 = 1;", "const A: u8 = 2;", "show(A)"),
    "a fraction": ("const A: f64 = 1.5;", "const A: f64 = 1.25;", "show(A)"),
    "an array": (
        "const A: [u32; 4] = [1, 2, 3, 4];",
        "const A: [u32; 4] = [1, 2, 4, 3];",
        "show(A)",
    ),
    "a slice": ("const A: &[u8] = &[1];", "const A: &[u8] = &[2];", "show(A)"),
    "a variant": ("const A: Option<u64> = None;", "const A: Option<u64> = Some(0);", "show(A)"),
    "two arrays that swap": (TWO_ARRAYS(1, 2), TWO_ARRAYS(2, 1), "show(A); show(B)"),
    "two pairs that swap": (
        "const A: (u8, u64, u8) = (1, 1, 1); const B: (u8, u64, u8) = (2, 2, 2);",
        "const A: (u8, u64, u8) = (2, 2, 2); const B: (u8, u64, u8) = (1, 1, 1);",
        "show(A); show(B)",
    ),
    "a table of functions": (
        "const A: [fn() -> u8; 3] = [one, two, two];",
        "const A: [fn() -> u8; 3] = [two, one, two];",
        "show(A)",
    ),
    "a string": ('const A: &str = "a";', 'const A: &str = "b";', "show(A)"),
    "bytes that look like numbered names": (
        'const A: [u8; 12] = *b"#1 !1 @1 a.1";',
        'const A: [u8; 12] = *b"#2 !2 @2 a.2";',
        "show(A)",
    ),
    "a static": ("static A: u8 = 1;", "static A: u8 = 2;", "show(&A)"),
    "a static's string": ('static A: &str = "#1";', 'static A: &str = "#2";', "show(&A)"),
    "a vtable's entry": (
        "impl T for u8 {}",
        "impl T for u8 { fn f(&self) -> u8 { 2 } }",
        "show(&1u8 as &dyn T)",
    ),
    "two vtables that swap": (TWO_TYPES("S", "U"), TWO_TYPES("U", "S"), "a(); b()"),
    "a field's place": (
        "#[repr(C)] struct S { a: u8, b: u32, c: u8 }",
        "#[repr(C)] struct S { c: u8, b: u32, a: u8 }",
        "show(|s: &S| s.a)(show(&S { a: 0, b: 0, c: 0 }))",
    ),
    "an element's size": (
        "struct S([u8; 3]);",
        "struct S([u8; 5]);",
        "show((|all: &[S], at| &all[at]) as fn(&[S], usize) -> &S)",
    ),
    "a callee": ("use self::one as f;", "use self::two as f;", "f()"),
    "a callee in C": (
        'extern "C" { #[link_name = "abs"] fn f(n: i32) -> i32; }',
        'extern "C" { #[link_name = "ffs"] fn f(n: i32) -> i32; }',
        "unsafe { f(1) }",
    ),
    "track_caller": (
        "#[inline(never)] fn f() { panic!() }",
        "#[track_caller]  fn f() { panic!() }",
        "f()",
    ),
    "an attribute that only its group shows": ("#[cold] fn f() {}", "fn f() {}", "f()"),
    "a static that runs before main": (
        '#[used] #[link_section = ".init_array"] static A: fn() -> u8 = one;',
        '#[used] #[link_section = ".data.other"] static A: fn() -> u8 = one;',
        "",
    ),
}


def code_of(items, main):
    command = ["rustc", "-", "--edition=2021", *compiled_code.FLAGS]
    source = PROGRAM.format(items=items, main=main).encode()
    return CompiledCode(subprocess.check_output(command, input=source, cwd=ROOT))


class Comparing(unittest.TestCase):
    def test_each_pair_is_told_apart(self):
        for name, (one, other, main) in PAIRS.items():
            with self.subTest(name):
                self.assertFalse(code_of(one, main).is_same_as(code_of(other, main)))

    def test_code_that_nothing_reaches_does_not_count(self):
        unused = (
            'mod a { #[cold] pub fn f() { std::hint::black_box((&1 as &dyn Send, ["a"; 9])); } }'
        )
        for name, (items, _, main) in PAIRS.items():
            with self.subTest(name):
                # A panic's message has its line and column, so both programs have the same.
                larger = code_of(f"{unused}\n{items}", main)
                self.assertTrue(larger.is_same_as(code_of(f"\n{items}", main)))
