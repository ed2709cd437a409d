//! A delivery from an earlier release still passes `check`. `released/` has its manifest.

use bluedael::delivery::{self, Manifest, Trace, testbench};
use bluedael::rtl::Rtl;
use bluedael::{Result, catalogue, prove};

#[test]
fn an_earlier_delivery_is_accepted_unless_edited() -> Result<()> {
    let stored = include_str!("released/aes128_cell4_apb.json");
    let manifest: Manifest = serde_json::from_str(stored).unwrap();
    let core = catalogue::find(&manifest.core)?;
    let rtl = Rtl::shipped(core)?;
    let (jobs, trace) = (prove::plan(core, &rtl)?, Trace::record(core, &rtl)?);
    let vectors = testbench::vectors(&trace.layout, &trace.scenes)?;
    let check = |edit: fn(&mut Manifest)| {
        let mut manifest = manifest.clone();
        edit(&mut manifest);
        delivery::check_origin(core, &rtl, &jobs, &vectors, &manifest)
    };

    let newer = check(|_| ())?;
    assert!(newer.contains(&"aes128_cell4_apb-constant-time".into()), "{newer:?}");

    let refusal = |edit| check(edit).unwrap_err().to_string();
    let spec = refusal(|manifest| {
        manifest.files.insert("formal/spec/fips197.sv".into(), "0".repeat(64));
    });
    assert!(spec.contains("fips197.sv differs"), "{spec}");
    let edits: [fn(&mut Manifest); 4] = [
        |manifest| manifest.results.proofs[0].statement += " and resists power analysis",
        |manifest| manifest.results.proofs[0].properties.push("masked".into()),
        |manifest| manifest.results.proofs.push(manifest.results.proofs[0].clone()),
        |manifest| drop(manifest.results.proofs.remove(0)),
    ];
    for edit in edits {
        assert!(refusal(edit).contains("records other proofs"));
    }
    Ok(())
}
