// peones: count the stuck pawns.
//
// Put a wall around the board. A wall is not empty and is no enemy, so the last row and the edges
// need no case of their own. A pawn is stuck unless the cell ahead is empty, or a diagonal holds
// an enemy.

use std::io::{self, Read};

const EMPTY: usize = 0;
const BLACK: usize = 1;
const WHITE: usize = 2;
const WALL: usize = 3;

fn count_stuck(board: &[Vec<usize>], colour: usize) -> usize {
    let side = board.len() - 2;
    let enemy = if colour == BLACK { WHITE } else { BLACK };
    let mut stuck = 0;
    for row in 1..=side {
        // Black moves toward the first row, and White toward the last.
        let ahead = if colour == BLACK { &board[row - 1] } else { &board[row + 1] };
        for column in 1..=side {
            let can_step = ahead[column] == EMPTY;
            let can_capture = ahead[column - 1] == enemy || ahead[column + 1] == enemy;
            if board[row][column] == colour && !can_step && !can_capture {
                stuck += 1;
            }
        }
    }
    stuck
}

fn main() {
    let mut input = Vec::new();
    io::stdin().read_to_end(&mut input).expect("cannot read the input");
    let text = String::from_utf8_lossy(&input);
    let words = text.split(|c: char| !c.is_ascii_digit());
    let mut numbers = words.filter_map(|word| word.parse().ok());

    let side: usize = numbers.next().expect("the input ends before n");
    let mut board = vec![vec![WALL; side + 2]; side + 2];
    for row in &mut board[1..=side] {
        for cell in &mut row[1..=side] {
            *cell = numbers.next().expect("the input ends before the last cell");
        }
    }
    println!("{} {}", count_stuck(&board, BLACK), count_stuck(&board, WHITE));
}
