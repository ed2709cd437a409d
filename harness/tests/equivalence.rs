//! The miter of two engines. `make equiv` proves the pairs.

use std::collections::BTreeSet;
use std::fs;

use bluedael::prove::{self, Job, Subject};
use bluedael::{Result, assets, catalogue};

use crate::proofs::{planted, run};

/// The engines that one of the Makefile's variables links: each `equiv` proves neighbours equal.
fn linked_by(variables: &[&str]) -> Result<BTreeSet<&'static str>> {
    let makefile = fs::read_to_string(assets::root().unwrap().join("Makefile")).unwrap();
    let makefile = makefile.replace("\\\n", " ");
    let mut linked = BTreeSet::new();
    for variable in variables {
        let line = makefile.lines().find_map(|line| line.strip_prefix(&format!("{variable} := ")));
        let chain: Vec<_> =
            line.unwrap().split_whitespace().map(catalogue::find).collect::<Result<_>>()?;
        assert!(linked.is_empty() || chain.iter().any(|core| linked.contains(core.name.as_str())));
        linked.extend(chain.iter().map(|core| core.name.as_str()));
    }
    Ok(linked)
}

#[test]
fn the_chains_link_every_engine_and_every_generator() -> Result<()> {
    let engines: Vec<_> =
        catalogue::listed()?.into_iter().filter(|core| core.is_engine()).collect();
    let names: BTreeSet<_> = engines.iter().map(|core| core.name.as_str()).collect();
    assert_eq!(linked_by(&["CHAIN", "CHAIN_RIJNDAEL"])?, names);

    let sampled = linked_by(&["GENERATORS", "GENERATORS_WIDE"])?;
    for core in &engines {
        let stands_for = |name| catalogue::find(name).unwrap().generator == core.generator;
        assert!(sampled.iter().copied().any(stands_for), "{}", core.generator);
    }
    Ok(())
}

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
