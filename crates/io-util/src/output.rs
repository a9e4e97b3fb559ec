//! Where a program's answers and error messages go, and how it exits.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process;

/// Buffered standard output. Its errors start with `stdout:`.
pub struct Output(BufWriter<io::Stdout>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes).map_err(|error| about("stdout", error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush().map_err(|error| about("stdout", error))
    }
}

/// Runs a whole program. If `body` fails, says why and exits with status 1.
pub fn run(program: &str, body: impl FnOnce(&mut Output) -> io::Result<()>) {
    let mut output = Output(BufWriter::new(io::stdout()));
    let outcome = body(&mut output);
    let outcome = outcome.and(output.flush());
    match outcome {
        // A closed pipe is not a failure. It means that the reader, such as `head`, wants no more.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            tell(program, error);
            process::exit(1);
        }
        _ => {}
    }
}

/// Writes one line on stderr. Unlike `eprintln!`, it does not panic if stderr is closed.
pub fn tell(program: &str, message: impl Display) {
    let _ = io::stderr().write_all(format!("{}: {}\n", program, message).as_bytes());
}

/// Puts the name of a file in front of an error that concerns it.
pub fn about(file: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {}", file, error))
}
