//! The command line, and the help that describes it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Command, printable};

#[derive(Clone, Copy, PartialEq)]
pub enum Action {
    Solve,
    Explain,
    Check,
    Help,
    Version,
}

const OPTIONS: &str = "  FILE           read this file; - reads standard input
  --explain      print the answer, then why it is right
  --check        solve nothing; check the statement's limits and exact layout
  -h, --help     print this help
  -V, --version  print the version

Exit status: 0 on success, 1 if the input is refused, 2 for a wrong argument.";

pub fn usage(name: &str) -> String {
    format!("Usage: {name} [--explain | --check] [FILE|-]")
}

pub fn help(command: &Command) -> String {
    let Command { about, example, .. } = command;
    let usage = usage(command.name);
    format!("{about}\n\n{usage}\n\n{OPTIONS}\n\nExample:\n{example}\n")
}

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<(Action, Option<PathBuf>)> {
    let (mut action, mut path, mut flags_ended) = (Action::Solve, None, false);
    for argument in arguments {
        let shown = printable(&argument.to_string_lossy());
        if flags_ended || shown == "-" || !shown.starts_with('-') {
            if path.replace(PathBuf::from(argument)).is_some() {
                bail!("one input at a time, but {shown} is a second");
            }
            continue;
        }
        match shown.as_str() {
            "--" => flags_ended = true,
            "--explain" if action != Action::Check => action = Action::Explain,
            "--check" if action != Action::Explain => action = Action::Check,
            "--explain" | "--check" => bail!("--explain and --check do not go together"),
            "-h" | "--help" => return Ok((Action::Help, None)),
            "-V" | "--version" => return Ok((Action::Version, None)),
            _ => bail!("unknown flag {shown}"),
        }
    }
    Ok((action, path))
}
