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

mod board;
mod linear;
pub mod moves;
mod per_square;
mod problem;

use std::fs::{File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use io_util::Reader;

pub use self::board::{Board, Grid, Square};
pub use self::problem::{Format, Piece, Problem};

pub const NAME: &str = "caballo";
/// The statement's input file. If it exists, it is read instead of stdin.
pub const INPUT_FILE: &str = "caballo.in";
const OUTPUT_FILE: &str = "caballo.out";

/// A best place to meet, and the moves that it takes.
#[derive(Clone, Copy, Debug)]
pub struct Meeting {
    pub square: Square,
    pub moves: i32,
}

/// The whole program, as a judge runs it.
pub fn judge_main() {
    io_util::run(NAME, |output| {
        if Path::new(INPUT_FILE).exists() {
            let file = File::open(INPUT_FILE).map_err(|error| io_util::about(INPUT_FILE, error))?;
            let problem = Problem::read(&mut Reader::new(INPUT_FILE, file))?;
            save(solve(&problem)?)
        } else {
            let problem = Problem::read(&mut Reader::new("stdin", io::stdin()))?;
            writeln!(output, "{}", solve(&problem)?.moves)
        }
    });
}

/// Finds a best meeting. There may be none on a board with a side under 5.
pub fn solve(problem: &Problem) -> io::Result<Meeting> {
    if problem.board.width.min(problem.board.height) >= linear::MIN_SIDE {
        return Ok(linear::solve(problem).0);
    }
    per_square::solve(problem).ok_or_else(|| {
        let message = "the pieces cannot gather: no square is within reach of every knight";
        io::Error::new(io::ErrorKind::InvalidData, message)
    })
}

/// Writes the answer to the statement's output file, and says so.
pub fn save(meeting: Meeting) -> io::Result<()> {
    overwrite(OUTPUT_FILE, &format!("{}\n", meeting.moves))
        .map_err(|error| io_util::about(OUTPUT_FILE, error))?;
    let note = "read caballo.in and wrote caballo.out; `caballo -` reads stdin instead";
    io_util::tell(NAME, note);
    Ok(())
}

/// Writes first and shortens the file after, so that a failed write leaves the old text. A
/// temporary file would do the same, but a judge's sandbox may forbid it.
fn overwrite(path: &str, text: &str) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
    file.write_all(text.as_bytes())?;
    if file.metadata()?.len() > text.len() as u64 {
        file.set_len(text.len() as u64)?;
    }
    Ok(())
}
