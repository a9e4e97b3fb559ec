//! Updates the reader's position after the bulk read.

use crate::reader::{Reader, is_line_end};
use crate::token::Position;

impl<R> Reader<R> {
    /// Takes `count` blocks of one layout. Each has `length` bytes and `lines` line ends, and ends
    /// where a token ends.
    pub(super) fn take_blocks(&mut self, count: usize, length: usize, lines: usize) {
        let text = &self.buffer[self.next..][..count * length];
        #[cfg(feature = "cli")]
        self.line_watch.see_blocks(self.position.line, text, count, lines);
        if lines > 0 {
            self.position =
                Position { line: self.position.line + (count * lines) as u64, column: 1 };
        }
        let last_line = text.iter().rev().take_while(|&&byte| !is_line_end(byte));
        self.position.column += if lines > 0 { last_line.count() } else { text.len() } as u64;
        self.last_token_end = self.position;
        self.next += text.len();
    }
}
