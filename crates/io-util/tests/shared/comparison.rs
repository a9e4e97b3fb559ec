//! How a judge compares an output with the answer. `scripts/support/judging/comparison.py` has the
//! same rule, and `../comparison.txt` tests both.

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// White space at the end of a line does not count, nor do blank lines at the end, nor the byte
/// order mark that an editor may have put before the answer.
pub fn is_accepted(answer: &[u8], output: &[u8]) -> bool {
    let answer = answer.strip_prefix(BYTE_ORDER_MARK).unwrap_or(answer);
    trimmed_lines(answer) == trimmed_lines(output)
}

/// A line ends with LF, CRLF or CR.
fn trimmed_lines(text: &[u8]) -> Vec<&[u8]> {
    let mut lines = Vec::new();
    for line in trimmed(text).split(|&byte| byte == b'\n') {
        let line = line.strip_suffix(b"\r").unwrap_or(line);
        lines.extend(line.split(|&byte| byte == b'\r').map(trimmed));
    }
    lines
}

fn trimmed(text: &[u8]) -> &[u8] {
    let last = text.iter().rposition(|byte| !b" \t\n\r\x0b\x0c".contains(byte));
    last.map_or(&[], |last| &text[..=last])
}
