//! For a command whose `--explain` has Spanish too. It needs the harness.

use crate::harness;

/// The explanation of `input` holds each of `parts` with `--lang es`. Without that flag it holds
/// none, even in a Spanish locale.
pub fn assert_spoken_only_when_asked(input: &str, parts: &[&str]) {
    let explain = |flags: &[&str]| {
        let mut command = harness::command();
        command.env("LC_ALL", "es_MX.UTF-8").arg("--explain").args(flags).write_stdin(input);
        String::from_utf8(command.output().unwrap().stdout).unwrap()
    };
    let (spanish, default) = (explain(&["--lang", "es"]), explain(&[]));
    for part in parts {
        assert!(spanish.contains(part) && !default.contains(part), "{part} in {spanish}");
    }
    assert_eq!(explain(&["--lang", "en"]), default);
}
