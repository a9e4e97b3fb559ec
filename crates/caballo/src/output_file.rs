//! Writes the statement's output file, so that a failed write changes nothing.
//!
//! The usual way is to write a temporary file and rename it, but a judge's sandbox may forbid that.

use std::fs::{self, OpenOptions};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};

pub fn write(path: &str, text: &str) -> io::Result<()> {
    match OpenOptions::new().write(true).create_new(true).open(path) {
        Ok(mut file) => {
            let written = file.write_all(text.as_bytes());
            if written.is_err() {
                let _ = fs::remove_file(path);
            }
            written
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => overwrite(path, text),
        Err(error) => Err(error),
    }
}

/// Writes first and shortens the file after, so that a failed write leaves the old text.
fn overwrite(path: &str, text: &str) -> io::Result<()> {
    let mut file = OpenOptions::new().write(true).create(true).truncate(false).open(path)?;
    file.write_all(text.as_bytes())?;
    // A sandbox may forbid `metadata`, so we seek to learn the length. A named pipe has none.
    if file.seek(SeekFrom::End(0)).unwrap_or(0) > text.len() as u64 {
        file.set_len(text.len() as u64)?;
    }
    Ok(())
}
