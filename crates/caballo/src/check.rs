//! `--check`: the statement's own format and limits.

use anyhow::{Result, anyhow};
use caballo::Piece;
use io_util::cli::Checker;

pub fn check(input: &mut Checker) -> Result<String> {
    check_layout(input).or_else(|fault| match other_format(input)? {
        Some(name) => Err(anyhow!("{fault} (this is the {name} format, not the statement's)")),
        None => Err(fault),
    })
}

fn check_layout(input: &mut Checker) -> Result<String> {
    let side = input.int("N", 5..=20, b' ')?;
    let knights = input.int("K", 1..=400, b'\n')?;
    for piece in (0..=knights).map(Piece) {
        input.int(format_args!("{piece}'s x"), 1..=side, b' ')?;
        input.int(format_args!("{piece}'s y"), 1..=side, b'\n')?;
    }
    Ok(format!("N = {side}, K = {knights}"))
}

/// Goes by the first tokens alone, so that a faulty file of another format is named too.
fn other_format(input: &Checker) -> Result<Option<&'static str>> {
    let mut start = input.preview()?.reader;
    let mut firsts = [None; 3];
    for first in &mut firsts {
        *first = start.peek()?;
        start.token()?;
    }
    Ok(match firsts.map(|first| first.is_some_and(|it| it.is_ascii_alphabetic())) {
        [true, ..] => Some("IOI"),
        [false, false, true] => Some("USACO"),
        _ => None,
    })
}
