//! Helpers for more than one topic.

use std::env;
use std::fmt::Debug;

use bluedael::{Result, failed};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestError, TestRunner};

/// Runs a property on `cases` values, the same ones every time. The error of a failure shows the
/// shrunk value. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` override the number and the seed.
pub fn check<T: Debug>(
    cases: u32,
    values: impl Strategy<Value = T>,
    property: impl FnMut(&T) -> Result<()>,
) -> Result<()> {
    smallest_failure(cases, values, property).map_or(Ok(()), |(reason, value)| {
        Err(failed!("{reason}\nThe smallest failing case is {value:?}"))
    })
}

pub fn smallest_failure<T: Debug>(
    cases: u32,
    values: impl Strategy<Value = T>,
    property: impl FnMut(&T) -> Result<()>,
) -> Option<(String, T)> {
    let mut config =
        ProptestConfig { failure_persistence: None, max_shrink_iters: 1500, ..Default::default() };
    if env::var_os("PROPTEST_CASES").is_none() {
        config.cases = cases;
    }
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(197);
    }
    let property = std::cell::RefCell::new(property);
    let test = |value| {
        property.borrow_mut()(&value).map_err(|error| TestCaseError::fail(error.to_string()))
    };
    match TestRunner::new(config).run(&values, test) {
        Ok(()) => None,
        Err(TestError::Fail(reason, value)) => Some((reason.to_string(), value)),
        Err(TestError::Abort(reason)) => panic!("{reason}"),
    }
}

/// Spreads a seed, which shrinks well, into as many bytes as a test needs.
pub struct Noise(pub u64);

impl Noise {
    fn draw<T>(&mut self, value: impl FnOnce(&mut fastrand::Rng) -> T) -> T {
        let mut random = fastrand::Rng::with_seed(self.0);
        let drawn = value(&mut random);
        self.0 = random.get_seed();
        drawn
    }

    pub fn next(&mut self) -> u64 {
        self.draw(|random| random.u64(..))
    }

    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.draw(|random| random.fill(&mut bytes));
        bytes
    }
}
