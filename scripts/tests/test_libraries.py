"""A bundle holds the user's own libraries, and is the program that cargo builds."""

import re
import unittest

from helpers import ScriptTest
from support.bundle import squeeze
from support.bundle.joining.writing import Joined
from support.bundle.pruning import Pruning

OLDEST_AND_NEWEST = ["--compiler", "rustc", "--compiler", "rustc --edition 2024"]


def manifest(name, rest="", edition=2024):
    return f'[package]\nname = "{name}"\nversion = "1.2.3"\nedition = "{edition}"\n{rest}'


class Programs(ScriptTest):
    """Each test has a program and its answer. Both cargo's build and the bundle must print that."""

    def setUp(self):
        super().setUp()
        self.use_a_copy()

    def check(self, files, answer, *flags):
        """The paths start in crates/. Gives the bundle."""
        for name, text in files.items():
            self.write((self.root / "crates" / name).resolve(), text)
        self.write(self.root / "fixtures/mine/sample.in", "5")
        self.write(self.root / "fixtures/mine/sample.out", answer)
        self.script("judge.py", "mine", status=0)
        self.report = self.script("bundle.py", "mine", *flags, status=0)
        self.assertIn("is ready", self.report)
        return (self.root / "target/submit/mine.rs").read_text()

    def crates(self, main, **libraries):
        """The files of a problem and its libraries. Each crate depends on those before it."""
        files, dependencies = {}, "[features]\noff = []\n[dependencies]\n"
        for name, source in [*libraries.items(), ("mine", main)]:
            files[f"{name}/Cargo.toml"] = manifest(name, dependencies, edition=2021)
            files[f"{name}/src/{'main' if name == 'mine' else 'lib'}.rs"] = source
            dependencies += f'{name}.path = "../{name}"\n'
        return files

    def refusal(self, files):
        for name, text in files.items():
            self.write(self.root / "crates" / name, text)
        return self.script("bundle.py", "mine", status=1).splitlines()[-1]

    def test_the_manual_leads_from_a_new_library_to_the_submitted_file(self):
        output = self.follow("scripts/docs/submitting.md", "## Your own libraries")
        self.assertIn("mcd.rs is ready", output)

    def test_libraries_are_renamed_have_features_and_use_each_other(self):
        files = {
            "mine/Cargo.toml": manifest(
                "mine",
                """[features]
                default = ["mine"]
                mine = []
                [dependencies]
                algo = { package = "my-algo", path = "../my-algo", features = ["big"] }
                old = { path = "../../../old" }""",
            ),
            "mine/src/main.rs": """#![forbid(unsafe_code)]
                // A comment of mine.
                #[macro_use]
                extern crate old;
                use algo::{self, prelude::*, twice};
                const BASE: u32 = 100;
                mod part { pub fn three() -> u32 { old_three!() } }
                use algo::old as io_util;
                trait Sized2 { fn size(&self) -> u32 { 1 } }
                impl Sized2 for Dsu {}
                fn main() {
                    let dsu = Dsu::new();
                    print!("{} {} {} ", algo::LIMIT, twice!(algo::read()), part::three());
                    print!("{} {} {} ", dsu.size(), algo::callers!(), io_util::sums::four());
                    println!("{}", algo::inner_line());
                }""",
            # Its feature must not reach `mine`, although the workspace has it on.
            "other/Cargo.toml": manifest(
                "other", '[dependencies]\nmy-algo = { path = "../my-algo", features = ["huge"] }'
            ),
            "other/src/lib.rs": "",
            "my-algo/Cargo.toml": manifest(
                "my-algo",
                """[features]
                big = ["old/four"]
                huge = []
                [dependencies]
                anyhow.workspace = true
                io-util.workspace = true
                old = { path = "../../../old" }""",
            ),
            "my-algo/src/lib.rs": """#![doc = include_str!("../Cargo.toml")]
                #![deny(unused_must_use)]
                mod above { pub fn inner_line() -> u32 { line!().min(1) } }
                pub use above::*;
                #[macro_use]
                mod macros;
                pub mod dsu;
                pub mod errors { pub use anyhow::Result; }
                pub mod prelude { pub use crate::{dsu::Dsu, errors::*, unused::Unused}; }
                pub mod unused { pub struct Unused; }
                pub use old;
                #[cfg(all(feature = "big", not(feature = "huge")))]
                pub const LIMIT: u32 = twice!(4);
                #[cfg(any(feature = "huge", not(feature = "big")))]
                pub const LIMIT: u32 = 0;
                pub fn read() -> u32 {
                    let mut input = io_util::Reader::new("stdin", std::io::stdin());
                    unsafe { core::mem::zeroed::<u32>() + input.int("n", 0..=9).unwrap() }
                }""",
            "my-algo/src/macros.rs": """
                #[macro_export]
                macro_rules! twice { ($n:expr) => { 2 * $crate::dsu::same($n) }; }
                #[macro_export]
                macro_rules! line { () => { 0 }; }
                #[macro_export]
                macro_rules! callers {
                    () => { crate::BASE + cfg!(feature = "mine") as u32 + algo::LIMIT };
                }""",
            "my-algo/src/dsu.rs": """pub struct Dsu;
                impl Dsu {
                    pub fn new() -> Dsu { crate::dsu::Dsu }
                    pub(crate) fn size(&self) -> u32 { 2 }
                }
                pub const fn same(n: u32) -> u32 { n }""",
            "../../old/Cargo.toml": manifest("old", "[features]\nfour = []", edition=2015),
            "../../old/src/lib.rs": """#![no_std]
                extern crate alloc;
                pub mod sums {
                    use alloc::vec::Vec;
                    use two::two;
                    #[cfg(feature = "four")]
                    pub fn four() -> usize { two() + ::two::two() + Vec::<u8>::new().len() }
                    pub fn alloc() -> alloc::string::String { alloc::format!("") }
                }
                mod two { pub fn two() -> usize { 2 } }
                #[macro_export(local_inner_macros)]
                macro_rules! old_three { () => { 1 + old_two!() }; }
                #[macro_export]
                macro_rules! old_two { () => { 2 }; }""",
        }
        text = self.check(files, "8 10 3 1 109 4 1", *OLDEST_AND_NEWEST)
        self.assertIn("// A comment of mine.", text)
        self.assertNotRegex(text, "Unused|anyhow|mod parse")

    def test_a_module_that_nothing_names_may_still_be_needed(self):
        files = {
            "mine/Cargo.toml": manifest("mine", '[dependencies]\nalgo.path = "../algo"'),
            "mine/src/main.rs": """use algo::{Guard, Size};
                fn main() { print!("{} {} ", Guard.size(), algo::one!(sums)); }""",
            "algo/Cargo.toml": manifest("algo"),
            "algo/src/lib.rs": """pub struct Guard;
                pub trait Size { fn size(&self) -> u8 { 0 } }
                impl Size for Guard {}
                mod drops { impl Drop for crate::Guard { fn drop(&mut self) { print!("3") } } }
                mod hides { impl super::Guard { pub fn size(&self) -> u8 { 2 } } }
                pub mod sums { pub const ONE: u8 = 1; }
                pub mod unused {}
                #[macro_export]
                macro_rules! one { ($module:ident) => { $crate::sums::ONE }; }""",
        }
        self.assertNotIn("mod unused", self.check(files, "2 1 3"))
        self.assertNotIn("smaller file", self.report)

    def test_the_compiler_finds_what_the_guess_misses(self):
        main = """use algo::prelude::*;
            extern crate bump;
            fn main() {
                let _guard = algo::Guard;
                print!("{} {} ", algo::call!(algo::Set(vec![0]), len), vec![0].first());
                print!("{} {} ", algo::count(), algo::one!(sums));
                drop(std::hint::black_box(vec![0u8; 12345]));
            }"""
        algo = """pub struct Set(pub Vec<u8>);
            impl std::ops::Deref for Set {
                type Target = [u8];
                fn deref(&self) -> &[u8] { &self.0 }
            }
            mod uses_length { pub fn f() { crate::length::g() } }
            mod length { impl crate::Set { pub fn len(&self) -> usize { 7 } } pub fn g() {} }
            #[macro_export]
            macro_rules! call { ($set:expr, $what:ident) => { $set.$what() }; }

            macro_rules! extend { ($name:ident, $method:ident) => {
                pub trait $name { fn $method(&self) -> u8 { 8 } }
                impl $name for Vec<i32> {}
            }; }
            pub mod extension { extend!(First, first); }
            pub mod unused { pub fn f() {} }
            pub mod prelude { pub use crate::{extension::*, unused::*}; }

            pub struct Guard;
            #[cfg(feature = "off")] pub const unsafe fn f() {}
            impl Drop for Guard { fn drop(&mut self) { print!("5") } }

            macro_rules! count { ($($item:item)*) => { 0 $(+ { $item 1 })* }; }
            pub fn count() -> usize { count!(#[cfg(test)] fn a() {} #[cfg(test)] fn b() {}) }
            #[cfg(test)] mod tests {}

            pub mod sums { pub const ONE: u8 = 1; }
            #[macro_export]
            macro_rules! one { ($module:ident) => { $crate::$module::ONE }; }"""
        bump = """use std::alloc::{GlobalAlloc, Layout, System};
            struct Loud;
            unsafe impl GlobalAlloc for Loud {
                unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
                    if layout.size() == 12345 { print!("4 ") }
                    System.alloc(layout)
                }
                unsafe fn dealloc(&self, at: *mut u8, layout: Layout) { System.dealloc(at, layout) }
            }
            #[global_allocator]
            static LOUD: Loud = Loud;"""
        files = self.crates(main, algo=algo, bump=bump)
        self.assertNotRegex(self.check(files, "7 8 2 1 4 5"), "mod (unused|uses_length|tests)")
        self.assertRegex(self.report, "A smaller file was not the same program.* algo::length")

    def test_an_unused_module_that_does_not_build_in_the_file_is_named(self):
        algo = """pub mod used { pub const N: u8 = 1; }
            pub mod random { pub fn gen() {} }
            pub mod shuffle { pub use crate::random::*; }"""
        files = self.crates(
            """fn main() {
                let boxed: Box<[u8]> = [algo::used::N].into();
                let numbers: Vec<u8> = boxed.into_iter().collect();
                print!("{}", numbers[0]);
            }""",
            algo=algo,
        )
        # Only edition 2024 gives numbers and not references, and there `gen` is a keyword.
        files["mine/Cargo.toml"] = files["mine/Cargo.toml"].replace("2021", "2024")
        self.assertNotIn("mod random", self.check(files, "1"))
        self.assertRegex(self.report, "could not check these modules.*: algo::random.\n")

    def test_a_path_means_what_it_does_in_cargos_build(self):
        main = """use dsu::dsu;
            use gcd::{gcd, lcm};
            extern crate gcd as other;
            mod crate_only { pub fn f() -> u8 { dsu::f() + other::lcm() } }
            mod both { use dsu::dsu; use dsu::f as g; pub fn f() -> u8 { g() + ::dsu::f() } }
            fn in_a_block() -> u8 { use ::dsu::*; math::f() }
            fn main() {
                print!("{} {} {} ", dsu::f(), crate_only::f(), both::f());
                print!("{} {} {} ", gcd() + lcm() + gcd::lcm(), in_a_block(), math::f());
                print!("{}", ::dsu::sum::f());
            }"""
        dsu = """pub fn f() -> u8 { 1 }
            pub mod dsu { pub fn f() -> u8 { 2 } }
            pub mod math { pub fn f() -> u8 { 5 } }
            pub mod io { pub fn h() -> u8 { 7 } }
            pub mod sum {
                use crate::{math::{self as m, f as g}, io::h};
                pub fn f() -> u8 {
                    #[cfg(feature = "off")]
                    { include_str!("missing.txt"); mod missing; }
                    m::f() + g() + h()
                }
            }"""
        gcd = "pub fn gcd() -> u8 { 10 } pub fn lcm() -> u8 { 20 }"
        files = self.crates(main, dsu=dsu, gcd=gcd, math="pub fn f() -> u8 { 6 }")
        self.check(files, "2 21 3 50 5 6 17", *OLDEST_AND_NEWEST)
        files["mine/src/main.rs"] = "use ::dsu::*;\nfn main() { math::f(); }"
        self.assertIn("`math` is ambiguous", self.refusal(files))

    def test_a_macros_name_means_what_it_does_in_cargos_build(self):
        main = """#[macro_use]
            extern crate all;
            mod own {
                macro_rules! modulus { () => { 7 }; }
                pub fn f() -> u8 { reduce!(10) }
            }
            fn main() {
                print!("{} {} {} ", own::f(), reduce!(10), macros::inner::f());
                print!("{} {} {} {}", dbg!(1), renamed!(), by_profile!(), wrapped!());
            }"""
        macros = """#[rustfmt::skip]
            #[macro_export]
            macro_rules! modulus { () => { 4 }; }
            #[macro_export]
            macro_rules! reduce { ($n:expr) => { $n % modulus!() }; }
            pub mod inner { use crate::*; pub fn f() -> u8 { reduce!(5) + modulus!() } }
            #[macro_export]
            macro_rules! dbg { ($n:expr) => { $n + 40 }; }
            #[cfg(debug_assertions)]
            #[macro_export]
            macro_rules! only_to_debug { () => {}; }
            #[cfg(windows)]
            mod windows { #[macro_export] macro_rules! w { () => {}; } fn f() { w!() } }
            #[cfg(debug_assertions)]
            #[macro_export]
            macro_rules! by_profile { () => { 8 }; }
            #[cfg(not(debug_assertions))]
            #[macro_export]
            macro_rules! by_profile { () => { 8 }; }
            macro_rules! same { ($($all:tt)*) => { $($all)* }; }
            same! { #[macro_export] macro_rules! wrapped { () => { 9 }; } }"""
        everything = "pub use macros::*;\npub use macros::modulus as renamed;"
        files = self.crates(main, macros=macros, all=everything)
        self.check(files, "3 2 5 41 4 8 9", "--compiler", "rustc -O", *OLDEST_AND_NEWEST)

        # The first call leads to std's macro, and the second to the library's.
        both = """macro_rules! show { () => { dbg!(1) }; }
            pub fn first() -> u8 { show!() }
            #[macro_export] macro_rules! dbg { ($n:expr) => { 2 }; }
            pub fn second() -> u8 { show!() }"""
        files = self.crates("fn main() { algo::both::first(); }", algo=f"pub mod both {{ {both} }}")
        self.assertIn("one module calls two macros named dbg", self.refusal(files))

    def test_many_imports_and_crates_do_not_take_for_ever(self):
        turns = "".join(f"pub fn turn{n}() -> Dir {{ use Dir::*; Up }}\n" for n in range(30))
        files = {}
        for n in range(40):
            before = [f"c{each}" for each in range(n)[-2:]]
            dependencies = "".join(f'{name}.path = "../{name}"\n' for name in before)
            files[f"c{n}/Cargo.toml"] = manifest(f"c{n}", "[dependencies]\n" + dependencies)
            files[f"c{n}/src/lib.rs"] = "".join(f"pub use {name}::*;" for name in before)
        files["c0/src/lib.rs"] = "#[derive(Debug)] pub enum Dir { Up }\n" + turns
        files["mine/Cargo.toml"] = manifest("mine", '[dependencies]\nc39.path = "../c39"')
        files["mine/src/main.rs"] = 'fn main() { print!("{:?}", c39::turn29()) }'
        self.check(files, "Up")

    def test_modules_are_found_where_rustc_finds_them(self):
        number = "pub const N: u8 = {};".format
        files = {
            "mine/Cargo.toml": manifest("mine", '[features]\ndefault = ["a"]\na = []'),
            "mine/src/main.rs": """mod math { #[path = "adding.rs"] pub mod sum; }
                #[path = "my shelves"] mod other { pub mod sum; }
                #[cfg_attr(feature = "a", path = "chosen.rs")] mod sum;
                #[cfg(windows)] mod missing;
                #[path = "../../algo/src/lib.rs"] mod algo;
                mod deep;
                mod empty;
                use empty::*;
                include!("part/items.rs");
                fn main() {
                    use std::cmp::Ordering;
                    use Ordering::*;
                    let all = [math::sum::N, other::sum::N, sum::N, deep::a::N, deep::b::c::N];
                    println!("{:?} {} {} {:?}", all, inner::N, algo::part::N, Less);
                }""",
            "mine/src/math/adding.rs": number(1),
            "mine/src/my shelves/sum.rs": number(2),
            "mine/src/chosen.rs": number(3),
            "mine/src/deep.rs": """#[path = "a.rs"] pub mod a;
                pub mod b { #[path = "d.rs"] pub mod c; }""",
            "mine/src/a.rs": number(4),
            "mine/src/deep/b/d.rs": number(5),
            "mine/src/part/items.rs": "mod inner;",
            "mine/src/part/inner.rs": number(6),
            "mine/src/empty.rs": "",
            "algo/Cargo.toml": manifest("algo"),
            "algo/src/lib.rs": "pub mod part;",
            "algo/src/part.rs": number(7),
        }
        for wrong in ["adding", "sum", "inner", "d", "deep/a", "other/sum"]:
            files[f"mine/src/{wrong}.rs"] = number(0)
        self.check(files, "[1, 2, 3, 4, 5] 6 7 Less", *OLDEST_AND_NEWEST)

    def test_what_a_build_script_sets_is_in_the_file(self):
        files = {
            "mine/Cargo.toml": manifest("mine"),
            "mine/build.rs": r"""fn main() {
                println!("cargo::rustc-check-cfg=cfg(fast, size, values(any()))");
                println!("cargo::rustc-cfg=fast\ncargo::rustc-cfg=size=\"big\"");
                println!("cargo::rustc-env=WORD=a \"b\"");
            }""",
            "mine/src/main.rs": """fn main() {
                let version = env!("CARGO_PKG_VERSION");
                println!("{} {:?} {}", cfg!(all(fast, size = "big")), option_env!("WORD"), version);
            }""",
        }
        self.check(files, r'true Some("a \"b\"") 1.2.3')

    def test_a_dependency_from_a_registry_is_left_to_the_judge(self):
        # A folder takes the registry's place, so nothing is downloaded.
        registry = self.folder / "registry"
        pair = "#[macro_export] macro_rules! pair { () => { 2 }; }"
        for name, rest, source in [
            ("algo-rs", '[lib]\nname = "algo"', "pub fn f() -> u8 { 1 } " + pair),
            ("renamed", "", "pub fn g() -> u8 { 3 }"),
            ("unused", "", "pub fn h() {}"),
            ("optional", "", ""),
        ]:
            self.write(registry / name / "Cargo.toml", manifest(name, rest))
            self.write(registry / name / "src/lib.rs", source)
            self.write(registry / name / ".cargo-checksum.json", '{"files": {}}')
        settings = f"""registries.mine.index = "file:///registry"
            source.mine = {{ registry = "file:///registry", replace-with = "folder" }}
            source.folder.directory = "{registry}" """
        self.write(self.root / ".cargo/config.toml", settings)
        uses = '{} = {{ version = "1", registry = "mine"{} }}\n'.format
        files = {
            "mine/Cargo.toml": manifest(
                "mine",
                '[dependencies]\nold.path = "../old"\n'
                + uses("algo-rs", "")
                + uses("optional", ", optional = true")
                + uses("other", ', package = "renamed"'),
            ),
            "mine/src/main.rs": """use algo::f;
                fn main() {
                    print!("{} {} {}", f(), old::used::two(), other::g());
                    #[cfg(feature = "optional")] { optional::f(); }
                }""",
            "old/Cargo.toml": manifest(
                "old", "[dependencies]\n" + uses("algo-rs", "") + uses("unused", ""), edition=2015
            ),
            "old/src/lib.rs": """#[macro_use] extern crate algo;
                extern crate unused;
                pub mod used { pub fn two() -> u8 { pair!() } }
                pub use unused::h as offered;
                pub mod other { use unused::h; pub fn f() { h() } }""",
        }
        self.assertIn("use algo::f;", self.check(files, "1 2 3"))
        crates, editions = self.report.splitlines()[1:]
        self.assertRegex(crates, "^It needs algo-rs 1.2.3 and renamed 1.2.3 from the judge.*vendor")
        self.assertIn("It needs edition 2021 or 2024", editions)

        last_line = self.script("bundle.py", "mine", "--compiler", "rustc", status=1).splitlines()[
            -1
        ]
        self.assertRegex(
            last_line, "mine uses algo, but a --compiler gets no crates.*`cargo vendor`"
        )
        self.edit("crates/mine/src/main.rs", "f(), old", "f(1), old")
        self.assertIn("Cargo does not build the crate either", self.refusal({}))

    def test_the_manual_leads_from_proconio_to_the_submitted_file(self):
        output = self.follow("scripts/docs/submitting.md", "## The judge's crates")
        self.assertRegex(output, "is ready.*\nIt needs proconio 0.5.* from the judge")

    def test_a_procedural_macro_of_ones_own_may_print_but_is_not_bundled(self):
        derive = r"""use proc_macro::TokenStream;
            #[proc_macro]
            pub fn same(code: TokenStream) -> TokenStream { println!("a\n{code}\n{{}}"); code }"""
        files = self.crates('fn main() { derive::same!({ print!("1") }) }', derive=derive)
        files["derive/Cargo.toml"] += "[lib]\nproc-macro = true"
        files["mine/build.rs"] = "fn main() {}"
        self.assertIn("mine uses derive, a dependency that a bundle cannot", self.refusal(files))
        self.write(self.root / "fixtures/mine/sample.in", "")
        self.write(self.root / "fixtures/mine/sample.out", "1")
        self.script("judge.py", "mine", status=0)

    def test_a_library_may_keep_the_file_from_an_edition(self):
        pushes = "static mut V: Vec<u8> = Vec::new(); pub fn f() -> u8 { unsafe { V.push(1) }; 1 }"
        converts = "pub fn gen() {} pub fn f() -> u8 { 1u32.try_into().unwrap() }"
        for library, line in [
            (pushes, "It needs edition 2015 or 2021, which AtCoder and Luogu lack."),
            (
                converts,
                "It needs edition 2021, which omegaUp, DOMjudge, CMS, Judge0, "
                "AtCoder and Luogu lack.",
            ),
        ]:
            files = self.crates('fn main() { print!("{}", algo::f()) }', algo=library)
            files["mine/Cargo.toml"] = files["mine/Cargo.toml"].replace("2021", "2024")
            self.check(files, "1")
            self.assertEqual(self.report.splitlines()[1:], [line])

    def test_a_library_that_fits_no_edition_of_the_program_is_named(self):
        algo = 'extern "C" { fn abs(n: i32) -> i32; } pub fn f() -> i32 { unsafe { abs(-1) } }'
        main = 'fn main() { if let Some(n) = Some(algo::f()) && n > 0 { print!("1") } }'
        files = self.crates(main, algo=algo)
        files["mine/Cargo.toml"] = files["mine/Cargo.toml"].replace("2021", "2024")
        self.assertRegex(self.refusal(files), "needs edition 2024, but the library algo .* 2021")

    def test_each_crate_counts_in_its_own_edition(self):
        counts = "[1u8].into_iter().count()"
        for in_main, in_library, editions in [(counts, 1, "2015"), (1, counts, "2021 or 2024")]:
            main = f'fn main() {{ print!("{{}}", {in_main} * algo::f()) }}'
            files = self.crates(main, algo=f"pub fn f() -> usize {{ {in_library} }}")
            files["algo/Cargo.toml"] = files["algo/Cargo.toml"].replace("2021", "2018")
            self.check(files, "1")
            self.assertIn(f"may answer differently in edition {editions}, because", self.report)

    def test_a_module_that_hides_a_traits_constant_stays(self):
        algo = """pub struct S;
            pub trait T { const A: [u32; 4] = [1; 4]; }
            impl T for S {}
            mod hides { type Same = crate::S; impl Same { pub const A: [u32; 4] = [2; 4]; } }"""
        main = 'use algo::T; fn main() { let a = algo::S::A; print!("{}", a[0]) }'
        self.check(self.crates(main, algo=algo), "2")

    def test_a_macro_that_differs_between_its_callers_is_refused(self):
        files = {
            "mine/Cargo.toml": manifest("mine", '[dependencies]\nalgo.path = "../algo"'),
            "mine/src/main.rs": "fn main() { algo::is_on!(); }",
            "algo/Cargo.toml": manifest("algo", '[features]\ndefault = ["a"]\na = []'),
            "algo/src/lib.rs": """#[macro_export]
                macro_rules! is_on { () => { cfg!(feature = "a") }; }
                pub const ON: bool = is_on!();""",
        }
        self.assertIn("the macro is_on of algo differs", self.refusal(files))


class Guessing(unittest.TestCase):
    def test_which_modules_stay(self):
        guard = "pub mod a { pub struct G; pub trait T {} } "
        wrap = "macro_rules! wrap { ($name:ident) => { pub struct $name; impl T for $name {} } } "
        drop = "impl Drop for {} {{ fn drop(&mut self) {{}} }}".format
        template = "macro_rules! m { ($t:ty) => { " + drop("$t") + " } } "
        two = "mod a { pub fn f() {} } mod b { pub fn g() {} } "
        trait = "mod b { pub trait T { fn up(&self) {} } impl T for u8 {} } "
        export = "#[macro_export] macro_rules! m { () => { $crate::lib::a::f() } }"
        for code, library, kept in [
            ("crate::lib::a::f()", "pub mod a { pub fn f() {} } pub mod b { pub fn f() {} }", "a"),
            ("crate::lib::f()", two + "pub use self::{a::f, b::g};", "a"),
            ("use crate::lib::*; g()", two + "pub use self::a::*; pub use self::b::*;", "b"),
            ("use crate::lib::*; let a = std::b::f();", "pub mod a {} pub mod b {}", ""),
            ("crate::lib::c::h()", two + "pub mod c { use super::*; fn h() { a::f() } }", "ac"),
            ("use crate::lib::*; 1.up()", trait + "pub use self::b::T as _;", "b"),
            ("use crate::lib::*; 1.down()", trait + "pub use self::b::T;", ""),
            ("use crate::lib::*; X", "mod a { pub enum E { X } } pub use self::a::E::*;", "a"),
            ("use crate::lib::*; X", wrap + "mod a { wrap!(X); } pub use self::a::*;", "a"),
            (
                "use crate::lib::*; Y",
                "mod a { pub enum E { X } pub use self::E::*; } pub use self::a::*;",
                "",
            ),
            (
                "crate::lib::a::G",
                guard
                + f"macro_rules! m {{ ($t:ty) => ({drop('$t')}) }} mod b {{ m!(super::a::G); }}",
                "ab",
            ),
            ("crate::lib::Rc", "mod a { pub use std::rc::*; } pub use self::a::*;", "a"),
            ("crate::m!()", two + f"mod c {{ {export} }}", "ac"),
            ("crate::lib::b::g()", two + f"mod c {{ {export} }} pub use crate::m;", "b"),
            ("crate::lib::b::g()", two + export, "b"),
            ("crate::lib::f()", "pub mod a { pub fn a() {} } pub use self::a::a;", ""),
            ("crate::lib::a::G", guard + "mod b { impl<T: U> V<T> for super::a::G {} }", "ab"),
            ("crate::lib::f()", "#[macro_use] mod a { macro_rules! m {} } fn f() { m!() }", "a"),
            ("crate::lib::a::G", guard + f"mod b {{ {drop('super::a::G')} }}", "ab"),
            ("crate::lib::f()", guard + f"mod b {{ {drop('super::a::G')} }}", ""),
            ("crate::lib::a::G", guard + f"mod b {{ struct G; {drop('G')} }}", "a"),
            ("crate::lib::a::G", guard + f"mod b {{ type H = super::a::G; {drop('H')} }}", "a"),
            ("crate::lib::a::G", guard + f"mod b {{ fn f() {{ {drop('super::a::G')} }} }}", "ab"),
            (
                "crate::lib::a::G",
                guard + f"mod b {{ mod c {{ {drop('crate::lib::a::G')} }} }}",
                "abc",
            ),
            ("crate::lib::a::G", guard + template + "mod b { m!(super::a::G); }", "ab"),
            ("crate::lib::a::G", guard + template + "mod b { struct H; m!(H); }", "a"),
            ("crate::lib::a::G.len()", guard + "mod b { impl super::a::G { fn len() {} } }", "ab"),
            ("crate::lib::a::G.max()", guard + "mod b { impl super::a::G { fn len() {} } }", "a"),
            ('use crate::lib::*; "{X}"', "mod a { pub const X: u8; } pub use self::a::*;", "a"),
            (
                "use crate::lib::b::*; writeln!(out)",
                "mod a { pub use std::io::Write; } pub mod b { pub use super::a::Write; }",
                "ab",
            ),
            (
                "crate::lib::a::G::new()",
                guard + wrap + "mod b { wrap!(W); impl W { fn new() } }",
                "a",
            ),
            ("crate::lib::a::G", guard + wrap + "mod b { use super::a::T; wrap!(W); }", "a"),
        ]:
            with self.subTest(code=code, library=library):
                file = Joined(f"fn main() {{ {code}; }}\n", f"pub mod lib {{ {library} }}", "")
                pruning = Pruning(file)
                result = file.without(pruning.spans_of(pruning.left_out())).text
                self.assertEqual("".join(re.findall(r"\bmod (\w) ", result)), kept)


class Squeezing(unittest.TestCase):
    def test_squeezing_makes_no_new_operator_or_text(self):
        for source, wanted in [
            ("let a = f(b, c); // d", "let a=f(b,c);  "),
            ("match a { 0.. => 1 }", "match a{0.. => 1}"),
            ("(Vec<$t> => $($a)* = 1)", "(Vec<$t> => $($a)* = 1)"),
            ("stringify!(a, b)", "stringify!(a, b)"),
        ]:
            self.assertEqual(squeeze.dense(source), wanted)
