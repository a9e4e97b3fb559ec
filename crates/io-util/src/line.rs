//! Whole lines, and the test for the input's end.

use std::io::{self, Read};
use std::str;

use crate::parse::{LONGEST, is_space};
use crate::reader::{Reader, is_line_end};

/// The end-of-file mark of DOS.
const CTRL_Z: u8 = 0x1A;

impl<R: Read> Reader<R> {
    /// Whether nothing but white space is left. It skips white space, and nothing else.
    ///
    /// ```
    /// let mut input = io_util::Reader::new("stdin", "(() )\n".as_bytes());
    /// let mut words: Vec<String> = Vec::new();
    /// while !input.at_end()? {
    ///     words.push(input.parse("a word")?);
    /// }
    /// assert_eq!(words, ["(()", ")"]);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn at_end(&mut self) -> io::Result<bool> {
        Ok(self.skip(is_space)?.is_none())
    }

    /// Takes the rest of the line, and gives it without its line end, or `None` at the input's end.
    ///
    /// If only spaces follow the value that was just read, it takes the next line. An empty line is
    /// a line, and leading spaces stay. A line must be UTF-8, and has up to 64 MiB.
    ///
    /// ```
    /// let mut input = io_util::Reader::new("stdin", "2\nblack king\n\n".as_bytes());
    /// assert_eq!(input.integer::<u8>("the count")?, 2);
    /// assert_eq!(input.line()?.as_deref(), Some("black king"));
    /// assert_eq!(input.line()?.as_deref(), Some(""));
    /// assert_eq!(input.line()?, None);
    /// # Ok::<(), std::io::Error>(())
    /// ```
    pub fn line(&mut self) -> io::Result<Option<String>> {
        let follows_a_value = self.position.column > 1;
        let value_end = self.last_token_end;
        let rest = self.rest_of_line()?;
        match rest {
            Some(rest) if follows_a_value && rest.bytes().all(is_space) => {
                self.last_token_end = value_end;
                self.rest_of_line()
            }
            rest => Ok(rest),
        }
    }

    fn rest_of_line(&mut self) -> io::Result<Option<String>> {
        let text = match self.skip(|byte| byte == CTRL_Z)? {
            None => return Ok(None),
            Some(byte) if is_line_end(byte) => String::new(),
            Some(_) => self.text_of_line()?,
        };
        // An LF, a CR, or both.
        for &line_end in b"\r\n" {
            if self.look(0)? == Some(line_end) {
                self.pass();
            }
        }
        Ok(Some(text))
    }

    fn text_of_line(&mut self) -> io::Result<String> {
        let line = self.cut(LONGEST, is_line_end)?;
        if line.text.len() > LONGEST {
            return Err(line.must_be(&"a line", &format!("at most {} bytes long", LONGEST)));
        }
        match str::from_utf8(line.text) {
            Ok(text) => Ok(text.trim_end_matches(char::from(CTRL_Z)).to_string()),
            Err(_) => Err(line.must_be(&"a line", "UTF-8 text")),
        }
    }
}
