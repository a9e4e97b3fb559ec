//! `--explain`: each answer with its reason, and then the camera's picture.

use std::io::Write;

use anyhow::Result;
use casilla::{SIDE, Square};
use io_util::Output;
use io_util::cli::{Axis, Colour, Input, Lines, Picture};

const LEGEND: &str = "\
The camera's picture, with White on the left. The axes give the camera's numbers,
each square shows its algebraic name, and * marks the ones that were reported.";

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    input.watch_lines(casilla::NAME, Lines::Pairs);
    // Not a list of all reports: the input may be endless.
    let mut reported = Vec::new();
    while let Some(square) = casilla::read_square(&mut input.reader, output, reported.is_empty())? {
        let (Square { row, column }, name) = (square, square.to_string());
        let (file, rank) = name.split_at(1);
        writeln!(output, "{name}\n  row {row} is file {file}, and column {column} is rank {rank}")?;
        if !reported.contains(&square) {
            reported.push(square);
        }
    }
    let picture = Picture {
        rows: Axis::new("row", (1..=SIDE).rev()),
        columns: Axis::new("column", 1..=SIDE),
        legend: LEGEND,
    };
    Ok(picture.draw(output, |from_top, from_left| {
        let (row, column) = (SIDE as u8 - from_top as u8, 1 + from_left as u8);
        match (Square { row, column }) {
            square if reported.contains(&square) => (format!("{square}*"), Colour::Yellow),
            square => (square.to_string(), Colour::Faint),
        }
    })?)
}
