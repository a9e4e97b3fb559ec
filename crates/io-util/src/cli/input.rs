//! Opens a command's input, and converts saved or pasted text to plain bytes.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::plain_text::plain_text;
use super::{Command, Language, Lines, printable, title};
use crate::ragged_lines::LineWatch;
use crate::{Reader, open_if_there, tell};

/// An open file or stdin, with its bytes unchanged.
pub struct Source {
    pub file: String,
    pub bytes: Box<dyn Read>,
    pub is_terminal: bool,
    is_default_file: bool,
}

impl Source {
    pub fn new(file: &str, is_terminal: bool, bytes: impl Read + 'static) -> Self {
        Self { file: file.into(), bytes: Box::new(bytes), is_terminal, is_default_file: false }
    }

    /// Opens `path`, or else the command's default file, or else stdin.
    pub fn open(command: &Command, path: Option<&Path>) -> Result<Self> {
        let (name, file) = match (path, command.default_file) {
            (Some(path), _) if path != Path::new("-") => {
                let name = printable(&path.to_string_lossy());
                (name.clone(), Some(File::open(path).context(name)?))
            }
            (None, Some(name)) => (printable(name), open_if_there(name)?),
            _ => (String::new(), None),
        };
        let is_default_file = path.is_none() && file.is_some();
        let source = match file {
            Some(file) => Self::new(&name, file.is_terminal(), file),
            None => Self::new("stdin", io::stdin().is_terminal(), io::stdin()),
        };
        Ok(Self { is_default_file, ..source })
    }
}

/// A command's input as plain bytes: decoded, and with spaces in place of any title.
pub struct Input {
    /// Gives the input's tokens.
    pub reader: Reader<Box<dyn Read>>,
    /// Whether this is the command's `default_file`, found without an argument.
    pub is_default_file: bool,
    /// The language to explain in.
    pub language: Language,
    is_terminal: bool,
    pub(super) has_title: bool,
}

impl Input {
    pub(crate) fn new(source: Source) -> Result<Self> {
        let Source { file, bytes, is_terminal, is_default_file } = source;
        let mut text = plain_text(bytes).context(file.clone())?;
        let mut head = title::read_head(&mut text).context(file.clone())?;
        let has_title = title::blank_out(&mut head).is_some();
        let bytes: Box<dyn Read> = Box::new(io::Cursor::new(head).chain(text));
        let (reader, language) = (Reader::new(&file, bytes), Language::default());
        Ok(Self { reader, is_default_file, language, is_terminal, has_title })
    }

    /// From now on, the first line that does not fit `lines` gets a warning, which starts with the
    /// name `program`.
    pub fn watch_lines(&mut self, program: &'static str, lines: Lines) {
        let file = self.reader.file().to_owned();
        let group = if lines == Lines::Pairs { "pair" } else { "row" };
        let warn = move |line| {
            let warning = format!("this line ends in the middle of a {group}");
            let advice = "check for a missing or extra number";
            tell(program, format_args!("{file}:{line}: warning: {warning}; {advice}"));
        };
        self.reader.line_watch = LineWatch::new(lines, Box::new(warn));
    }

    /// A bad line end may be the cause of an error, but come after it. So we read on to the second
    /// number of the next line, if that input has arrived, and the warning can still appear.
    pub(super) fn look_past_refusal(&mut self) {
        let reader = &mut self.reader;
        let refused_line = reader.line_watch.line;
        let mut later_numbers = 0;
        while reader.line_watch.is_watching && later_numbers < 2 && !reader.may_wait() {
            let Ok(token) = reader.token() else { return };
            if token.position.line > refused_line {
                later_numbers += 1;
            }
        }
    }

    /// Refuses any token that is left. At a terminal, looks only at what is typed already.
    pub fn expect_end(&mut self) -> Result<()> {
        if self.is_terminal && self.reader.may_wait() || self.reader.peek()?.is_none() {
            return Ok(());
        }
        let extra = self.reader.token()?;
        let refusal = extra.error(format!("the input must end here, found {}", extra.quoted()));
        // What follows the problem belongs to no pair or row.
        self.reader.line_watch.is_watching = false;
        Err(refusal.into())
    }
}
