//! A grid drawn in plain ASCII, for `--explain`.

use std::env;
use std::io::{self, IsTerminal, Write};

/// More would wrap in a terminal of 100 characters.
const MAX_COLUMNS: usize = 30;

/// Colour only repeats what a cell's text says. The numbers are ANSI's.
#[derive(Clone, Copy)]
pub enum Colour {
    Faint = 2,
    Red = 31,
    Green = 32,
    Yellow = 33,
    Cyan = 36,
}

pub struct Axis {
    pub name: &'static str,
    /// From left to right, or from top to bottom.
    pub labels: Vec<String>,
}

impl Axis {
    pub fn new(name: &'static str, labels: impl Iterator<Item = impl ToString>) -> Self {
        let labels = labels.map(|label| label.to_string()).collect();
        Self { name, labels }
    }
}

pub struct Picture {
    pub rows: Axis,
    pub columns: Axis,
    pub legend: &'static str,
}

impl Picture {
    /// Draws `cell(row, column)`, both counted from 0 at the top left, after a blank line.
    pub fn draw(
        &self,
        output: &mut impl Write,
        cell: impl Fn(usize, usize) -> (String, Colour),
    ) -> io::Result<()> {
        let Self { rows, columns, legend } = self;
        let count = columns.labels.len();
        if count > MAX_COLUMNS {
            let note = "The board is too wide to draw";
            return writeln!(output, "\n{note}: {count} columns, and {MAX_COLUMNS} fit.");
        }
        let cells: Vec<Vec<_>> = (0..rows.labels.len())
            .map(|row| (0..count).map(|column| cell(row, column)).collect())
            .collect();
        let texts = cells.iter().flatten().map(|(text, _)| text).chain(&columns.labels);
        let width = 1 + texts.map(String::len).fold(2, usize::max);
        let margin = rows.labels.iter().map(String::len).fold(rows.name.len(), usize::max);
        let is_coloured = wants_colour();

        writeln!(output, "\n{:>margin$}", rows.name)?;
        for (label, cells) in rows.labels.iter().zip(&cells) {
            let mut line = format!("{label:>margin$} | ");
            for (text, colour) in cells {
                line += &match is_coloured {
                    true => format!("\x1b[{}m{text:width$}\x1b[0m", *colour as u8),
                    false => format!("{text:width$}"),
                };
            }
            writeln!(output, "{}", line.trim_end())?;
        }
        writeln!(output, "{:margin$} +{}", "", "-".repeat(width * count))?;
        let labels: String = columns.labels.iter().map(|it| format!("{it:width$}")).collect();
        writeln!(output, "{:margin$}   {labels} {}\n{legend}", "", columns.name)
    }
}

fn wants_colour() -> bool {
    io::stdout().is_terminal()
        && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
        && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb")
}
