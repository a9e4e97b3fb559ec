//! The `casilla` command.

use io_util::cli::Command;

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
        solve: |input, output| Ok(casilla::solve(&mut input.reader, output)?),
    }
    .run();
}
