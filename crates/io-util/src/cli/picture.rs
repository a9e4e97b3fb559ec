//! A grid drawn in plain ASCII, for `--explain`.

use std::env;
use std::io::{self, IsTerminal, Write};

use super::Language;

/// More columns would wrap in a terminal of 100 characters.
const MAX_COLUMNS: usize = 30;

/// A colour adds no information to a cell's text. Each number is the ANSI escape code.
#[derive(Clone, Copy)]
pub enum Colour {
    /// For the background: an empty square, say.
    Faint = 2,
    /// For what the answer is about.
    Red = 31,
    /// For a route.
    Green = 32,
    /// For one kind of piece.
    Yellow = 33,
    /// For another kind of piece.
    Cyan = 36,
}

/// What a picture calls its rows, or its columns.
pub struct Axis {
    /// Such as `row` or `x`.
    pub name: &'static str,
    /// From left to right, or from top to bottom.
    pub labels: Vec<String>,
}

impl Axis {
    /// An axis with these labels, in this order.
    pub fn new(name: &'static str, labels: impl Iterator<Item = impl ToString>) -> Self {
        Self { name, labels: labels.map(|label| label.to_string()).collect() }
    }
}

/// All of a picture but its cells.
pub struct Picture {
    /// Labelled on the left.
    pub rows: Axis,
    /// Labelled below.
    pub columns: Axis,
    /// The last lines, which say what the marks mean.
    pub legend: &'static str,
}

impl Picture {
    /// Whether it is narrow enough to draw. If not, `draw` writes a note instead.
    pub fn fits(&self) -> bool {
        self.columns.labels.len() <= MAX_COLUMNS
    }

    /// Draws `cell(row, column)`, both counted from 0 at the top left, after a blank line.
    pub fn draw(
        &self,
        output: &mut impl Write,
        cell: impl Fn(usize, usize) -> (String, Colour),
    ) -> io::Result<()> {
        self.draw_in(Language::English, output, cell)
    }

    /// Like `draw`, with any note in `language`.
    pub fn draw_in(
        &self,
        language: Language,
        output: &mut impl Write,
        cell: impl Fn(usize, usize) -> (String, Colour),
    ) -> io::Result<()> {
        let Self { rows, columns, legend } = self;
        let count = columns.labels.len();
        if !self.fits() {
            return writeln!(output, "\n{}", language.too_wide(count, MAX_COLUMNS));
        }
        let cells: Vec<Vec<_>> = (0..rows.labels.len())
            .map(|row| (0..count).map(|column| cell(row, column)).collect())
            .collect();
        let texts = cells.iter().flatten().map(|(text, _)| text).chain(&columns.labels);
        let width = 1 + texts.map(String::len).fold(2, usize::max);
        let margin = rows.labels.iter().map(String::len).fold(rows.name.len(), usize::max);
        let is_coloured = io::stdout().is_terminal()
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && env::var_os("TERM").is_none_or(|terminal| terminal != "dumb");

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
        let labels: String = columns.labels.iter().map(|label| format!("{label:width$}")).collect();
        writeln!(output, "{:margin$}   {labels} {}\n{legend}", "", columns.name)
    }
}
