// casilla: name the square that a camera saw.
//
// The camera stands at the side of the board. So its rows are the files, from h up to a, and its
// columns are the ranks.

use std::io::{self, Read};

const FILES: [char; 8] = ['h', 'g', 'f', 'e', 'd', 'c', 'b', 'a'];

fn main() {
    // Every number is one digit. Taking them as they come lets us answer before the next line.
    let stdin = io::stdin();
    let bytes = stdin.lock().bytes().map(|byte| byte.expect("cannot read the input"));
    let mut numbers = bytes.filter(u8::is_ascii_digit).map(|digit| usize::from(digit - b'0'));

    while let (Some(row), Some(column)) = (numbers.next(), numbers.next()) {
        if row == 0 {
            break;
        }
        println!("{}{}", FILES[row - 1], column);
    }
}
