//! Finds a command's input, and puts the adapters for saved and pasted text in front of it.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::Path;

use anyhow::{Context, Result};

use super::decode::Decoder;
use super::{Command, printable, title};
use crate::{Reader, tell};

/// An open file or stdin, byte for byte.
pub struct Source {
    pub file: String,
    pub bytes: Box<dyn Read>,
    pub is_terminal: bool,
    pub is_default_file: bool,
}

/// Opens `path`, or else the command's default file, or else stdin.
pub fn open(command: &Command, path: Option<&Path>) -> Result<Source> {
    let default_file = || command.default_file.map(Path::new).filter(|it| it.exists());
    let source = match path.or_else(default_file).filter(|it| *it != "-") {
        Some(chosen) => {
            let file = printable(&chosen.to_string_lossy());
            let opened = File::open(chosen).with_context(|| file.clone())?;
            Source {
                file,
                is_terminal: opened.is_terminal(),
                bytes: Box::new(opened),
                is_default_file: path.is_none(),
            }
        }
        None => Source {
            file: "stdin".to_string(),
            is_terminal: io::stdin().is_terminal(),
            bytes: Box::new(io::stdin()),
            is_default_file: false,
        },
    };
    if source.is_terminal {
        tell(command.name, command.prompt);
    }
    Ok(source)
}

/// A command's input as plain bytes: decoded, and with any title blanked out.
pub struct Input {
    pub reader: Reader<Box<dyn Read>>,
    /// Whether this is the command's `default_file`, found without an argument.
    pub is_default_file: bool,
    is_terminal: bool,
    has_title: bool,
}

impl Input {
    pub(crate) fn new(file: &str, bytes: Box<dyn Read>) -> Result<Self> {
        let mut text = Decoder::new(bytes);
        let mut head = title::read_head(&mut text).with_context(|| file.to_owned())?;
        Ok(Self {
            has_title: title::blank_out(&mut head),
            reader: Reader::new(file, Box::new(io::Cursor::new(head).chain(text))),
            is_default_file: false,
            is_terminal: false,
        })
    }

    pub(super) fn from_source(source: Source) -> Result<Self> {
        Ok(Self {
            is_default_file: source.is_default_file,
            is_terminal: source.is_terminal,
            ..Self::new(&source.file, source.bytes)?
        })
    }

    /// Refuses any token that is left. At a terminal, looks only at what is typed already.
    pub fn expect_end(&mut self) -> Result<()> {
        if self.is_terminal && self.reader.may_wait() || self.reader.peek()?.is_none() {
            return Ok(());
        }
        let extra = self.reader.token()?;
        let message = format!("the input must end here, found {}", extra.quoted());
        Err(extra.error(message).into())
    }

    pub(super) fn warn_of_title(&self, program: &str) {
        if self.has_title {
            let file = self.reader.file();
            let warning = "warning: skipped the title above the first number";
            tell(program, format_args!("{file}: {warning}"));
        }
    }
}
