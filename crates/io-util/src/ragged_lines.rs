//! Finds a line that ends in the middle of a pair or a row. Line breaks change no answer, so
//! nothing else would show that a row is too short, or that the file has an extra column of row
//! numbers.

use std::panic::{RefUnwindSafe, UnwindSafe};

use crate::{Reader, Token};

/// Which numbers of an input belong together on a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// Each two numbers.
    Pairs,
    /// After a first number n, each n numbers. A bulk read must stay within a row.
    SquareRows,
}

/// Is called with the number of the first line that does not fit. With these bounds, a `Reader` is
/// `Send` or `Sync` whenever its source is.
type OnMisfit = Box<dyn FnOnce(u64) + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// Sees each token that the reader takes. It stops at the first line that does not fit, or at the
/// first token that is not a number.
#[derive(Default)]
pub struct LineWatch {
    pub is_watching: bool,
    on_misfit: Option<OnMisfit>,
    /// How many numbers make a pair or a row. It is 0 until the first number has given the size of
    /// a row.
    pub size: usize,
    /// How many numbers are still missing from the current pair or row.
    pub missing: usize,
    /// The line of the last number, and whether another number came before it on that line.
    pub line: u64,
    is_crowded: bool,
    /// The previous line of numbers, if it ended in the middle of a pair or a row.
    pub split: Option<u64>,
}

impl<R> Reader<R> {
    /// For a fast path, which has taken a number of `length` bytes without making a `Token`.
    #[inline(always)]
    pub(crate) fn watch_last_token(&mut self, length: usize) {
        if self.line_watch.is_watching {
            let text = &self.buffer[self.next - length..self.next];
            self.line_watch.see_token(&Token { file: "", position: self.position, text });
        }
    }
}

impl LineWatch {
    pub fn new(lines: Lines, on_misfit: OnMisfit) -> Self {
        let size = if lines == Lines::Pairs { 2 } else { 0 };
        Self { is_watching: true, on_misfit: Some(on_misfit), size, ..Self::default() }
    }

    #[inline(always)]
    pub fn see_token(&mut self, token: &Token) {
        self.is_watching &= matches!(token.text, [b'0'..=b'9' | b'+' | b'-', ..]);
        if self.is_watching && self.size == 0 {
            self.size = token.int("n", 0..=u32::MAX).unwrap_or(0) as usize;
            self.is_watching = self.size > 0;
            self.line = token.position.line;
        } else if self.is_watching {
            self.see_number(token.position.line);
        }
    }

    #[inline(always)]
    pub fn see_number(&mut self, line: u64) {
        let is_crowded = line == self.line;
        if !is_crowded {
            self.split = (self.missing > 0).then_some(self.line);
        }
        if let Some(split) = self.split.filter(|_| is_crowded || self.is_crowded) {
            self.report(split);
        }
        self.line = line;
        self.is_crowded = is_crowded;
        if self.missing == 0 {
            self.missing = self.size;
        }
        self.missing -= 1;
    }

    #[cold]
    fn report(&mut self, line: u64) {
        self.is_watching = false;
        if let Some(on_misfit) = self.on_misfit.take() {
            on_misfit(line);
        }
    }
}
