//! A position, and the three formats in which judges send one.

use std::fmt::{self, Display};
use std::io::{self, Read};
use std::iter;

use io_util::{KeptToken, Reader};

use crate::board::{Board, Grid, Square};

const MAX_SIDE: u32 = 1_000;
const MAX_KNIGHTS: u32 = 1_000_000;
const MAX_LETTERS: u32 = 26;
/// A problem that is built by hand may go past the input's limits, as far as the costs fit their
/// types.
const MAX_SAFE_SIDE: i16 = 2_000;

/// The way in which a judge writes a position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// `N K`, then `x y` for the king and for each of K knights.
    Statement,
    /// `rows columns`, then squares such as `D 4` to the end of the input, the king's first.
    Usaco,
    /// One line of squares such as `D4A3A8`, the king's first, on a chessboard.
    Ioi,
}

impl Format {
    /// Takes the first tokens of an input, and gives the format that they show. The input need not
    /// be valid.
    pub fn read(input: &mut Reader<impl Read>) -> io::Result<Format> {
        read_header(input).map(|header| header.format())
    }
}

/// Where the pieces start.
#[derive(Debug)]
#[non_exhaustive]
pub struct Problem {
    /// How the input was written.
    pub format: Format,
    /// Every piece must be on it.
    pub board: Board,
    /// The king's square.
    pub king: Square,
    /// The knights' squares, in the input's order. Any number of pieces may share one.
    pub knights: Vec<Square>,
}

impl Problem {
    /// Reads a position in any format: the first tokens show which it is.
    pub fn read(input: &mut Reader<impl Read>) -> io::Result<Problem> {
        let header = read_header(input)?;
        let format = header.format();
        let (width, height, mut knights) = match header {
            Header::Statement { side, count } => {
                let (side, count) =
                    (side.int("N", 1..=MAX_SIDE)?, count.int("K", 0..=MAX_KNIGHTS)?);
                (side, side, read_numbered(input, side, count)?)
            }
            Header::Usaco { rows, columns } => {
                let rows = rows.int("the number of rows", 1..=MAX_SIDE)?;
                let columns = columns.int("the number of columns", 1..=MAX_LETTERS)?;
                (columns, rows, read_lettered(input, format, rows, columns)?)
            }
            Header::Ioi => (8, 8, read_lettered(input, format, 8, 8)?),
        };
        let board = Board { width: width as i16, height: height as i16 };
        Ok(Problem { format, board, king: knights.remove(0), knights })
    }

    /// The fields are public, so they may have changed since `read` checked them.
    pub(crate) fn validate(&self) -> io::Result<()> {
        let Board { width, height } = self.board;
        let refuse = |message| Err(io::Error::new(io::ErrorKind::InvalidInput, message));
        let pieces = iter::once(&self.king).chain(&self.knights);
        if let Some((piece, Square { x, y })) =
            (0..).zip(pieces).find(|&(_, &square)| !self.board.holds(square))
        {
            let board = format!("the {}x{} board", width, height);
            return refuse(format!("{} is on ({},{}), off {}", Piece(piece), x, y, board));
        }
        let side = width.max(height);
        if side > MAX_SAFE_SIDE || self.knights.len() as u64 * side as u64 > i32::MAX as u64 {
            let limits = format!("a side of {} and {} knights", MAX_SIDE, MAX_KNIGHTS);
            return refuse(format!("the problem is too large: keep to {}", limits));
        }
        Ok(())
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

/// What comes before the king. Its numbers are not checked yet.
enum Header {
    Statement { side: KeptToken, count: KeptToken },
    Usaco { rows: KeptToken, columns: KeptToken },
    Ioi,
}

impl Header {
    fn format(&self) -> Format {
        match self {
            Header::Statement { .. } => Format::Statement,
            Header::Usaco { .. } => Format::Usaco,
            Header::Ioi => Format::Ioi,
        }
    }
}

fn read_header(input: &mut Reader<impl Read>) -> io::Result<Header> {
    if is_letter(input.peek()?) {
        return Ok(Header::Ioi);
    }
    // Only the third token tells what the first two mean.
    let (first, second) = (input.token()?.keep(), input.token()?.keep());
    if is_letter(input.peek()?) {
        Ok(Header::Usaco { rows: first, columns: second })
    } else {
        Ok(Header::Statement { side: first, count: second })
    }
}

fn read_numbered(input: &mut Reader<impl Read>, side: u32, count: u32) -> io::Result<Vec<Square>> {
    let mut squares = Vec::with_capacity(count as usize + 1);
    for piece in (0..=count).map(Piece) {
        let x = input.int(format_args!("{}'s x", piece), 1..=side)? as i16;
        let y = input.int(format_args!("{}'s y", piece), 1..=side)? as i16;
        squares.push(Square { x, y });
    }
    Ok(squares)
}

fn read_lettered(
    input: &mut Reader<impl Read>,
    format: Format,
    rows: u32,
    columns: u32,
) -> io::Result<Vec<Square>> {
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
    Ok(squares)
}

fn is_letter(byte: Option<u8>) -> bool {
    matches!(byte, Some(byte) if byte.is_ascii_alphabetic())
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
