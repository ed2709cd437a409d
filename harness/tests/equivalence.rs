//! The miter of two engines. `make equiv` proves the pairs.

use bluedael::output::Scratch;
use bluedael::prove::{self, Job, Subject};
use bluedael::{Result, catalogue};

use crate::cli::{assert_error, bluedael, succeed};
use crate::proofs::planted;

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
    let folder = Scratch::new()?;
    let rare = "assign out_data = out_valid && in_data == 128'd7 ? 128'd7 :";
    planted(catalogue::find("aes128_loop_merged")?, "", "assign out_data =", rare)?
        .write(folder.path())?;
    let line = "equiv aes128_round_enc aes128_loop_merged --rtl . --only equals --no-witness";
    let said = succeed(&folder, line).unwrap_err().to_string();
    assert!(said.contains("property: b."), "{said}");

    let unused = &mut bluedael(&folder, "equiv aes128_round_enc aes128_loop_ram --rtl .");
    assert_error(unused, 2, "holds none of these cores' Verilog");
    Ok(())
}
