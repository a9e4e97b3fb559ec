//! The `peones` command.

use std::io::Write;

use anyhow::Result;
use io_util::Output;
use io_util::cli::{Command, Input};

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
    }
    .run();
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let stuck = peones::solve(&mut input.reader, |_| Ok(()))?;
    input.expect_end()?;
    Ok(writeln!(output, "{stuck}")?)
}
