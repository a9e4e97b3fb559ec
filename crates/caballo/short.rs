// caballo ("Camelot"): gather the king and his knights on one square in the fewest moves.
//
// The king walks all the way, or walks to where one knight picks him up. So we search twice for
// each knight: for his moves to every square alone, and for the same routes if he picks the king
// up. The cost of meeting on a square is the sum of the knights' moves alone, plus the least extra
// cost of the king.

use std::collections::VecDeque;
use std::fs::{self, File};
use std::io::{self, Read};

const JUMPS: [(i64, i64); 8] =
    [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)];
const FAR: i64 = 1_000_000_000;

/// A breadth-first search from all squares at once, each of which starts with its own cost. It
/// lowers a square's cost whenever a jump from another square is cheaper.
fn spread(mut cost: Vec<i64>, width: i64, height: i64) -> Vec<i64> {
    let mut queue: VecDeque<usize> = (0..cost.len()).filter(|&square| cost[square] < FAR).collect();
    while let Some(from) = queue.pop_front() {
        let (from_x, from_y, next) = (from as i64 % width, from as i64 / width, cost[from] + 1);
        for &(dx, dy) in &JUMPS {
            let (x, y) = (from_x + dx, from_y + dy);
            let to = (y * width + x) as usize;
            if 0 <= x && x < width && 0 <= y && y < height && next < cost[to] {
                cost[to] = next;
                queue.push_back(to);
            }
        }
    }
    cost
}

/// Pieces count from (0, 0), the king first. Square (x, y) has the place `y * width + x`.
fn fewest_moves(width: i64, height: i64, pieces: &[(i64, i64)]) -> i64 {
    let (king_x, king_y) = *pieces.first().expect("the input has no king");
    let walk_to =
        |square: i64| (square % width - king_x).abs().max((square / width - king_y).abs());
    let walk: Vec<i64> = (0..width * height).map(walk_to).collect();
    let (mut sum, mut extra) = (vec![0; walk.len()], walk.clone());
    for &(x, y) in &pieces[1..] {
        let mut start = vec![FAR; walk.len()];
        start[(y * width + x) as usize] = 0;
        let alone = spread(start, width, height);
        let pickup = alone.iter().zip(&walk).map(|(jumps, steps)| jumps + steps);
        let with_king = spread(pickup.collect(), width, height);
        for square in 0..walk.len() {
            sum[square] += alone[square];
            extra[square] = extra[square].min(with_king[square] - alone[square]);
        }
    }
    let totals = sum.iter().zip(&extra).map(|(sum, extra)| sum + extra);
    totals.filter(|&total| total < FAR).min().expect("the pieces cannot gather")
}

/// Gives the width, the height and the pieces. The first words tell which format it is.
fn parse(text: &str) -> (i64, i64, Vec<(i64, i64)>) {
    let is_letter = |word: &str| word.starts_with(|c: char| c.is_ascii_alphabetic());
    let text = text.trim_start_matches(|c: char| !c.is_ascii_alphanumeric());
    if is_letter(text) {
        // IOI: one line such as `D4A3A8`. It is USACO's format without the size.
        let line: String = text.chars().take_while(|&c| c != '\r' && c != '\n').collect();
        return parse(&format!("8 8 {}", line));
    }
    let apart = |c: char| if c.is_ascii_digit() { c.to_string() } else { format!(" {} ", c) };
    let spaced: String = text.to_ascii_uppercase().chars().map(apart).collect();
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let number = |word: &str| word.parse::<i64>().expect("a number is missing");
    let header = words.get(..3).expect("the input ends before the king");
    let pairs = words[2..].chunks_exact(2);
    if is_letter(header[2]) {
        // USACO: `rows columns`, then squares such as `D 4` for as long as they come.
        let column = |letter: &str| i64::from(letter.as_bytes()[0] - b'A');
        let pairs = pairs.take_while(|pair| is_letter(pair[0]) && !is_letter(pair[1]));
        let pieces = pairs.map(|pair| (column(pair[0]), number(pair[1]) - 1));
        (number(header[1]), number(header[0]), pieces.collect())
    } else {
        // The statement: `N K`, then `x y` for the king and for each of K knights.
        let pairs = pairs.take(1 + number(header[1]) as usize);
        let pieces = pairs.map(|pair| (number(pair[0]) - 1, number(pair[1]) - 1));
        (number(header[0]), number(header[0]), pieces.collect())
    }
}

fn solve(source: impl Read) -> String {
    // Without `take`, a file would be asked for its size, which omegaUp's sandbox forbids.
    let mut input = Vec::new();
    source.take(u64::MAX).read_to_end(&mut input).expect("cannot read the input");
    let (width, height, pieces) = parse(&String::from_utf8_lossy(&input));
    format!("{}\n", fewest_moves(width, height, &pieces))
}

fn main() {
    // The statement reads caballo.in and writes caballo.out, but most judges use stdin and stdout.
    match File::open("caballo.in") {
        Ok(file) => {
            fs::write("caballo.out", solve(file)).expect("cannot write caballo.out");
            eprintln!("read caballo.in and wrote caballo.out; remove caballo.in to read stdin");
        }
        Err(_) => print!("{}", solve(io::stdin())),
    }
}
