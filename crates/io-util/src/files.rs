//! Some statements name an input file, although most judges send the input to stdin.

use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::Path;

use crate::output::about;

/// Opens the file `name`, if there is one.
pub fn open_if_there(name: &str) -> io::Result<Option<File>> {
    // We try to open the file before we call `exists`, because omegaUp's sandbox kills a program
    // for that call.
    match File::open(name) {
        Err(error) if error.kind() == ErrorKind::NotFound || !Path::new(name).exists() => Ok(None),
        opened => opened.map(Some).map_err(|error| about(name, error)),
    }
}
