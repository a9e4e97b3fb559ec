//! What the commands share: flags, opening the input, and exit codes. None of it is submitted,
//! so it may use the workspace's Rust.

mod checker;
mod flags;
pub(crate) mod input;
mod language;
mod picture;
mod plain_text;
mod title;

use std::io::{self, Write};
use std::path::Path;
use std::{env, process};

use anyhow::Result;

pub use self::checker::Checker;
use self::flags::{ARGUMENTS, Action, Flags, OPTIONS};
pub use self::input::Input;
use self::input::Source;
pub use self::language::Language;
pub use self::picture::{Axis, Colour, Picture};
pub use crate::ragged_lines::Lines;
use crate::{Output, tell};

/// The keys that end the input at a terminal.
const END_OF_INPUT: &str = if cfg!(windows) { "Ctrl-Z and Enter" } else { "Ctrl-D" };

/// Everything that differs between the problems' commands.
///
/// It is for input that starts with a number, because it skips lines of words above the first one.
pub struct Command {
    /// The program's name, which starts each of its messages.
    pub name: &'static str,
    /// What `--version` prints after the name.
    pub version: &'static str,
    /// The top of `--help`: what the program does, and its input.
    pub about: &'static str,
    /// The bottom of `--help`.
    pub example: &'static str,
    /// What to type, for someone at a terminal.
    pub prompt: &'static str,
    /// With no argument, the file to read instead of stdin, if it exists.
    pub default_file: Option<&'static str>,
    /// Reads the problem, and writes its answer.
    pub solve: fn(&mut Input, &mut Output) -> Result<()>,
    /// Like `solve`, and then writes why the answer is right.
    pub explain: fn(&mut Input, &mut Output) -> Result<()>,
    /// Reads one whole problem strictly, and describes it in a few words.
    pub check: fn(&mut Checker) -> Result<String>,
}

impl Command {
    /// Does what the arguments ask. Exits with 1 on a refusal, and with 2 on a wrong argument.
    pub fn run(&self) {
        let flags = flags::parse(env::args_os().skip(1)).unwrap_or_else(|mistake| {
            tell(self.name, format_args!("{mistake}\nUsage: {} {ARGUMENTS}", self.name));
            process::exit(2)
        });
        crate::run(self.name, |output| self.act(&flags, output).map_err(flatten));
    }

    fn act(&self, flags: &Flags, output: &mut Output) -> Result<()> {
        let Self { name, version, about, example, .. } = self;
        let (action, path) = (flags.action, flags.path.as_deref());
        match action {
            Action::Help => writeln!(
                output,
                "{about}\n\nUsage: {name} {ARGUMENTS}\n\n{OPTIONS}\n\nExample:\n{example}"
            )?,
            Action::Version => writeln!(output, "{name} {version}")?,
            Action::Check => {
                // Anything after the last number is a fault too, so this needs the input's end.
                let prompt = format!("{}; then press {END_OF_INPUT} on a new line", self.prompt);
                writeln!(output, "{}", checker::run(self, self.open(path, &prompt)?)?)?
            }
            Action::Solve | Action::Explain => {
                let answer = if action == Action::Solve { self.solve } else { self.explain };
                let mut input = Input::new(self.open(path, self.prompt)?)?;
                input.language = flags.language;
                answer(&mut input, output).inspect_err(|_| input.look_past_refusal())?;
                if input.has_title {
                    let warning = "warning: skipped the title above the first number";
                    tell(name, format_args!("{}: {warning}", input.reader.file()));
                }
            }
        }
        Ok(())
    }

    /// At a terminal, it first says what to type.
    fn open(&self, path: Option<&Path>, prompt: &str) -> Result<Source> {
        let source = Source::open(self, path)?;
        if source.is_terminal {
            tell(self.name, prompt);
        }
        Ok(source)
    }
}

/// Joins an error and its context into one line, and keeps its kind, which shows a closed pipe.
fn flatten(error: anyhow::Error) -> io::Error {
    let kind = error.downcast_ref().map(io::Error::kind);
    io::Error::new(kind.unwrap_or(io::ErrorKind::Other), format!("{error:#}"))
}

/// A user's text, with its control characters escaped so that a terminal does not obey them.
fn printable(text: &str) -> String {
    let escape = |character: char| match character {
        '\\' | '\'' | '"' => character.to_string(),
        _ => character.escape_debug().to_string(),
    };
    text.chars().map(escape).collect()
}
