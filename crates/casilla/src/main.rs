//! The `casilla` command. It is never submitted, so it may use the workspace's Rust.

mod explain;
mod words;

use anyhow::Result;
use casilla::SIDE;
use io_util::Output;
use io_util::cli::{Checker, Command, Input, Lines};

const ABOUT: &str = "\
Names the chess squares that a camera reports.

The input is pairs `row column`, each from 1 to 8, and then `0 0`. Row 1 is
file h, row 8 is file a, and the column is the rank. Each answer is printed
as soon as its pair has come.";

const EXAMPLE: &str = "  $ echo 1 1  5 1  0 0 | casilla
  h1
  d1";

fn main() {
    Command {
        name: casilla::NAME,
        version: env!("CARGO_PKG_VERSION"),
        about: ABOUT,
        example: EXAMPLE,
        prompt: "type a row and a column from 1 to 8 on each line, and 0 0 to end",
        default_file: None,
        solve,
        explain: explain::explain,
        check,
    }
    .run();
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    input.watch_lines(casilla::NAME, Lines::Pairs);
    Ok(casilla::solve(&mut input.reader, output)?)
}

fn check(input: &mut Checker) -> Result<String> {
    let mut squares = 0u64;
    while input.int("the row or the closing 0", 0..=SIDE, b' ')? != 0 {
        input.int("the column", 1..=SIDE, b'\n')?;
        squares += 1;
    }
    input.int("the closing pair's column", 0..=0, b'\n')?;
    Ok(format!("{squares} square{}", if squares == 1 { "" } else { "s" }))
}
