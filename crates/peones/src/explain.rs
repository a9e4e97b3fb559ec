//! `--explain`: the board, and why each stuck pawn has no move.

use std::io::{self, Write};

use anyhow::Result;
use io_util::Output;
use io_util::cli::{Axis, Colour, Input, Language, Picture};
use peones::{BLACK, EMPTY, WALL, WHITE};

use crate::words::{self, Pawn, Words};

/// The answer is printed before the reasons, but is known only at the end. So `--explain` keeps the
/// whole board, which the solver does not.
#[derive(Default)]
struct Board {
    side: usize,
    cells: Vec<u8>,
}

impl Board {
    fn add_row(&mut self, walled: &[u8]) -> io::Result<()> {
        self.side = walled.len() - 2;
        let missing = self.side * self.side - self.cells.len();
        let too_large = |_| io::Error::other("not enough memory to explain a board of this size");
        self.cells.try_reserve_exact(missing).map_err(too_large)?;
        self.cells.extend_from_slice(&walled[1..=self.side]);
        Ok(())
    }

    /// Rows and columns count from 1.
    fn cell(&self, row: usize, column: usize) -> u8 {
        match [row, column].iter().all(|place| (1..=self.side).contains(place)) {
            true => self.cells[(row - 1) * self.side + column - 1],
            false => WALL,
        }
    }

    /// The three cells ahead of the pawn on this square, if there is one and it is stuck.
    fn obstacles(&self, row: usize, column: usize) -> Option<[u8; 3]> {
        let cell = self.cell(row, column);
        let next_row = if cell == BLACK { row - 1 } else { row + 1 };
        let ahead = [column - 1, column, column + 1].map(|column| self.cell(next_row, column));
        (cell != EMPTY && peones::is_stuck(cell, cell, ahead)).then_some(ahead)
    }
}

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut board = Board::default();
    let stuck = crate::read_and_solve(input, |row| board.add_row(row))?;
    writeln!(output, "{stuck}")?;
    draw(&board, input.language, output)?;
    let words = words::in_language(input.language);
    list(&board, BLACK, stuck.black, words, output)?;
    Ok(list(&board, WHITE, stuck.white, words, output)?)
}

fn draw(board: &Board, language: Language, output: &mut Output) -> io::Result<()> {
    let words = words::in_language(language);
    let picture = Picture {
        rows: Axis::new(words.row, 1..=board.side),
        columns: Axis::new(words.column, 1..=board.side),
        legend: words.legend,
    };
    picture.draw_in(language, output, |from_top, from_left| {
        let (row, column) = (from_top + 1, from_left + 1);
        let (letter, colour) = match board.cell(row, column) {
            BLACK => (words.black.letter, Colour::Cyan),
            WHITE => (words.white.letter, Colour::Yellow),
            _ => (".", Colour::Faint),
        };
        match board.obstacles(row, column) {
            Some(_) => (format!("{letter}*"), Colour::Red),
            None => (letter.to_string(), colour),
        }
    })
}

fn list(
    board: &Board,
    colour: u8,
    count: u64,
    words: &Words,
    output: &mut Output,
) -> io::Result<()> {
    writeln!(output, "\n{}: {count}", pawn(colour, words).stuck)?;
    for row in 1..=board.side {
        for column in (1..=board.side).filter(|&column| board.cell(row, column) == colour) {
            let line = match board.obstacles(row, column) {
                None => continue,
                Some([_, WALL, _]) => {
                    (words.on_its_last_row)(row, column, pawn(colour, words).side)
                }
                Some([left, front, right]) => {
                    let (left, right) = (no_capture(left, words), no_capture(right, words));
                    (words.blocked)(row, column, [pawn(front, words).one, left, right])
                }
            };
            writeln!(output, "  {line}")?;
        }
    }
    Ok(())
}

fn pawn(colour: u8, words: &Words) -> &Pawn {
    if colour == BLACK { &words.black } else { &words.white }
}

/// Why a stuck pawn cannot capture on this diagonal.
fn no_capture(cell: u8, words: &Words) -> &'static str {
    match cell {
        EMPTY => words.empty_diagonal,
        WALL => words.missing_diagonal,
        _ => words.friendly_diagonal,
    }
}
