//! A title, such as `Entrada:`, that came along when a sample was copied.

use std::io::{self, Read};

use crate::reader::{is_line_end, is_separator};

/// The most bytes in a title's lines, with their line ends.
const MAX_TITLE: usize = 1024;
/// Leaves room for blank lines between the title and the first number.
const MAX_HEAD: usize = 4 * MAX_TITLE;

/// Reads until the first digit has come, so that a live pipe's first line is enough.
pub fn read_head(source: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut head = Vec::new();
    let mut piece = [0; MAX_HEAD];
    while head.len() < MAX_HEAD && !head.iter().any(u8::is_ascii_digit) {
        match source.read(&mut piece[head.len()..])? {
            0 => break,
            count => head.extend_from_slice(&piece[head.len()..][..count]),
        }
    }
    Ok(head)
}

/// Overwrites a title with spaces, which keeps the lines' numbers, and says if there was one.
/// Anything else above the first number stays, for the reader to refuse.
pub fn blank_out(head: &mut [u8]) -> bool {
    let Some(title) = find(head) else {
        return false;
    };
    let lines = head[..title].iter_mut();
    lines.filter(|byte| !is_line_end(**byte)).for_each(|byte| *byte = b' ');
    true
}

/// The length of the title that `head` starts with.
fn find(head: &[u8]) -> Option<usize> {
    let first_digit = head.iter().position(u8::is_ascii_digit)?;
    let last_break = head[..first_digit].iter().rposition(|&it| is_line_end(it))?;
    let length = 1 + head[..last_break].iter().rposition(|&it| !is_separator(it))?;
    // Digits of other scripts are data that we cannot read, and skipping them would lose it.
    let is_text = |it: char| (it.is_whitespace() || !it.is_control()) && !it.is_numeric();
    let title = String::from_utf8_lossy(&head[..length]);
    (length < MAX_TITLE && title.chars().all(is_text)).then_some(length)
}
