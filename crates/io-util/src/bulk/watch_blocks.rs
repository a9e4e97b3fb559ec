//! Updates the `LineWatch` after the bulk read, without looking at every number.

use super::layout::ends_line;
use crate::ragged_lines::LineWatch;

impl LineWatch {
    /// The bulk read has taken `count` blocks of one layout. Each has `lines` line ends.
    pub fn see_blocks(&mut self, mut line: u64, text: &[u8], count: usize, lines: usize) {
        if !self.is_watching || self.size == 0 {
            return;
        }
        let block = &text[..text.len() / count];
        let numbers =
            usize::from(block.iter().map(|byte| u8::from(byte.is_ascii_digit())).sum::<u8>());
        // The layout repeats, so two blocks are enough. If it has no line end, two numbers are.
        let wanted = if lines == 0 { 2 } else { count.min(2) * numbers };
        let mut seen = 0;
        for (place, &byte) in text.iter().enumerate() {
            if seen == wanted || !self.is_watching {
                break;
            } else if byte.is_ascii_digit() {
                self.see_number(line);
                seen += 1;
            } else {
                line += u64::from(ends_line(byte, text[place + 1]));
            }
        }
        let unseen_lines = (count.saturating_sub(2) * lines) as u64;
        self.line += unseen_lines;
        self.split = self.split.map(|split| split + unseen_lines);
        self.missing =
            (self.missing + self.size - (count * numbers - seen) % self.size) % self.size;
    }
}
