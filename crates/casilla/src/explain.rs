//! `--explain`: each answer with its reason, and then the camera's picture.

use std::io::Write;

use anyhow::Result;
use casilla::{SIDE, Square};
use io_util::Output;
use io_util::cli::{Axis, Colour, Input, Lines, Picture};

use crate::words;

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    input.watch_lines(casilla::NAME, Lines::Pairs);
    let words = words::in_language(input.language);
    // It holds each square only once, because the input may be endless.
    let mut reported = Vec::new();
    while let Some(square) = casilla::read_square(&mut input.reader, output, reported.is_empty())? {
        let name = square.to_string();
        let (file, rank) = name.split_at(1);
        writeln!(output, "{name}\n  {}", (words.reason)(square, file, rank))?;
        if !reported.contains(&square) {
            reported.push(square);
        }
    }
    let picture = Picture {
        rows: Axis::new(words.row, (1..=SIDE).rev()),
        columns: Axis::new(words.column, 1..=SIDE),
        legend: words.legend,
    };
    Ok(picture.draw(output, |from_top, from_left| {
        let (row, column) = (SIDE as u8 - from_top as u8, 1 + from_left as u8);
        match (Square { row, column }) {
            square if reported.contains(&square) => (format!("{square}*"), Colour::Yellow),
            square => (square.to_string(), Colour::Faint),
        }
    })?)
}
