//! `--explain`: the board, and why each stuck pawn has no move.

use std::io::{self, Write};

use anyhow::Result;
use io_util::Output;
use io_util::cli::{Axis, Colour, Input, Picture};
use peones::{BLACK, EMPTY, WALL, WHITE};

const LEGEND: &str = "\
B black pawn, moves up (^)   W white pawn, moves down (v)   * stuck   . empty";

/// The answer comes first but is known last, so unlike the solver this keeps the whole board.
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
        match [row, column].iter().all(|it| (1..=self.side).contains(it)) {
            true => self.cells[(row - 1) * self.side + column - 1],
            false => WALL,
        }
    }

    /// The three cells ahead of the pawn on this square, if there is one and it is stuck.
    fn obstacles(&self, row: usize, column: usize) -> Option<[u8; 3]> {
        let cell = self.cell(row, column);
        let next_row = if cell == BLACK { row - 1 } else { row + 1 };
        let ahead = [column - 1, column, column + 1].map(|it| self.cell(next_row, it));
        (cell != EMPTY && peones::is_stuck(cell, cell, ahead)).then_some(ahead)
    }
}

pub fn explain(input: &mut Input, output: &mut Output) -> Result<()> {
    let mut board = Board::default();
    let stuck = crate::read_and_solve(input, |row| board.add_row(row))?;
    writeln!(output, "{stuck}")?;
    draw(&board, output)?;
    list(&board, BLACK, stuck.black, output)?;
    Ok(list(&board, WHITE, stuck.white, output)?)
}

fn draw(board: &Board, output: &mut Output) -> io::Result<()> {
    let picture = Picture {
        rows: Axis::new("row", 1..=board.side),
        columns: Axis::new("column", 1..=board.side),
        legend: LEGEND,
    };
    picture.draw(output, |from_top, from_left| {
        let (row, column) = (from_top + 1, from_left + 1);
        let (letter, colour) = match board.cell(row, column) {
            BLACK => ("B", Colour::Cyan),
            WHITE => ("W", Colour::Yellow),
            _ => (".", Colour::Faint),
        };
        match board.obstacles(row, column) {
            Some(_) => (format!("{letter}*"), Colour::Red),
            None => (letter.to_string(), colour),
        }
    })
}

fn list(board: &Board, colour: u8, count: u64, output: &mut Output) -> io::Result<()> {
    writeln!(output, "\nStuck {} pawns: {count}", name(colour))?;
    for row in 1..=board.side {
        for column in (1..=board.side).filter(|&it| board.cell(row, it) == colour) {
            let reason = match board.obstacles(row, column) {
                None => continue,
                Some([_, WALL, _]) => "on its last row".to_string(),
                Some([left, front, right]) => {
                    let (front, left, right) = (name(front), no_capture(left), no_capture(right));
                    format!("a {front} pawn blocks it; left diagonal {left}, right {right}")
                }
            };
            writeln!(output, "  row {row}, column {column}: {reason}")?;
        }
    }
    Ok(())
}

fn name(colour: u8) -> &'static str {
    if colour == BLACK { "black" } else { "white" }
}

/// Why a stuck pawn cannot capture on this diagonal.
fn no_capture(cell: u8) -> &'static str {
    match cell {
        EMPTY => "empty",
        WALL => "off the board",
        _ => "own colour",
    }
}
