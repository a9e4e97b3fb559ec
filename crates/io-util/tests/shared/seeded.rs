//! The settings of every property test. Each test includes this file by `#[path]`.

use proptest::test_runner::{Config, RngSeed};

/// The same `cases` on every run, unless `PROPTEST_CASES` or `PROPTEST_RNG_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let mut config = Config { failure_persistence: None, ..Config::default() };
    if std::env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1998);
    }
    config
}
