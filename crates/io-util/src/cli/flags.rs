//! The command line, and the help that describes it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Language, printable};

pub const ARGUMENTS: &str = "[--explain | --check] [--lang en|es] [FILE|-]";
pub const OPTIONS: &str = "  FILE           read this file; - reads standard input
  --explain      print the answer, then why it is right
  --check        solve nothing; check the statement's limits and exact layout
  --lang es      explain in Spanish; the default is en
  -h, --help     print this help
  -V, --version  print the version

Exit status: 0 on success, 1 if the input is refused, 2 for a wrong argument.";

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Solve,
    Explain,
    Check,
    Help,
    Version,
}

pub struct Flags {
    pub action: Action,
    pub path: Option<PathBuf>,
    pub language: Language,
}

pub fn parse(mut arguments: impl Iterator<Item = OsString>) -> Result<Flags> {
    let mut flags = Flags { action: Action::Solve, path: None, language: Language::default() };
    let mut flags_ended = false;
    while let Some(argument) = arguments.next() {
        let shown = printable(&argument.to_string_lossy());
        let is_path = flags_ended || shown == "-" || !shown.starts_with('-');
        match shown.as_str() {
            _ if is_path && flags.path.is_none() => flags.path = Some(PathBuf::from(argument)),
            _ if is_path => bail!("one input at a time, but {shown} is a second"),
            "--" => flags_ended = true,
            "--explain" if flags.action != Action::Check => flags.action = Action::Explain,
            "--check" if flags.action != Action::Explain => flags.action = Action::Check,
            "--explain" | "--check" => bail!("--explain and --check do not go together"),
            "--lang" => {
                flags.language = language(&arguments.next().unwrap_or_default().to_string_lossy())?
            }
            "-h" | "--help" => return Ok(Flags { action: Action::Help, ..flags }),
            "-V" | "--version" => return Ok(Flags { action: Action::Version, ..flags }),
            _ => match shown.strip_prefix("--lang=") {
                Some(code) => flags.language = language(code)?,
                None => bail!("unknown flag {shown}"),
            },
        }
    }
    Ok(flags)
}

fn language(code: &str) -> Result<Language> {
    match code {
        "en" => Ok(Language::English),
        "es" => Ok(Language::Spanish),
        _ => bail!("--lang must be followed by en or es"),
    }
}
