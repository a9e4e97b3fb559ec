//! A title, such as `Entrada:`, that was copied together with a sample.

use std::io::{self, Read};

use crate::reader::{is_line_end, is_separator};

/// The most bytes in a title's lines, with their line ends.
const MAX_TITLE: usize = 1024;
/// Leaves room for blank lines between the title and the first number.
const MAX_HEAD: usize = 4 * MAX_TITLE;

/// Reads only until the first digit has arrived, so that it does not wait for a pipe's second line.
pub fn read_head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let (mut head, mut length) = ([0; MAX_HEAD], 0);
    while length < MAX_HEAD && !head[..length].iter().any(u8::is_ascii_digit) {
        match source.read(&mut head[length..])? {
            0 => break,
            count => length += count,
        }
    }
    Ok(head[..length].to_vec())
}

/// Overwrites a title with spaces, so the line numbers stay the same. Gives `None` if there is no
/// title. Any other text above the first number stays, and the reader will refuse it.
pub fn blank_out(head: &mut [u8]) -> Option<()> {
    let first_digit = head.iter().position(u8::is_ascii_digit)?;
    let last_break = head[..first_digit].iter().rposition(|&byte| is_line_end(byte))?;
    let length = 1 + head[..last_break].iter().rposition(|&byte| !is_separator(byte))?;
    // Digits of other scripts are data that we cannot read, and skipping them would lose it.
    let is_text = |character: char| {
        (character.is_whitespace() || !character.is_control()) && !character.is_numeric()
    };
    let title = &mut head[..length];
    let is_title = length < MAX_TITLE && String::from_utf8_lossy(title).chars().all(is_text);
    is_title
        .then(|| title.iter_mut().filter(|byte| !is_line_end(**byte)).for_each(|byte| *byte = b' '))
}
