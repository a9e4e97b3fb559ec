//! `--check`: the statement's own format and limits.

use anyhow::{Result, bail};
use caballo::{Format, Piece};
use io_util::cli::Checker;

pub fn check(input: &mut Checker) -> Result<String> {
    check_layout(input).or_else(|fault| {
        let name = match Format::read(&mut input.preview()?.reader)? {
            Format::Statement => return Err(fault),
            Format::Usaco => "USACO",
            Format::Ioi => "IOI",
        };
        bail!("{fault} (this is the {name} format, not the statement's)")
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
