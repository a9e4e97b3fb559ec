//! A position, and the three formats in which judges send one.

use std::fmt::{self, Display};
use std::io::{self, Read};

use io_util::Reader;

use crate::board::{Board, Grid, Square};

const MAX_SIDE: u32 = 1_000;
const MAX_KNIGHTS: u32 = 1_000_000;
const MAX_LETTERS: u32 = 26;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// `N K`, then `x y` for the king and for each of K knights.
    Statement,
    /// `rows columns`, then squares such as `D 4` to the end of the input, the king's first.
    Usaco,
    /// One line of squares such as `D4A3A8`, the king's first, on a chessboard.
    Ioi,
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Problem {
    pub format: Format,
    pub board: Board,
    pub king: Square,
    pub knights: Vec<Square>,
}

impl Problem {
    /// Reads a position in any format: the first tokens show which it is.
    pub fn read(input: &mut Reader<impl Read>) -> io::Result<Problem> {
        if is_letter(input.peek()?) {
            return read_lettered(input, Format::Ioi, 8, 8);
        }
        // The first two numbers are judged both ways, since only the third token tells which.
        let first = input.token()?;
        let side = first.int("N", 1..=MAX_SIDE);
        let rows = first.int("the number of rows", 1..=MAX_SIDE);
        let second = input.token()?;
        let count = second.int("K", 0..=MAX_KNIGHTS);
        let columns = second.int("the number of columns", 1..=MAX_LETTERS);
        if is_letter(input.peek()?) {
            read_lettered(input, Format::Usaco, rows?, columns?)
        } else {
            read_numbered(input, side?, count?)
        }
    }

    /// How many knights stand on each square.
    pub(crate) fn crowd(&self) -> Grid<i32> {
        let mut crowd = Grid::new(self.board, 0);
        for &knight in &self.knights {
            crowd[knight] += 1;
        }
        crowd
    }
}

fn read_numbered(input: &mut Reader<impl Read>, side: u32, count: u32) -> io::Result<Problem> {
    let mut squares = Vec::with_capacity(count as usize + 1);
    for piece in (0..=count).map(Piece) {
        let x = input.int(format_args!("{}'s x", piece), 1..=side)? as i16;
        let y = input.int(format_args!("{}'s y", piece), 1..=side)? as i16;
        squares.push(Square { x, y });
    }
    Ok(Problem {
        format: Format::Statement,
        board: Board { width: side as i16, height: side as i16 },
        king: squares.remove(0),
        knights: squares,
    })
}

fn read_lettered(
    input: &mut Reader<impl Read>,
    format: Format,
    rows: u32,
    columns: u32,
) -> io::Result<Problem> {
    let mut squares = Vec::new();
    while is_letter(match format {
        Format::Ioi => input.peek_on_line()?,
        _ => input.peek()?,
    }) {
        let piece = Piece(squares.len() as u32);
        let letter = input.token_until(|byte| !byte.is_ascii_alphabetic())?;
        if piece.0 > MAX_KNIGHTS {
            return Err(letter.error(format_args!("more than {} knights", MAX_KNIGHTS)));
        }
        let x = letter.letter(format_args!("{}'s column", piece), columns as u8)?.into();
        let number = input.token_until(|byte| byte.is_ascii_alphabetic())?;
        let y = number.int(format_args!("{}'s row", piece), 1..=rows)? as i16;
        squares.push(Square { x, y });
    }
    Ok(Problem {
        format,
        board: Board { width: columns as i16, height: rows as i16 },
        king: squares.remove(0),
        knights: squares,
    })
}

fn is_letter(byte: Option<u8>) -> bool {
    byte.map_or(false, |byte| byte.is_ascii_alphabetic())
}

/// A piece by its place in the input, to name it in an error. The king is 0.
pub struct Piece(pub u32);

impl Display for Piece {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            0 => write!(formatter, "the king"),
            number => write!(formatter, "knight {}", number),
        }
    }
}
