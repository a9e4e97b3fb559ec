// casilla: name the square that a camera saw.
//
// The camera stands at the side of the board. So its rows are the files, from h up to a, and its
// columns are the ranks.

use std::io::{self, BufReader, BufWriter, Read, Write};

const FILES: &[u8; 8] = b"hgfedcba";

fn main() -> io::Result<()> {
    let mut input = BufReader::new(io::stdin());
    let mut output = BufWriter::new(io::stdout());
    // Every number is one digit, so we read byte by byte, and keep a row until its column comes.
    let mut byte = [0];
    let mut waiting_row = None;
    while input.read(&mut byte)? == 1 {
        if let [digit @ b'0'..=b'9'] = byte {
            match waiting_row.take() {
                None => waiting_row = Some(usize::from(digit - b'0')),
                Some(0) => break,
                Some(row) => output.write_all(&[FILES[row - 1], digit, b'\n'])?,
            }
        }
        // A write for each line is slow. So send the answers only before we wait for the camera.
        if input.buffer().is_empty() {
            output.flush()?;
        }
    }
    output.flush()
}
