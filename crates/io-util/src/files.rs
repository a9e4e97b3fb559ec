//! For statements that name an input file, which most judges replace with stdin.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::output::about;

/// Opens the file `name`, if there is one.
pub fn open_if_there(name: &str) -> io::Result<Option<File>> {
    // Opening comes first, because omegaUp's sandbox ends a program that calls `exists`.
    match File::open(name) {
        Err(error) if error.kind() == ErrorKind::NotFound || !Path::new(name).exists() => Ok(None),
        opened => opened.map(Some).map_err(|error| about(name, error)),
    }
}
