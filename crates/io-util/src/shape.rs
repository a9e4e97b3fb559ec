//! Notices lines that do not fit the problem. Line breaks change no answer, so this is the only
//! sign of a ragged row or of an index column.

use crate::{Token, tell};

/// Which numbers of an input belong together on a line.
#[derive(Clone, Copy, PartialEq)]
pub enum Lines {
    /// Each two numbers.
    Pairs,
    /// After a first number n, each n numbers. A bulk read must stay within a row.
    SquareRows,
}

/// Follows what the reader takes, until it has warned once or has met anything but a number.
#[derive(Default)]
pub struct Shape {
    pub is_watching: bool,
    program: &'static str,
    /// How many numbers make a pair or a row, or 0 until the first number has said so.
    pub size: usize,
    group: &'static str,
    /// How many numbers the group lacks yet.
    pub missing: usize,
    /// Where the last number stood, and whether it followed another on that line.
    pub line: u64,
    is_crowded: bool,
    /// The line of numbers before that one, if its end split a group.
    pub split: Option<u64>,
}

impl Shape {
    pub fn new(program: &'static str, lines: Lines) -> Self {
        let (group, size) = if lines == Lines::Pairs { ("pair", 2) } else { ("row", 0) };
        Self { is_watching: true, program, group, size, ..Self::default() }
    }

    #[inline(always)]
    pub fn see_token(&mut self, token: &Token) {
        self.is_watching &= matches!(token.text, [b'0'..=b'9' | b'+' | b'-', ..]);
        if self.is_watching && self.size == 0 {
            self.size = token.int("n", 0..=u32::MAX).unwrap_or(0) as usize;
            (self.is_watching, self.line) = (self.size > 0, token.position.line);
        } else if self.is_watching {
            self.see_number(token.file, token.position.line);
        }
    }

    #[inline(always)]
    pub fn see_number(&mut self, file: &str, line: u64) {
        let is_crowded = line == self.line;
        if !is_crowded {
            self.split = (self.missing > 0).then_some(self.line);
        }
        if let Some(split) = self.split.filter(|_| is_crowded || self.is_crowded) {
            self.warn(file, split);
        }
        (self.line, self.is_crowded) = (line, is_crowded);
        self.missing = if self.missing == 0 { self.size } else { self.missing } - 1;
    }

    #[cold]
    fn warn(&mut self, file: &str, line: u64) {
        let warning = format!("this line ends in the middle of a {}", self.group);
        let advice = "check for a missing or extra number";
        tell(self.program, format_args!("{file}:{line}: warning: {warning}; {advice}"));
        self.is_watching = false;
    }
}
