//! `--explain`: a best plan in words and on the board, and what every other meeting would take.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::io::{self, Write};

use caballo::{Format, Meeting, Problem, Square};
use io_util::Output;
use io_util::cli::{Axis, Colour, Picture};

use crate::plan::Plan;
use crate::words::Words;

/// With more knights than this, the sum shows only their total.
const MAX_TERMS: usize = 20;

/// The table of totals takes two searches for each knight, so a taller board goes without it.
const MAX_ROWS_OF_TOTALS: i16 = 100;

/// A square, written the way the input wrote it.
struct Name(Square, Format);

impl Display for Name {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Name(Square { x, y }, Format::Statement) => write!(formatter, "({x},{y})"),
            Name(Square { x, y }, _) => write!(formatter, "{}{y}", letter(x)),
        }
    }
}

pub fn explain(
    problem: &Problem,
    meeting: Meeting,
    words: &Words,
    output: &mut Output,
) -> io::Result<()> {
    let plan = Plan::new(problem, meeting.square);
    let name = |square| Name(square, problem.format);
    writeln!(output, "{}", meeting.moves)?;
    writeln!(output, "{}", (words.meet_on)(&name(meeting.square).to_string()))?;

    let mut write_route = |piece: fmt::Arguments, route: &[Square]| {
        write!(output, "{piece}:")?;
        route.iter().try_for_each(|&square| write!(output, " {}", name(square)))?;
        writeln!(output).map(|()| route.len() - 1)
    };
    let steps = write_route(format_args!("{}", words.king), &plan.walk)?;
    let moves = (0..problem.knights.len())
        .map(|knight| {
            write_route(format_args!("{} {}", words.knight, knight + 1), &plan.route(knight))
        })
        .collect::<io::Result<Vec<_>>>()?;

    match &plan.ride {
        Some(ride) => {
            let (pickup, carrier) = (name(ride.together[0]), ride.carrier + 1);
            writeln!(output, "{}", (words.mounts)(&pickup.to_string(), carrier))?;
        }
        None => writeln!(output, "{}", words.never_mounts)?,
    }
    let sum: usize = moves.iter().sum();
    let terms = match moves.len() {
        1..=MAX_TERMS => moves.iter().map(usize::to_string).collect::<Vec<_>>().join(" + "),
        _ => sum.to_string(),
    };
    writeln!(output, "{}", (words.moves)(steps, &terms, steps + sum))?;
    draw_plan(problem, &plan, meeting.square, words, output)?;
    draw_totals(problem, meeting.moves, words, output)
}

fn draw_plan(
    problem: &Problem,
    plan: &Plan,
    meeting: Square,
    words: &Words,
    output: &mut Output,
) -> io::Result<()> {
    let knights: HashSet<_> = problem.knights.iter().collect();
    let ridden = plan.ride.as_ref().map_or(&[][..], |ride| &ride.together[1..]);
    picture(problem, words, words.legend_of_plan).draw_in(
        words.language,
        output,
        |from_top, from_left| {
            let square = square_at(problem, from_top, from_left);
            let marks = [
                (square == problem.king, words.king_mark, Colour::Yellow),
                (knights.contains(&square), words.knight_mark, Colour::Cyan),
                (square == meeting, '*', Colour::Red),
                (square != meeting && plan.walk[1..].contains(&square), '+', Colour::Green),
                (square != meeting && ridden.contains(&square), '~', Colour::Green),
            ];
            let shown = marks.iter().filter(|(is_shown, ..)| *is_shown);
            match shown.clone().next() {
                Some(&(.., colour)) => (shown.map(|(_, mark, _)| mark).collect(), colour),
                None => (".".to_string(), Colour::Faint),
            }
        },
    )
}

fn draw_totals(problem: &Problem, best: i32, words: &Words, output: &mut Output) -> io::Result<()> {
    let picture = picture(problem, words, words.legend_of_totals);
    if !picture.fits() {
        return Ok(());
    }
    let rows = problem.board.height;
    if rows > MAX_ROWS_OF_TOTALS {
        return writeln!(output, "\n{}", (words.too_tall)(rows, MAX_ROWS_OF_TOTALS));
    }
    let totals = caballo::totals(problem)?;
    picture.draw(output, |from_top, from_left| {
        match totals[square_at(problem, from_top, from_left)] {
            Some(total) if total == best => (format!("{total}*"), Colour::Red),
            Some(total) => (total.to_string(), Colour::Faint),
            None => ("-".to_string(), Colour::Faint),
        }
    })
}

fn picture(problem: &Problem, words: &Words, legend: &'static str) -> Picture {
    let (xs, ys) = (1..=problem.board.width, (1..=problem.board.height).rev());
    let (columns, rows) = match problem.format {
        Format::Statement => (Axis::new("x", xs), Axis::new("y", ys)),
        _ => (Axis::new(words.column, xs.map(letter)), Axis::new(words.row, ys)),
    };
    Picture { rows, columns, legend }
}

fn square_at(problem: &Problem, from_top: usize, from_left: usize) -> Square {
    Square { x: 1 + from_left as i16, y: problem.board.height - from_top as i16 }
}

fn letter(x: i16) -> char {
    char::from(b'A' + x as u8 - 1)
}
