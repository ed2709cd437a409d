//! One configuration outside the catalogue, from the command to a receiver's check.

use std::env;
use std::path::Path;

use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::sim::{self, Backend};
use bluedael::testing::have;
use bluedael::vectors::{self, suites};
use bluedael::{Result, cache, cipher, delivery};
use serde_json::{Value, json};

use super::configuration;
use crate::cli::{assert_error, bluedael, read, succeed};

/// The quickest to deliver.
const FLAGS: &str = "loop --sbox-levels 0 --no-backpressure";

#[test]
fn a_generated_core_is_delivered_cosimulated_and_checked_without_bsc() -> Result<()> {
    if !have("bsc") {
        return Ok(());
    }
    let work = Scratch::new()?;
    let said = succeed(&work, &format!("generate {FLAGS} --name mine -o ip --flow area --json"))?;
    let manifest: Value = serde_json::from_str(&said).unwrap();
    assert_eq!(manifest["configuration"], json!(configuration(FLAGS)?));
    assert_eq!((&manifest["version"], &manifest["rtl_edited"]), (&json!(1), &json!(false)));
    assert_eq!(manifest["results"]["proofs"][0]["name"], "mine-key128-block128-encrypt");

    let core = delivery::generated_core(&work.path().join("ip/rtl"))?.expect("it is generated");
    let top = Rtl::from_folder(core, &work.path().join("ip/rtl"))?.top_module()?;
    assert!(top.name == "bluedael_mine" && top.port("out_ready").is_none());
    let bluesim = sim::Options::from(Backend::Bluesim);
    let sheets = &suites::for_core(core)?[..2];
    let answers = vectors::run(core, sheets, 1, || cipher::open(core, &bluesim))?;
    for (sheet, answers) in sheets.iter().zip(&answers) {
        let report = sheet.report(core, answers);
        assert!(report.cases > 0 && report.passed == report.cases, "{}", report.file);
    }

    let witnessed = succeed(&work, "prove --rtl ip/rtl --witness --only key128")?;
    assert!(witnessed.starts_with("mine: 1 of 1 witnesses pass"), "{witnessed}");

    let path = env::var_os("PATH").unwrap_or_default();
    let without_bsc = |folder: &Path| !folder.join("bsc").exists();
    let path = env::join_paths(env::split_paths(&path).filter(|f| without_bsc(f))).unwrap();
    let checked = process::run(bluedael(&work, "check ip").env("PATH", path), minutes(20))?;
    assert!(checked.starts_with("PASS") && checked.contains("--no-backpressure --name mine"));

    tampering_fails_the_check(&work, &manifest)
}

fn tampering_fails_the_check(work: &Scratch, manifest: &Value) -> Result<()> {
    let forge = |pointer: &str, value: Value| {
        let mut forged = manifest.clone();
        *forged.pointer_mut(pointer).unwrap() = value;
        output::write(work.path().join("ip/manifest.json"), forged.to_string())
    };
    let mut with_glue = manifest["configuration"].clone();
    with_glue["glue"] = json!({ "SBOX": 0 });
    for (pointer, value, status, words) in [
        ("/core", json!("mine\n[script]"), 2, "cannot name a core"),
        ("/core", json!("aes128_round_enc"), 1, "defines the module bluedael_aes128_round_enc"),
        ("/configuration", Value::Null, 2, "there is no core called"),
        ("/configuration", with_glue, 2, "unknown field `glue`"),
        ("/configuration/round/sbox", json!("balanced; x"), 2, "unknown variant"),
        ("/configuration/round/sbox_levels", json!(200), 2, "not 200"),
        ("/configuration/round/sbox_levels", json!(1), 1, "differs from this command's own"),
        ("/configuration/backpressure", json!(true), 1, "has no port out_ready"),
    ] {
        forge(pointer, value)?;
        let finished = process::capture(&mut bluedael(work, "check ip"), minutes(5))?;
        let ended = finished.status.and_then(|ended| ended.code());
        assert!(ended == Some(status) && finished.stderr.contains(words), "{}", finished.tail());
    }
    // Verilog that offers more than the configuration has the proofs look at.
    let path = "rtl/bluedael_mine.v";
    let wider = String::from_utf8(read(work, &format!("ip/{path}"))).unwrap();
    let wider = wider.replacen("module bluedael_mine(", "module bluedael_mine(in_decrypt, ", 1);
    let wider = wider.replacen("input  clk;", "input  clk; input in_decrypt;", 1);
    output::write(work.path().join("ip").join(path), &wider)?;
    forge("/files/rtl~1bluedael_mine.v", cache::sha256(wider).into())?;
    let error = succeed(work, "check ip").unwrap_err().to_string();
    assert!(error.contains("in_decrypt, which the manifest's configuration lacks"), "{error}");

    // A generated delivery is replaced, or left alone, like any other.
    output::write(work.path().join("ip/notes.txt"), "mine")?;
    assert_error(&mut bluedael(work, "generate cell -o ip"), 2, "notes.txt, which is not part");
    Ok(())
}
