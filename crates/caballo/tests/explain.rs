//! Replays what `--explain` prints: every move must be legal, and their count the answer.

#[path = "../../io-util/tests/shared/seeded.rs"]
mod seeded;

use assert_cmd::cargo::cargo_bin_cmd;
use proptest::collection::vec;
use proptest::prelude::*;

type Square = (i32, i32);

/// Reads `(2,5)` or `B5`.
fn square(word: &str) -> Square {
    match word.trim_matches(['(', ')']).split_once(',') {
        Some((x, y)) => (x.parse().unwrap(), y.parse().unwrap()),
        None => (i32::from(word.as_bytes()[0] - b'@'), word[1..].parse().unwrap()),
    }
}

fn write(width: i32, height: i32, pieces: &[Square]) -> String {
    let lines = pieces.iter().map(|&(x, y)| match width == height {
        true => format!("{x} {y}\n"),
        false => format!("{} {y}\n", char::from(b'@' + x as u8)),
    });
    let second = if width == height { pieces.len() as i32 - 1 } else { width };
    format!("{height} {second}\n{}", lines.collect::<String>())
}

fn replay(width: i32, height: i32, pieces: &[Square]) {
    let input = write(width, height, pieces);
    let run = |flag| cargo_bin_cmd!().arg(flag).write_stdin(input.clone()).output().unwrap();
    let (plain, explained) = (run("-"), run("--explain"));
    assert_eq!(plain.status, explained.status);
    if !plain.status.success() {
        return assert!(width.min(height) < 5);
    }
    let text = String::from_utf8(explained.stdout).unwrap();
    let mut lines = text.lines();
    let mut after = |start: &str| lines.next().unwrap().strip_prefix(start).expect(start);
    let answer = after("");
    assert_eq!(format!("{answer}\n").as_bytes(), plain.stdout);
    let meeting = after("Meet on ").trim_end_matches('.');
    assert_eq!(meeting.starts_with('('), width == height);
    let meeting = square(meeting);

    let mut routes: Vec<Vec<Square>> = Vec::new();
    for (piece, start) in pieces.iter().enumerate() {
        let label = if piece == 0 { "King: ".into() } else { format!("Knight {piece}: ") };
        let route: Vec<_> = after(&label).split(' ').map(square).collect();
        assert_eq!(route[0], *start);
        for (&(x, y), &(to_x, to_y)) in route.iter().zip(&route[1..]) {
            let (dx, dy) = ((to_x - x).abs(), (to_y - y).abs());
            assert!(if piece == 0 { dx.max(dy) == 1 } else { dx * dy == 2 });
            assert!((1..=width).contains(&to_x) && (1..=height).contains(&to_y));
        }
        assert!(piece == 0 || route.ends_with(&[meeting]));
        routes.push(route);
    }

    let king = *routes[0].last().unwrap();
    match after("").split(' ').collect::<Vec<_>>()[..] {
        ["At", place, "knight", carrier, ..] => {
            assert_eq!(square(place.trim_end_matches(',')), king);
            assert!(routes[carrier.parse::<usize>().unwrap()].contains(&king));
        }
        _ => assert_eq!(king, meeting),
    }
    let moves: usize = routes.iter().map(|route| route.len() - 1).sum();
    assert_eq!(moves.to_string(), answer);
    assert!(after("Moves: ").ends_with(&format!(" = {answer}.")));
}

fn positions() -> impl Strategy<Value = (i32, i32, Vec<Square>)> {
    let boards = prop_oneof![(1..=40).prop_map(|side| (side, side)), (1..=26, 1..=30)];
    (boards, prop_oneof![1..=4usize, 1..=30usize]).prop_flat_map(|((width, height), count)| {
        (Just(width), Just(height), vec((1..=width, 1..=height), count))
    })
}

proptest! {
    #![proptest_config(seeded::seeded(300))]

    #[test]
    fn every_plan_replays((width, height, pieces) in positions()) {
        replay(width, height, &pieces);
    }
}

#[test]
fn a_plan_on_the_largest_board_replays() {
    replay(1000, 1000, &[(1, 1), (1000, 1000), (990, 2), (3, 998)]);
}
