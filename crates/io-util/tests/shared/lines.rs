//! The warning about lines that do not fit, compared with a plain version of the rule.

use assert_cmd::cargo::cargo_bin_cmd;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

/// The gaps after the numbers: a pattern that repeats, so that the bulk read takes it, with a few
/// changes.
#[derive(Clone, Debug)]
pub struct Spacing {
    pub pattern: Vec<&'static str>,
    pub slips: Vec<(usize, &'static str)>,
}

pub fn spacings(group: usize) -> impl Strategy<Value = Spacing> {
    let gaps = || select(&[" ", " ", "\n", "\n", "\r\n", "\r", " \n\n", "\n+"][..]);
    let fitting = [vec![" "; group - 1], vec!["\n"]].concat();
    let patterns = prop_oneof![Just(fitting), vec(gaps(), 1..3), vec(gaps(), 1..5)];
    (patterns, vec((0..1_000_000usize, gaps()), 0..3))
        .prop_map(|(pattern, slips)| Spacing { pattern, slips })
}

/// Runs the command on `head` and then `numbers`, which come in groups of `group`.
pub fn assert_warning(head: &str, numbers: &[u8], group: usize, spacing: &Spacing) {
    let mut gaps: Vec<_> = spacing.pattern.iter().copied().cycle().take(numbers.len()).collect();
    spacing.slips.iter().for_each(|&(place, gap)| gaps[place % numbers.len()] = gap);
    let spaced = numbers.iter().zip(gaps).map(|(number, gap)| format!("{number}{gap}"));
    let text = format!("{head}{}", spaced.collect::<String>().trim_end_matches('+'));

    let plain = text.replace("\r\n", "\n");
    let counts = plain.split(['\r', '\n']).map(|line| line.split_whitespace().count());
    let lines: Vec<_> = (1..).zip(counts).filter(|&(_, count)| count > 0).collect();
    let mut passed = 0;
    let misfit = lines.windows(2).find(|two| {
        passed += two[0].1;
        (passed - head.split_whitespace().count()) % group != 0 && two[0].1.max(two[1].1) > 1
    });

    let run = |input| cargo_bin_cmd!().arg("-").write_stdin(input).output().unwrap();
    let (spaced, on_one_line) = (run(text.clone()), run(text.replace(['\r', '\n'], " ")));
    assert!(spaced.status.success() && on_one_line.stderr.is_empty());
    assert_eq!(spaced.stdout, on_one_line.stdout);
    let warnings = String::from_utf8(spaced.stderr).unwrap();
    let named: Vec<usize> =
        warnings.lines().flat_map(|warning| warning.split(':').nth(2)?.parse().ok()).collect();
    assert_eq!(named, Vec::from_iter(misfit.map(|two| two[0].0)), "{warnings}");
}
