//! The settings of every property test. Each test includes this file by `#[path]`.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run. `proptest!` lets `PROPTEST_CASES` and `PROPTEST_RNG_SEED` ask
/// for others.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1998), failure_persistence: None, ..Config::default() }
}
