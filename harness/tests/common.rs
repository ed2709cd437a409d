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

/// SplitMix64: spreads a seed, which shrinks well, into as many bytes as a test needs.
pub struct Noise(pub u64);

impl Noise {
    pub fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn bytes(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = Vec::with_capacity(length + 8);
        while bytes.len() < length {
            bytes.extend_from_slice(&self.next().to_le_bytes());
        }
        bytes.truncate(length);
        bytes
    }
}
