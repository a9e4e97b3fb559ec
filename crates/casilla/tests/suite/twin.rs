//! The library against `short.rs`, which shares no code with it.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use casilla::Square;
use io_util::Reader;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::{seeded, short};

fn solve(input: &str) -> String {
    let mut output = Vec::new();
    casilla::solve(&mut Reader::new("test", input.as_bytes()), &mut output).unwrap();
    String::from_utf8(output).unwrap()
}

proptest! {
    #![proptest_config(seeded::seeded(100))]

    /// The bulk read takes no number with a sign, so signs keep an input out of `fast.rs`.
    #[test]
    fn the_plain_and_the_fast_code_match_the_short_program(
        reports in vec((1..=8, 1..=8, 0..2000usize), 0..10_000),
        line_end in select(&["\n", "\r\n", " ", " \n"][..]),
    ) {
        let write = |gaps: &[&str], usual: &str| {
            let lines = reports.iter().map(|(row, column, luck)| {
                format!("{row}{}{column}{line_end}", gaps.get(*luck).unwrap_or(&usual))
            });
            lines.collect::<String>() + "0 0\n"
        };
        let expected = short::answer(write(&[], " ")).unwrap();
        prop_assert_eq!(&solve(&write(&[], " +")), &expected);
        prop_assert_eq!(&solve(&write(&[" 0", ",", " +"], " ")), &expected);
    }
}

#[test]
fn the_short_program_is_short() {
    assert!(short::lines() <= 40);
}

#[test]
fn a_square_off_the_board_has_no_name() {
    for (row, column) in [(0, 1), (1, 0), (9, 1), (1, 9), (255, 255)] {
        assert_eq!(Square { row, column }.to_string(), "??");
    }
}

#[test]
fn a_live_pipe_gets_each_answer_before_the_next_line() {
    // Some messages stop in the middle of a line end, a pair or a number.
    let messages = ["1 1\n", "5 1\r", "\n8 8\n2 ", "3\n0", "4 4\n"];
    answers_live(Command::new(env!("CARGO_BIN_EXE_casilla")), messages);
    answers_live(Command::new(&*short::BINARY), ["1 1\n", "5 1\r", "\n8 8\n2 ", "3\n", "4 4\n"]);
}

fn answers_live(mut program: Command, messages: [&str; 5]) {
    let mut child = program.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut camera = child.stdin.take().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines();
    let (sender, recorder) = mpsc::channel();
    thread::spawn(move || lines.map(Result::unwrap).try_for_each(|line| sender.send(line)));

    let mut exchange = |sent: &str| {
        camera.write_all(sent.as_bytes()).unwrap();
        recorder.recv_timeout(Duration::from_secs(60))
    };
    for (sent, answer) in messages.into_iter().zip(["h1", "d1", "a8", "g3", "e4"]) {
        assert_eq!(exchange(sent).as_deref(), Ok(answer), "after {sent:?}");
    }
    assert_eq!(exchange("0 0\n"), Err(RecvTimeoutError::Disconnected));
    assert!(child.wait().unwrap().success());
}
