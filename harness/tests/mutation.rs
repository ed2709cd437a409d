//! `bluedael mutate`, on a few mutants of the core that is quickest to prove. `make mutate` runs all.

use std::collections::BTreeSet;

use bluedael::mutation::{self, Options, Region};
use bluedael::process::{self, Finished, minutes};
use bluedael::{Result, catalogue};
use serde_json::{Value, json};

use crate::cli::{bluedael, folder_with};

const SAMPLE: &str = "aes128_round_enc --count 16 --seed 1 -j1";

fn mutate(line: &str) -> Result<Finished> {
    let request = b"[ENCRYPT]\nCOUNT = 0\nKEY = 00000000000000000000000000000000\n\
                    PLAINTEXT = 00000000000000000000000000000000\n";
    let wrong = [&request[..], b"CIPHERTEXT = 00000000000000000000000000000000\n"].concat();
    let folder = folder_with(&[("ECBOpen128.req", request), ("ECBWrong128.rsp", &wrong)])?;
    process::capture(&mut bluedael(&folder, &format!("mutate {line}")), minutes(30))
}

fn status(finished: &Finished) -> Option<i32> {
    finished.status?.code()
}

fn report(line: &str) -> Result<Value> {
    let finished = mutate(&format!("{SAMPLE} --json {line}"))?;
    assert!(finished.success(), "{}", finished.tail());
    Ok(serde_json::from_str::<Value>(&finished.stdout).unwrap()["cores"][0].take())
}

#[test]
fn a_sample_is_caught_or_harmless() -> Result<()> {
    let report = report("--only 2,3,9,10,16")?;
    let [datapath, unit, unused_bit, stall, unreachable] =
        report["mutants"].as_array().unwrap().as_slice()
    else {
        panic!("{report}")
    };
    for (mutant, job) in [(datapath, "block128-encrypt"), (unit, "unit-shallow_mixadd")] {
        assert!(mutant["job"].as_str().unwrap().ends_with(job), "{mutant}");
        assert_eq!(mutant["symptoms"]["vectors"], "FIPS-197.rsp");
    }

    // The vectors never stall the output, so only the proof sees this one.
    assert_eq!(stall["symptoms"]["vectors"], Value::Null);
    assert_eq!(stall["symptoms"]["differing_pin"], "in_ready");
    assert_eq!(stall["fate"], "caught");

    assert_eq!(unused_bit["because"], "same-unit");
    assert_eq!(unreachable["because"], "same-registers");
    let tally = json!({
        "control": 2, "datapath": 1, "unit": 2, "caught": 3, "by_induction_only": 0,
        "harmless": 2, "survived": 0, "undecided": 0, "caught_by_vectors": 2,
    });
    assert_eq!(report["tally"], tally);
    Ok(())
}

#[test]
fn a_mutant_is_caught_alone_too() -> Result<()> {
    let mutant = &report("--only 10 --alone")?["mutants"][0];
    assert_eq!((&mutant["fate"], &mutant["alone"]), (&json!("caught"), &json!(true)));
    Ok(())
}

#[test]
fn mutants_survive_when_their_proofs_are_withheld() -> Result<()> {
    // Mutant 9 is harmless, but only its unit's proof shows that.
    let finished = mutate(&format!("{SAMPLE} --only 9,10 --without encrypt --without mixadd"))?;
    assert_eq!(status(&finished), Some(1), "{}", finished.tail());
    assert_eq!(finished.stdout.matches("SURVIVED").count(), 2, "{}", finished.stdout);
    assert!(finished.stderr.contains("2 of 2 mutants are neither"), "{}", finished.stderr);
    Ok(())
}

#[test]
fn the_seed_chooses_the_mutants() -> Result<()> {
    let core = catalogue::find("aes128_round_enc")?;
    let draw = |count, seed| mutation::list(core, &Options { count, seed, ..Options::default() });
    let mutants = draw(30, 1)?;
    assert_eq!(draw(16, 1)?, mutants[..16]);
    assert_ne!(draw(16, 2)?, mutants[..16]);
    assert_eq!(mutants.iter().map(|one| &one.command).collect::<BTreeSet<_>>().len(), 30);
    for region in [Region::Control, Region::Datapath, Region::Unit] {
        assert_eq!(mutants.iter().filter(|one| one.region == region).count(), 10);
    }
    Ok(())
}

#[test]
fn a_peripheral_keeps_its_engine() -> Result<()> {
    let core = catalogue::find("aes_round_apb")?;
    let mutants = mutation::list(core, &Options::default())?;
    assert_eq!(mutants.len(), 100);
    assert!(mutants.iter().all(|one| one.module == core.top()));
    Ok(())
}

#[test]
fn bad_calls_are_refused() -> Result<()> {
    for (line, complaint) in [
        ("aes_square".to_owned(), "aes_square"),
        ("--count 0".to_owned(), "the count must be"),
        ("--seed 2147483648".to_owned(), "--seed"),
        (format!("{SAMPLE} --only 17"), "there is no mutant 17"),
        (format!("{SAMPLE} --without nothing"), "no proof's name contains"),
        (format!("{SAMPLE} --vectors absent.rsp"), "cannot read absent.rsp"),
        (format!("{SAMPLE} --vectors ECBOpen128.req"), "has no answers"),
        (format!("{SAMPLE} --vectors ECBWrong128.rsp"), "before any mutation"),
    ] {
        let finished = mutate(&line)?;
        assert_eq!(status(&finished), Some(2), "{line}: {}", finished.tail());
        assert!(finished.stderr.contains(complaint), "{line}: {}", finished.stderr);
    }
    Ok(())
}
