//! Checks that a problem's statements agree with its sample and with `--check`. It needs the
//! harness.

use std::fs;

use predicates::str::contains;

use crate::harness;

/// Each of `probes` is an input that breaks one limit, in the order in which the statements list
/// them. `--check` refuses it, and names the range.
pub fn assert_true(probes: &[&str]) {
    for language in ["es", "en"] {
        let path = format!("{}/statement/{language}.md", env!("CARGO_MANIFEST_DIR"));
        let text = fs::read_to_string(path).unwrap();
        let blocks: Vec<_> = text.split("```\n").skip(1).step_by(2).collect();
        let sample = harness::fixture("sample.in");
        assert_eq!(blocks.len(), 2, "{language}");
        assert_eq!(blocks[0], fs::read_to_string(&sample).unwrap(), "{language}");
        assert!(harness::cases::is_right(&sample, blocks[1].as_bytes()), "{language}");

        let limits = text
            .lines()
            .filter_map(|line| line.strip_prefix("- "))
            .filter(|item| item.contains('≤'));
        let limits: Vec<Vec<_>> = limits.map(|limit| limit.split(" ≤ ").collect()).collect();
        assert_eq!(limits.len(), probes.len(), "{language}");
        for (limit, probe) in limits.iter().zip(probes) {
            // A limit that is a name stands for the probe's first number.
            let first = probe.split_whitespace().next().unwrap();
            let high = if limit[2].parse::<u32>().is_ok() { limit[2] } else { first };
            // Where 0 ends the input, `--check` names it in the range.
            let assert = harness::command().arg("--check").write_stdin(*probe).assert().code(1);
            let refusal = String::from_utf8_lossy(&assert.get_output().stderr).into_owned();
            let low = if refusal.contains("closing 0") && limit[0] == "1" { "0" } else { limit[0] };
            assert.stderr(contains(format!("must be from {low} to {high},")));
        }
    }
}
