//! The command line, and the help that describes it.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};

use super::printable;

pub const ARGUMENTS: &str = "[--explain | --check] [FILE|-]";
pub const OPTIONS: &str = "  FILE           read this file; - reads standard input
  --explain      print the answer, then why it is right
  --check        solve nothing; check the statement's limits and exact layout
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

pub fn parse(arguments: impl Iterator<Item = OsString>) -> Result<(Action, Option<PathBuf>)> {
    let (mut action, mut path, mut flags_ended) = (Action::Solve, None, false);
    for argument in arguments {
        let shown = printable(&argument.to_string_lossy());
        let is_path = flags_ended || shown == "-" || !shown.starts_with('-');
        match shown.as_str() {
            _ if is_path && path.is_none() => path = Some(PathBuf::from(argument)),
            _ if is_path => bail!("one input at a time, but {shown} is a second"),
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
