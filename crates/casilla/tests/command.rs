//! The real binary, as its users run it.

#[path = "../../io-util/tests/shared/harness.rs"]
mod harness;

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;

#[test]
fn a_live_pipe_gets_each_answer_before_the_next_line() {
    let mut program = Command::new(harness::BINARY);
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut camera = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, recorder) = mpsc::channel();
    thread::spawn(move || lines.map(Result::unwrap).try_for_each(|it| sender.send(it)));

    let mut exchange = |sent: &str| {
        camera.write_all(sent.as_bytes()).unwrap();
        recorder.recv_timeout(harness::PATIENCE)
    };
    // Some messages stop in the middle of a line end, a pair or a number.
    let messages = ["1 1\n", "5 1\r", "\n8 8\n2 ", "3\n0", "4 4\n"];
    for (sent, answer) in messages.into_iter().zip(["h1", "d1", "a8", "g3", "e4"]) {
        assert_eq!(exchange(sent).as_deref(), Ok(answer), "after {sent:?}");
    }
    assert_eq!(exchange("0 0\n"), Err(RecvTimeoutError::Disconnected));
    assert!(child.wait().unwrap().success());
}
