//! Writes the statement's output file, so that a failed write changes nothing.
//!
//! The usual way is to write a temporary file and rename it, but a judge's sandbox may forbid that.

use std::fs::{self, File, OpenOptions};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};

pub fn write(path: &str, text: &str) -> io::Result<()> {
    match OpenOptions::new().write(true).create_new(true).open(path) {
        Ok(mut file) => {
            let written = check_size_limit().and_then(|()| file.write_all(text.as_bytes()));
            if written.is_err() {
                let _ = fs::remove_file(path);
            }
            written
        }
        Err(error) if error.kind() == ErrorKind::AlreadyExists => overwrite(path, text),
        Err(error) => Err(error),
    }
}

/// Under `ulimit -f 0`, Linux kills a program that writes, so it could not remove its empty file.
fn check_size_limit() -> io::Result<()> {
    let mut limits = String::new();
    // Through `take`, because reading a whole `File` makes a call that omegaUp's sandbox forbids.
    let _ = File::open("/proc/self/limits")
        .and_then(|file| file.take(4096).read_to_string(&mut limits));
    match limits.lines().find_map(|line| line.strip_prefix("Max file size")) {
        Some(limit) if limit.trim_start().starts_with("0 ") => {
            Err(io::Error::new(ErrorKind::PermissionDenied, "the limit on a file's size is 0"))
        }
        _ => Ok(()),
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
