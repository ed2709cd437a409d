//! Every property has a witness, a vacuous proof has none, and a failure says what kind it is.

use bluedael::Result;
use bluedael::catalogue;
use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::prove::{Job, Purpose, Subject, Verdict};
use bluedael::rtl::Rtl;
use bluedael::testing::{cores, each_core};
use serde_json::Value;

use crate::cli::{bluedael, read, succeed};
use crate::proofs::{assert_all_pass, is_sample, planted, run};

fn witnesses(name: &str) -> Result<Vec<Job>> {
    let core = catalogue::find(name)?;
    Purpose::Witness.plan(core, &Rtl::shipped(core)?)
}

/// Planning fails if a checker has a property that no witness is named after.
#[test]
fn every_proof_has_a_witness() {
    each_core(
        |_| true,
        |core| {
            let proofs = Purpose::Proof.plan(core, &Rtl::shipped(core)?)?;
            let witnesses = witnesses(&core.name)?;
            for proof in proofs {
                let name = format!("{}-witness", proof.name);
                assert!(witnesses.iter().any(|job| job.name == name), "{name}");
            }
            Ok(())
        },
    );
}

/// `make prove` runs them all.
#[test]
fn a_witness_of_each_kind_is_reached() -> Result<()> {
    let mut jobs = witnesses("aes128_round_enc")?;
    jobs.retain(|job| job.subject != Subject::Unit);
    let cell = witnesses("aes128_cell4")?.into_iter();
    let kinds = ["decrypt-witness", "zeroize-witness", "forgets-witness"];
    jobs.extend(cell.filter(|job| kinds.iter().any(|kind| job.name.ends_with(kind))));
    for core in cores().into_iter().filter(|core| !core.is_engine() && is_sample(core)) {
        jobs.push(witnesses(&core.name)?.swap_remove(0));
    }
    assert_all_pass(&jobs)
}

#[test]
fn an_assumption_that_shuts_out_a_property_is_found() -> Result<()> {
    let mut jobs = witnesses("aes128_round_enc")?;
    jobs.truncate(2);
    let assumptions = ["!in_valid", "a.in_data == b.in_data"];
    for (job, assumption) in jobs.iter_mut().zip(assumptions) {
        let anchor = "  always_comb if (!live) assume (!rst_n);";
        let planted = format!("{anchor} always_comb too_strong: assume ({assumption});");
        job.script = job.script.replace(anchor, &planted);
    }
    let (outcomes, _failures) = run(&jobs)?;
    assert!(outcomes.iter().all(|outcome| outcome.verdict == Verdict::Vacuous), "{outcomes:?}");
    assert_eq!(outcomes[0].failed, ["broken assumption: too_strong"]);
    assert_eq!(outcomes[1].failed, ["not reached: in_data_differs"]);
    Ok(())
}

#[test]
fn a_run_that_ends_before_a_result_is_no_witness() -> Result<()> {
    let mut job = witnesses("aes128_round_enc")?.swap_remove(0);
    job.script = job.script.replace(" -summary", " -n 5 -summary");
    let (outcomes, _failures) = run(&[job])?;
    assert_eq!(outcomes[0].verdict, Verdict::Vacuous);
    assert!(outcomes[0].failed.contains(&"not reached: run.function_is_fips197".into()));
    Ok(())
}

#[test]
fn an_edit_is_told_apart_as_a_real_trace_or_a_failed_induction() -> Result<()> {
    let core = catalogue::find("aes128_round_enc")?;
    let rare = "assign out_data = out_valid && in_data == 128'd7 ? 128'd7 :";
    let edits = [
        ("8'h1B :", "8'h1A :", "counterexample", "from-reset.vcd"),
        ("assign out_data =", rare, "induction", "encrypt.vcd"),
    ];
    for (pattern, replacement, verdict, waveform) in edits {
        let folder = Scratch::new()?;
        planted(core, "", pattern, replacement)?.write(folder.path())?;
        let mut command = bluedael(&folder, "prove --rtl . --only key128 --json --junit out.xml");
        let finished = process::capture(&mut command, minutes(20))?;
        assert_eq!(finished.status.unwrap().code(), Some(1), "{}", finished.tail());
        let report: Value = serde_json::from_str(&finished.stdout).unwrap();
        let job = &report["cores"][0]["jobs"][0];
        assert_eq!(job["verdict"], verdict);
        assert!(job["failed"].to_string().contains("check."), "{job}");
        let path = job["waveform"].as_str().unwrap();
        assert!(path.ends_with(waveform), "{path}");
        assert!(String::from_utf8_lossy(&read(&folder, path)).contains("out_data"));
        assert!(String::from_utf8_lossy(&read(&folder, "out.xml")).contains(verdict));
    }
    Ok(())
}

#[test]
fn a_pass_takes_its_witness_and_is_reused_only_for_the_same_bytes() -> Result<()> {
    let (core, folder) = (catalogue::find("aes128_round_enc")?, Scratch::new()?);
    // No earlier run has had these bytes.
    let edit = |note: &str| {
        let comment = format!("endmodule // {} {note}", folder.path().display());
        planted(core, "_sbox_fast", "endmodule", &comment)?.write(folder.path())
    };
    let prove = |flags: &str| succeed(&folder, &format!("prove --rtl . --only sbox_fast{flags}"));

    edit("first")?;
    let skipped = prove(" --no-witness")?;
    assert!(skipped.contains("1 of 1 proofs pass, the witnesses were skipped"), "{skipped}");
    let whole = prove("")?;
    assert!(
        whole.contains("1 of 1 witnesses pass") && whole.contains("1 passes reused"),
        "{whole}"
    );
    assert!(!prove(" --no-witness --no-reuse")?.contains("reused"));
    edit("second")?;
    assert!(!prove(" --no-witness")?.contains("reused"));
    Ok(())
}
