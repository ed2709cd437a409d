//! The engine checker on kinds of port that no listed core has: byte-wide beats, and two shares.

use bluedael::prove::{self, Job, Verdict};
use bluedael::rtl::Rtl;
use bluedael::{Result, catalogue};

use crate::proofs::run;

/// An engine's job with the toy as its top module, after one edit.
fn toy(right: &str, wrong: &str) -> Result<Job> {
    let core = catalogue::find("aes128_round_enc")?;
    let jobs = prove::plan(core, &Rtl::shipped(core)?)?;
    let mut job = jobs.into_iter().find(|job| job.name.ends_with("encrypt")).unwrap();
    let (script, _) = job.script.split_once("[file top.sv]").unwrap();
    let top = include_str!("toy.sv");
    assert!(top.contains(right));
    job.script = format!("{script}[file top.sv]\n{}", top.replace(right, wrong));
    job.fingerprint = format!("toy with {wrong}");
    Ok(job)
}

#[test]
fn a_byte_wide_engine_in_two_shares_is_proved_and_its_bugs_are_caught() -> Result<()> {
    let bugs = [
        ("key_byte = in_key0", "key_byte = beat == 15 ? 0 : in_key0", "holds_result"),
        ("share1[beat] : 0", "share1[beat] ^ (beat == 15) : 0", "function_is_fips197"),
        ("mask = 0", "mask = giving ? in_data0 : 0", "handshake_holds_shares"),
        ("mask = 0", "mask = giving ? 0 : in_data0", "quiet_output"),
        (".CYCLES(32)", ".CYCLES(31)", "rate_is_exact"),
    ];
    let mut jobs = vec![toy("", "")?];
    for (right, wrong, _) in bugs {
        jobs.push(toy(right, wrong)?);
    }
    let (outcomes, _failures) = run(&jobs)?;
    assert!(outcomes[0].passed(), "{}", outcomes[0]);
    for (outcome, (.., property)) in outcomes[1..].iter().zip(bugs) {
        assert_eq!(outcome.verdict, Verdict::Induction, "{property}: {outcome}");
        assert!(outcome.failed.concat().contains(property), "{property}: {outcome}");
    }
    Ok(())
}
