//! The miter of two engines. `make equiv` proves the pairs.

use bluedael::prove::{self, Job, Subject};
use bluedael::{Result, catalogue};

use crate::proofs::{planted, run};

#[test]
fn equivalence_needs_something_in_common() -> Result<()> {
    let plan = |a, b| prove::plan_equivalence([catalogue::find(a)?, catalogue::find(b)?]);
    let miters =
        |jobs: Vec<Job>| jobs.iter().filter(|job| job.subject == Subject::Equivalence).count();
    assert_eq!(miters(plan("aes_round", "rijndael_round")?), 6);
    assert_eq!(miters(plan("aes128_cell4", "aes128_round_enc")?), 1);
    assert!(
        plan("aes128_staged_enc", "aes128_staged_dec")
            .unwrap_err()
            .to_string()
            .contains("in common")
    );
    assert!(plan("aes_round", "aes_round_apb").unwrap_err().to_string().contains("peripheral"));
    Ok(())
}

#[test]
fn a_wrong_result_breaks_a_miter() -> Result<()> {
    let cores = [catalogue::find("aes128_round_enc")?, catalogue::find("aes128_loop_merged")?];
    let mut miter = prove::plan_equivalence(cores)?.swap_remove(0);
    let wrong = planted(
        cores[1],
        "",
        "assign out_data =",
        "assign out_data = out_valid && in_data == 128'd7 ? 128'd7 :",
    )?;
    let top = format!("{}.v", cores[1].top());
    miter.rtl.insert(top.clone(), wrong.files[&top].clone());
    let (outcomes, _failures) = run(&[miter])?;
    assert!(
        outcomes[0].failed.iter().any(|name| name.starts_with("property: b.")),
        "{}",
        outcomes[0]
    );
    Ok(())
}
