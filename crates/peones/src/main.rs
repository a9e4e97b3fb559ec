//! The `peones` command. It is never submitted, so it may use the workspace's Rust.

mod explain;
mod words;

use std::io::{self, Write};

use anyhow::Result;
use io_util::Output;
use io_util::cli::{Checker, Command, Input, Lines};
use peones::Stuck;

const ABOUT: &str = "\
Counts the pawns that cannot move: the black ones, then the white ones.

The input is n (up to 50000), then n rows of n cells: 0 is empty, 1 a black
pawn, 2 a white pawn. Black moves toward the first row, White toward the last.";

const EXAMPLE: &str = "  $ echo 3  0 1 2  1 2 0  1 2 0 | peones
  1 1";

fn main() {
    Command {
        name: peones::NAME,
        version: env!("CARGO_PKG_VERSION"),
        about: ABOUT,
        example: EXAMPLE,
        prompt: "type n, then n rows of n cells (0 empty, 1 black pawn, 2 white pawn)",
        default_file: None,
        solve,
        explain: explain::explain,
        check,
    }
    .run();
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    Ok(writeln!(output, "{}", read_and_solve(input, |_| Ok(()))?)?)
}

fn read_and_solve(input: &mut Input, on_row: impl FnMut(&[u8]) -> io::Result<()>) -> Result<Stuck> {
    input.watch_lines(peones::NAME, Lines::SquareRows);
    let stuck = peones::solve(&mut input.reader, on_row)?;
    input.expect_end()?;
    Ok(stuck)
}

fn check(input: &mut Checker) -> Result<String> {
    let side = input.int("n", 1..=100, b'\n')?;
    for row in 1..=side {
        for column in 1..=side {
            let then = if column < side { b' ' } else { b'\n' };
            input.int(format_args!("the cell in row {row}, column {column}"), 0..=2, then)?;
        }
    }
    Ok(format!("n = {side}"))
}
