//! The `caballo` command. It is never submitted, so it may use the workspace's Rust.

mod check;
mod explain;
mod plan;
mod words;

use anyhow::{Context, Result};
use caballo::{Meeting, Problem};
use io_util::Output;
use io_util::cli::{Command, Input, Lines};

const ABOUT: &str = "\
Gathers a king and his knights on one square, and prints the fewest moves.

The input is N and K, then `x y` for the king and for each of K knights, on an
N by N board (N up to 1000, K up to 1000000). The USACO format (`8 8 D 4 A 3`)
and the IOI format (`D4A3A8H1H8`) are recognised too.

With no FILE, if caballo.in exists, it is read and the answer goes to
caballo.out.";

const EXAMPLE: &str = "  $ echo 8 4  4 4  1 3  1 8  8 1  8 8 | caballo -
  10";

fn main() {
    Command {
        name: caballo::NAME,
        version: env!("CARGO_PKG_VERSION"),
        about: ABOUT,
        example: EXAMPLE,
        prompt: "type N and K, then x y for the king and for each of the K knights",
        default_file: Some(caballo::INPUT_FILE),
        solve,
        explain,
        check: check::check,
    }
    .run();
}

fn solve(input: &mut Input, output: &mut Output) -> Result<()> {
    let (_, meeting) = read_and_solve(input)?;
    Ok(caballo::write(meeting, input.is_default_file, output)?)
}

fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let (problem, meeting) = read_and_solve(input)?;
    Ok(explain::explain(&problem, meeting, words::in_language(input.language), output)?)
}

fn read_and_solve(input: &mut Input) -> Result<(Problem, Meeting)> {
    input.watch_lines(caballo::NAME, Lines::Pairs);
    let problem = Problem::read(&mut input.reader)?;
    input.expect_end()?;
    let meeting = caballo::solve(&problem).with_context(|| input.reader.file().to_owned())?;
    Ok((problem, meeting))
}
