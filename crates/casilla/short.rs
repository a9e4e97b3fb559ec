// casilla: name the square that a camera saw.
//
// The camera stands at the side of the board. So its rows are the files, from h up to a, and its
// columns are the ranks.

use std::io::{self, BufReader, BufWriter, Read, Stdin, Write};

const FILES: [char; 8] = ['h', 'g', 'f', 'e', 'd', 'c', 'b', 'a'];

fn main() -> io::Result<()> {
    let mut input = BufReader::new(io::stdin());
    let mut output = BufWriter::new(io::stdout());
    loop {
        let row = next_number(&mut input, &mut output)?;
        if row == 0 {
            return output.flush();
        }
        let column = next_number(&mut input, &mut output)?;
        writeln!(output, "{}{}", FILES[row - 1], column)?;
    }
}

/// Every number is one digit. The end of the input counts as 0.
fn next_number(input: &mut BufReader<Stdin>, output: &mut impl Write) -> io::Result<usize> {
    let mut byte = [b' '];
    while !byte[0].is_ascii_digit() {
        // A write for each line is slow. So send the answers only before we wait for the camera.
        if input.buffer().is_empty() {
            output.flush()?;
        }
        if input.read(&mut byte)? == 0 {
            return Ok(0);
        }
    }
    Ok(usize::from(byte[0] - b'0'))
}
