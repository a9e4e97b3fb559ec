//! Replays what `--explain` prints: every move must be legal, their count the answer, and the
//! pictures true to them.

use assert_cmd::cargo::cargo_bin_cmd;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::seeded;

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
    let ridden = match after("").split(' ').collect::<Vec<_>>()[..] {
        ["At", place, "knight", carrier, ..] => {
            assert_eq!(square(place.trim_end_matches(',')), king);
            assert_ne!(king, meeting);
            let route = &routes[carrier.parse::<usize>().unwrap()];
            &route[1 + route.iter().rposition(|&square| square == king).unwrap()..]
        }
        _ => {
            assert_eq!(king, meeting);
            &[]
        }
    };
    let moves: Vec<_> = routes.iter().map(|route| route.len() - 1).collect();
    assert_eq!(moves.iter().sum::<usize>().to_string(), answer);
    let terms = match moves.len() - 1 {
        1..=20 => format!("{:?}", &moves[1..]).replace(',', " +").replace(['[', ']'], ""),
        _ => moves[1..].iter().sum::<usize>().to_string(),
    };
    assert_eq!(after("Moves: "), format!("king {} + knights {terms} = {answer}.", moves[0]));

    if width > 30 {
        return assert!(text.ends_with(&format!("{width} columns, and 30 fit.\n")));
    }
    let rows = text.lines().filter_map(|line| Some(line.split_once(" | ")?.1));
    let cells: Vec<_> = rows.flat_map(str::split_whitespace).collect();
    let squares: Vec<_> =
        (1..=height).rev().flat_map(|y| (1..=width).map(move |x| (x, y))).collect();
    assert_eq!(cells.len(), 2 * squares.len());
    let (plan, totals) = cells.split_at(squares.len());
    for ((square, drawn), total) in squares.iter().zip(plan).zip(totals) {
        let marks = [
            ("K", *square == pieces[0]),
            ("N", pieces[1..].contains(square)),
            ("*", *square == meeting),
            ("+", *square != meeting && routes[0][1..].contains(square)),
            ("~", *square != meeting && ridden.contains(square)),
        ];
        let marks: String =
            marks.iter().filter(|(_, is_shown)| *is_shown).map(|(mark, _)| *mark).collect();
        assert_eq!(*drawn, if marks.is_empty() { "." } else { &marks }, "on {square:?}");
        match total.strip_suffix('*') {
            Some(best) => assert_eq!(best, answer),
            None if *total == "-" => assert!(width.min(height) < 5 && *square != meeting),
            None => assert!(
                total.parse::<i32>().unwrap() > answer.parse().unwrap() && *square != meeting
            ),
        }
    }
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

#[test]
fn a_note_stands_in_for_the_totals_past_100_rows() {
    replay(5, 100, &[(1, 1), (5, 100)]);
    let assert = cargo_bin_cmd!().arg("--explain").write_stdin("101 5  A 1  E 101").assert();
    assert.stdout(predicates::str::ends_with("table of totals: 101 rows, and 100 fit.\n"));
}

/// On 3x3 the knights' moves make a ring, and the centre is not on it. The king rides from the start.
#[test]
fn the_totals_are_those_of_each_square() {
    let totals = "3 | 2  1  4\n2 | 3  -  1\n1 | 0* 3  2\n";
    let assert = cargo_bin_cmd!().arg("--explain").write_stdin("3 1  1 1  1 1").assert();
    // The king's walk cannot shorten the knight's route, so each total is the knight's distance.
    assert.stdout(predicates::str::contains(totals));
}
