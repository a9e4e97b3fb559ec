//! caballo: gather the king and his knights on one square in the fewest moves.
//!
//! Changing knights never helps the king, because his first knight must go on to the meeting
//! square anyway. So he walks all the way, or he walks to some square p where one knight k picks
//! him up. With d for a knight's distance, meeting on t takes `sum(t) + extra(t)` moves:
//!
//! ```text
//! sum(t)   = the sum over the knights k of d(k, t)
//! extra(t) = the least of walk(t), and of d(k, p) + walk(p) + d(p, t) - d(k, t) for any k and p
//! ```
//!
//! No limit on the king's walk is safe, so none is used.
//!
//! This library is submitted, so it must build as edition 2015 on Rust 1.56.1, although
//! `Cargo.toml` says 2024. To check that, run
//! `python3 scripts/bundle.py caballo --compiler "rustc +1.56.1 -O"`.
//!
//! ```
//! let mut input = io_util::Reader::new("sample", "8 4  4 4  1 3  1 8  8 1  8 8".as_bytes());
//! let problem = caballo::Problem::read(&mut input).unwrap();
//! assert_eq!(caballo::solve(&problem).unwrap().moves, 10);
//! ```
#![warn(missing_docs)]

mod board;
mod linear;
pub mod moves;
mod output_file;
mod problem;

use std::io::{self, Read, Write};

use io_util::Reader;

pub use self::board::{Board, Grid, Square};
use self::moves::FAR;
pub use self::problem::{Format, Piece, Problem};

/// The program's name, which starts its messages.
pub const NAME: &str = "caballo";
/// The statement's input file. If it exists, it is read instead of stdin.
pub const INPUT_FILE: &str = "caballo.in";
const OUTPUT_FILE: &str = "caballo.out";

/// A best place to meet, and the moves that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    /// One of the best squares; others may be as good.
    pub square: Square,
    /// The answer.
    pub moves: i32,
}

/// The whole program, as a judge runs it.
pub fn judge_main() {
    io_util::run(NAME, |output| {
        let (name, source): (_, Box<dyn Read>) = match io_util::open_if_there(INPUT_FILE)? {
            Some(file) => (INPUT_FILE, Box::new(file)),
            None => ("stdin", Box::new(io::stdin())),
        };
        let problem = Problem::read(&mut Reader::new(name, source))?;
        let meeting = solve(&problem)?;
        write(meeting, name == INPUT_FILE, output)
    });
}

/// Finds a best meeting. It is an error if a piece is off the board, or if there is no meeting,
/// which can happen on a board with a side under 5.
pub fn solve(problem: &Problem) -> io::Result<Meeting> {
    problem.validate()?;
    let best = if linear::pays_on(problem.board) {
        // `linear` finds the same answer in O(V + K). You can follow this file without it.
        linear::solve(problem)
    } else {
        let totals = totals(problem)?;
        let meet_on = |square| totals[square].map(|moves| Meeting { square, moves });
        problem.board.squares().filter_map(meet_on).min_by_key(|meeting| meeting.moves)
    };
    let message = "the pieces cannot gather: no square is within reach of every knight";
    best.ok_or_else(|| io::Error::new(io::ErrorKind::InvalidData, message))
}

/// The fewest moves to meet on each square. A square that is off the board, or that some knight
/// cannot reach, has `None`. It is an error if a piece is off the board.
///
/// It searches the board twice for each square that holds a knight.
pub fn totals(problem: &Problem) -> io::Result<Grid<Option<i32>>> {
    problem.validate()?;
    let (board, crowd) = (problem.board, problem.crowd());
    let walks = moves::walks(board, problem.king);
    let (mut sums, mut extras) = (Grid::new(board, None), walks.clone());
    for square in board.squares() {
        sums[square] = Some(0);
    }
    for start in board.squares().filter(|&square| crowd[square] > 0) {
        let (knights, alone) = (crowd[start], moves::alone(board, start));
        sums.merge(&alone, |sum, moves| match moves {
            FAR => None,
            _ => sum.map(|sum| sum + knights * i32::from(moves)),
        });
        extras.merge(&moves::detours(&alone, &walks), i16::min);
    }
    sums.merge(&extras, |sum, extra| sum.map(|sum| sum + i32::from(extra)));
    Ok(sums)
}

/// Writes the answer to `output`, unless the problem came from the statement's input file.
pub fn write(meeting: Meeting, is_from_file: bool, output: &mut impl Write) -> io::Result<()> {
    if is_from_file { save(meeting) } else { writeln!(output, "{}", meeting.moves) }
}

/// Writes the answer to the statement's output file, and says so.
pub fn save(meeting: Meeting) -> io::Result<()> {
    output_file::write(OUTPUT_FILE, &format!("{}\n", meeting.moves))
        .map_err(|error| io_util::about(OUTPUT_FILE, error))?;
    let note = "read caballo.in and wrote caballo.out; `caballo -` reads stdin instead";
    io_util::tell(NAME, note);
    Ok(())
}
