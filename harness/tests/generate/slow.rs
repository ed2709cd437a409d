//! Options that no core of the catalogue combines. Each takes up to minutes, so they run only with
//! `cargo test --test suite generate::slow -- --ignored`.

use bluedael::output::Scratch;
use bluedael::prove::{self, Subject};
use bluedael::testing::have;
use bluedael::{Result, generate};

/// The units are left out: `bluedael prove units` covers them all.
fn prove_at_its_ports(line: &str) -> Result<()> {
    if !have("bsc") {
        return Ok(());
    }
    let core = super::core(line)?;
    let rtl = generate::build(core)?;
    let mut jobs = prove::plan(core, &rtl)?;
    jobs.retain(|job| matches!(job.subject, Subject::Engine | Subject::Secrecy));
    let failures = Scratch::new()?;
    let options = prove::Options { failures: failures.path().into(), ..Default::default() };
    let outcomes = prove::run(&jobs, &prove::Options { fail_fast: true, ..options })?;
    assert!(outcomes.len() >= 2);
    outcomes.iter().for_each(|outcome| assert!(outcome.passed(), "{outcome}"));
    generate::confirmed_timing(core, &rtl).map(drop)
}

macro_rules! proved {
    ($($name:ident: $line:literal,)*) => {$(
        #[test]
        #[ignore = "slow"]
        fn $name() -> Result<()> {
            prove_at_its_ports($line)
        }
    )*};
}

proved! {
    loop_deepest: "loop --sbox composite --shift-stage --addition two-levels --feedback-stage",
    loop_free_shift: "loop --sbox-levels 1 --shift-stage --no-backpressure",
    loop_merged_feedback: "loop --sbox merged-rom --feedback-stage --no-backpressure",
    loop_inside: "loop --ends inside --no-backpressure",
    unrolled_stalling: "unrolled --sbox-levels 1 --shift-stage --addition two-levels",
    unrolled_loaded_merged: "unrolled --sbox merged-rom --keying loaded",
    unrolled_all_sizes: "unrolled --sbox block-ram --directions duplex --key-sizes all",
    cell_two_stores: "cell --sboxes 16 --key-stores 2",
    cell_all_sizes: "cell --key-sizes all",
}
