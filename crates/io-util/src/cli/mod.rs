//! What the commands share: flags, opening the input, and exit codes. None of it is submitted,
//! so it may use today's Rust.
#![allow(clippy::incompatible_msrv)]

mod checker;
mod decode;
mod flags;
mod input;
mod picture;
mod title;

use std::io::{self, Write};
use std::path::Path;
use std::{env, process};

use anyhow::Result;

pub use self::checker::Checker;
use self::flags::Action;
pub use self::input::Input;
pub use self::picture::{Axis, Colour, Picture};
use crate::{Output, tell};

/// All that sets one problem's command apart from the others.
pub struct Command {
    pub name: &'static str,
    pub version: &'static str,
    /// The top of `--help`: what the program does, and its input.
    pub about: &'static str,
    /// The bottom of `--help`.
    pub example: &'static str,
    /// What to type, for someone at a terminal.
    pub prompt: &'static str,
    /// With no argument, the file to read instead of stdin, if it exists.
    pub default_file: Option<&'static str>,
    pub solve: fn(&mut Input, &mut Output) -> Result<()>,
    pub explain: fn(&mut Input, &mut Output) -> Result<()>,
    /// Reads one whole problem strictly, and sums it up in a few words.
    pub check: fn(&mut Checker) -> Result<String>,
}

impl Command {
    /// Does what the arguments ask. Exits with 1 on a refusal, and with 2 on a wrong argument.
    pub fn run(&self) {
        let (action, path) = flags::parse(env::args_os().skip(1)).unwrap_or_else(|mistake| {
            let usage = flags::usage(self.name);
            tell(self.name, format_args!("{mistake}\n{usage}"));
            process::exit(2)
        });
        crate::run(self.name, |output| self.act(action, path.as_deref(), output).map_err(flatten));
    }

    fn act(&self, action: Action, path: Option<&Path>, output: &mut Output) -> Result<()> {
        let Self { name, version, .. } = self;
        match action {
            Action::Help => output.write_all(flags::help(self).as_bytes())?,
            Action::Version => writeln!(output, "{name} {version}")?,
            Action::Solve | Action::Explain => {
                let answer = if action == Action::Solve { self.solve } else { self.explain };
                let mut input = Input::from_source(input::open(self, path)?)?;
                answer(&mut input, output)?;
                input.warn_of_title(name);
            }
            Action::Check => {
                let source = input::open(self, path)?;
                let file = source.file.clone();
                let mut checker = Checker::new(source)?;
                let summary = (self.check)(&mut checker)?;
                checker.expect_end()?;
                writeln!(output, "{file}: valid, {summary}")?;
            }
        }
        Ok(())
    }
}

/// Joins an error and its context into one line, and keeps the kind that tells of a closed pipe.
fn flatten(error: anyhow::Error) -> io::Error {
    let kind = error.downcast_ref().map(io::Error::kind);
    io::Error::new(kind.unwrap_or(io::ErrorKind::Other), format!("{error:#}"))
}

/// A user's text with the characters that could drive a terminal escaped.
fn printable(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '\'' | '"' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}
