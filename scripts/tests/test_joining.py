"""Small crates, joined with no cargo. Each answer is worked out by hand from Rust's rules."""

import subprocess
import tempfile
import unittest
from pathlib import Path
from random import Random

from helpers import ROOT
from support.bundle import bundler, squeeze
from support.bundle.pruning import Pruning
from support.bundle.reading.crates import Binary, Crate
from support.bundle.reading.tokens import Source
from support.run.cargo import CrateProgram

EXPORT = "#[macro_export] macro_rules!"
REMAINDER = f"pub const M: u8 = 7; {EXPORT} rem {{ ($n:expr) => {{ $n % crate::M }} }}"
IS_ON = f'{EXPORT} is_on {{ () => {{ cfg!(feature = "on") }} }}'
OFFERS = f"{EXPORT} offer {{ ($($name:ident),*) => {{ $(pub use $name::{{self, *}};)* }} }}"
# What the program prints, its items, and its libraries. Each crate depends on those before it, and
# each library has the feature `on`. The program prints its `f()`.
PROGRAMS = {
    "a library's own root": (
        "3",
        "const M: u8 = 100; fn f() -> u8 { a::f() }",
        {"a": "const M: u8 = 7; pub fn f() -> u8 { 10 % crate::M }"},
    ),
    "a not that is no call": (
        "255",
        "fn f() -> u8 { a::last!() }",
        {
            "a": "#[macro_export(local_inner_macros)] macro_rules! last { () => {{ "
            f"let mut n = 0; for i in !(1u8)..=top!() {{ n = i }} n }}}} }}"
            f"{EXPORT} top {{ () => {{ 255 }} }}"
        },
    ),
    "a macro that only its library calls, by a passed name": (
        "3",
        "const M: u8 = 100; fn f() -> u8 { a::f() }",
        {
            "a": f"{REMAINDER} macro_rules! apply {{ ($m:ident) => {{ $m!(10) }} }}"
            "mod b { pub fn f() -> u8 { apply!(rem) } } pub use b::f;"
        },
    ),
    "a library that only offers its macro": (
        "1",
        "use a::prelude::*; const M: u8 = 3; fn f() -> u8 { rem!(10) }",
        {"a": f"{REMAINDER} pub mod prelude {{ pub use crate::rem; }}"},
    ),
    "pub(crate) from an exported macro": (
        "1",
        "trait T { fn n(&self) -> u8 { 1 } } impl T for a::S {} fn f() -> u8 { a::S.n() }",
        {
            "a": f"{EXPORT} make {{ ($s:ident) => {{ pub struct $s; "
            "impl $s { pub(crate) fn n(&self) -> u8 { 2 } } } } make!(S);"
        },
    ),
    "an argument named feature": (
        "on",
        "fn f() -> String { a::f() }",
        {
            "a": "macro_rules! show { ($($all:tt)*) => { format!($($all)*) } }"
            'pub fn f() -> String { show!("{feature}", feature = "on") }'
        },
    ),
    "a function named cfg": (
        "3",
        'fn cfg(n: u8) -> u8 { n } fn f() -> String { let test = 3; format!("{}", cfg(test)) }',
        {},
    ),
    "extern crate lines": (
        "4",
        "extern crate a as b; fn f() -> u8 { b::f() }",
        {
            "a": "extern crate std; extern crate self as me; use self::std::cmp::max;"
            "const K: u8 = 4; mod m { pub use me::f; pub const L: u8 = me::K; }"
            "pub fn f() -> u8 { max(m::L, 1) }"
        },
    ),
    "names of std's prelude": (
        "3",
        "use std::io::*; use eprintln as debug; use Iterator as It;"
        "fn sum(all: impl It<Item = u8>) -> u8 { debug!(); all.sum() } fn f() -> u8 { sum(0..3) }",
        {},
    ),
    "libraries that a macro offers": (
        "5",
        "fn f() -> u8 { all::two() + all::b::three() }",
        {
            "a": "pub fn two() -> u8 { 2 }",
            "b": "pub fn three() -> u8 { 3 }",
            "unused": "pub fn four() -> u8 { 4 }",
            "offers": OFFERS,
            "all": "offers::offer!(a, unused, b);",
        },
    ),
    "a module that a macro makes hides a library": (
        "101",
        "macro_rules! make { ($m:ident) => { mod $m { pub fn f() -> u8 { 1 } } } }"
        "make!(a); fn f() -> u8 { a::f() + ::a::f() }",
        {"a": "pub fn f() -> u8 { 100 }"},
    ),
    "a call in a module that a macro makes": (
        "2",
        "#[macro_use] extern crate a; use std::cmp::min; make!(m); fn f() -> u8 { min(m::f(), 9) }",
        {
            "a": f"{EXPORT} min {{ () => {{ 2 }} }}"
            f"{EXPORT} make {{ ($m:ident) => {{ mod $m {{ pub fn f() -> u8 {{ min!() }} }} }} }}"
        },
    ),
    "a path that a macro takes apart": (
        "4",
        "macro_rules! m { ($a:ident :: $b:ident) => { $a::$b }; ($($all:tt)*) => { 0 } }"
        "fn f() -> u8 { m!(a::K) }",
        {"a": "pub const K: u8 = 4;"},
    ),
    "a library with the name of a module of std": (
        "3",
        "use std::iter; mod m { pub fn f() -> usize { iter::two() } }"
        "fn f() -> usize { iter::once(0).count() + m::f() }",
        {"iter": "pub fn two() -> usize { 2 }"},
    ),
    "a macro under a cfg that is off for the judge": (
        "2",
        "#[macro_use] extern crate a; fn f() -> u8 { dbg!(2) }",
        {"a": f"#[cfg(debug_assertions)] {EXPORT} dbg {{ ($n:expr) => {{ 0 }} }}"},
    ),
    "features of fields, arms and statements": (
        "12",
        "fn f() -> u8 { a::f() }",
        {
            "a": 'struct S { #[cfg(test)] a: Vec<u8>, #[cfg(feature = "on")] b: u8 }'
            'pub fn f() -> u8 { let s = S { #[cfg(feature = "on")] b: 2 };'
            "#[cfg(test)] { absent(); }"
            '#[cfg(feature = "off")] let s = 1; match s.b { #[cfg(test)] 2 => 0, n => n + 10 } }'
        },
    ),
}
# The start of the refusal, and the rest as above.
REFUSED = {
    "a caller by another name": (
        "a.rs:1, .*the macro is_on of a differs",
        "use a::is_on as other; fn f() -> bool { other!() && a::ON }",
        {"a": f"{IS_ON} pub const ON: bool = is_on!();"},
    ),
    "a caller through another macro": (
        "at `crate`: the macro rem of a differs.*write its paths with .crate",
        "const M: u8 = 3; fn f() -> u8 { a::outer!() + a::OWN }",
        {
            "a": f"{REMAINDER} {EXPORT} outer {{ () => {{ $crate::rem!(9) }} }}"
            "pub const OWN: u8 = rem!(9);"
        },
    ),
    "a root that a macro takes apart": (
        "at `crate`: a macro takes apart",
        "fn f() -> u8 { a::L }",
        {
            "a": "macro_rules! m { ($a:tt :: $b:tt) => { $a::$b }; ($($all:tt)*) => { 0 } }"
            "const K: u8 = 4; pub const L: u8 = m!(crate::K);"
        },
    ),
    "a feature that is passed to a macro": (
        "a macro tests for this",
        "fn f() -> bool { a::ON }",
        {
            "a": "macro_rules! m { ($c:meta) => { cfg!($c) } }"
            'pub const ON: bool = m!(feature = "on");'
        },
    ),
    "a library that a macro names as a crate": (
        "main.rs:1, at `a`: a macro writes `::` or `extern crate`",
        "macro_rules! m { ($name:ident) => { extern crate $name; } } m!(a); fn f() -> u8 { a::K }",
        {"a": "pub const K: u8 = 4;"},
    ),
    "a feature in cfg_select": (
        "a macro tests for this",
        "fn f() -> u8 { a::f() }",
        {"a": 'pub fn f() -> u8 { cfg_select! { feature = "on" => { 1 } _ => { 2 } } }'},
    ),
    "a feature that a macro names": (
        "a macro makes this condition",
        "fn f() -> bool { a::ON }",
        {
            "a": "macro_rules! m { ($name:literal) => { cfg!(feature = $name) } }"
            'pub const ON: bool = m!("on");'
        },
    ),
}
SPACES = [" ", "\n", "\t", "\n\n", " /* crate::a } */ ", ' // mod a; "\n', "/* /* */ */ "]


def tokens_of(text):
    return [token.text for token in Source(text).in_a_row if not token.is_comment]


class Joining(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def bundled(self, main, libraries, respaced=str):
        """The joined file, without what the guess leaves out."""
        crates = {}
        for name, text in [*libraries.items(), ("main", main)]:
            file = self.folder / f"{name}.rs"
            file.write_text(respaced(text))
            features = frozenset([] if name == "main" else ['feature="on"'])
            crates[name] = Crate(name, file, "2021", features, {}, [], dict(crates), {})
        _, whole = bundler.joined(Binary(CrateProgram(ROOT, "main"), crates["main"]))
        pruning = Pruning(whole)
        return whole.without(pruning.spans_of(pruning.left_out())).text

    def compiled(self, items, libraries):
        text = self.bundled(items + 'fn main() { print!("{}", f()) }', libraries)
        self.assertNotIn("mod unused", text)
        command = ["rustc", "-", "--edition=2021", "-Awarnings", "-Cdebug-assertions=off"]
        return subprocess.run(command, input=text, text=True, cwd=self.folder, capture_output=True)

    def test_each_program_prints_its_answer(self):
        for name, (answer, items, libraries) in PROGRAMS.items():
            with self.subTest(name):
                self.assertEqual(self.compiled(items, libraries).stderr, "")
                printed = subprocess.run(self.folder / "rust_out", capture_output=True, text=True)
                self.assertEqual(printed.stdout, answer)

    def test_each_refusal_names_its_cause(self):
        for name, (cause, items, libraries) in REFUSED.items():
            with self.subTest(name):
                self.assertRegex(self.compiled(items, libraries).stderr, f"bundle.py: .*{cause}")

    def test_spaces_and_comments_between_tokens_change_no_token(self):
        chance = Random(1)

        def with_spaces(text):
            return "".join(chance.choice(SPACES) + token for token in tokens_of(text))

        for name, (_, items, libraries) in PROGRAMS.items():
            main = items + "fn main() { f(); }"
            wanted = tokens_of(self.bundled(main, libraries))
            for _ in range(10):
                text = self.bundled(main, libraries, with_spaces)
                self.assertEqual(tokens_of(text), wanted, name)
                self.assertEqual(tokens_of(squeeze.dense(text)), wanted, name)

    def test_an_included_file_is_items_or_an_expression_by_its_place(self):
        (self.folder / "items.rs").write_text("thread_local! { static T: u8 = 3; }")
        (self.folder / "sum.rs").write_text("1 + 1")
        items = """include!("items.rs"); const K: u8 = include!("sum.rs");
            fn f() -> u8 { T.with(|t| t * include!("sum.rs") + K) }"""
        self.assertEqual(self.compiled(items, {}).stderr, "")
        self.assertEqual(subprocess.check_output(self.folder / "rust_out"), b"8")

    def test_conditions(self):
        for source, wanted in [
            ('#[cfg(feature = "on")]\nfn f() {}', "fn f() {}"),
            ('/// Gone.\n#[cfg(not(feature = "on"))]\nfn f() {}\nfn g() {}', "fn g() {}"),
            ('#[cfg(any(unix, feature = "off"))] fn f() {}', "#[cfg(any(unix))] fn f() {}"),
            ('#[cfg_attr(feature = "on", a, b(c, d))] fn f() {}', "#[a] #[b(c, d)] fn f() {}"),
            ("struct S { #[a] #[cfg(test)] b: u8, c: u8 }", "struct S { c: u8 }"),
            ("fn f() { #[cfg(test)] { g(); } h() }", "fn f() { h() }"),
            ('const A: bool = cfg!(all(feature="on", not(test)));', "const A: bool = cfg!(all());"),
            ('fn f() { let feature = "on"; "#[cfg(test)]" }',) * 2,
        ]:
            text = self.bundled("use a::*;", {"a": f"fn first() {{}}\n{source}"})
            self.assertIn(
                " ".join(tokens_of(f"fn first() {{}} {wanted} }}")), " ".join(tokens_of(text))
            )
            self.assertNotIn("Gone", text)

    def test_a_macro_keeps_the_doc_comments_that_it_may_read(self):
        text = "/// Gone.\nm! {\n/// Read.\n// Gone.\nA }"
        self.assertEqual(squeeze.dense(text), "\nm!{\n/// Read.\nA}")
