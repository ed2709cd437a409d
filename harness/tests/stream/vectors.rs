//! `vectors` on a core that takes only 96-bit IVs.

use std::fs;
use std::path::Path;

use bluedael::catalogue::Core;
use bluedael::output::Scratch;
use bluedael::rtl::Rtl;
use bluedael::testing::{self, Reach, each_within};
use bluedael::{Result, delivery, vectors};
use serde_json::{Value, json};

use super::takes_packets;
use crate::cli::{assert_error, bluedael, folder_with, read, succeed};

/// How many cases passed, failed, were answered and were skipped.
fn counts(folder: &Scratch, core: &Core, files: &str) -> Result<[usize; 4]> {
    let said = succeed(folder, &format!("vectors --json -j 1 --core {} {files}", core.name))?;
    let report: Value = serde_json::from_str(&said).unwrap();
    Ok(["passed", "failed", "answered", "skipped"].map(|what| report[what].as_u64().unwrap() as _))
}

fn text_of(path: &Path) -> String {
    fs::read_to_string(path).unwrap()
}

/// Runs one in `step` of the sections of NIST's files.
fn check_cavp(reach: Reach, step: usize) {
    let Some(shared) = testing::shared("vectors/cavp-suite/GCM") else { return };
    each_within(reach, takes_packets, |core| {
        for name in ["gcmEncryptExtIV128.rsp", "gcmDecrypt128.rsp"] {
            let whole = text_of(&shared.join(name));
            let sections = Vec::from_iter(whole.split("[Keylen").step_by(step));
            let count = |is_96| -> usize {
                let own = sections.iter().filter(|one| one.contains("[IVlen = 96]") == is_96);
                own.map(|section| section.matches("Count =").count()).sum()
            };
            let folder = folder_with(&[("gcm.rsp", sections.join("[Keylen").as_bytes())])?;
            assert!(count(true) > 0 && count(false) > 0);
            assert_eq!(counts(&folder, core, "gcm.rsp")?, [count(true), 0, 0, count(false)]);
        }
        Ok(())
    });
}

#[test]
fn a_sample_of_nists_cavp_records_pass_or_are_skipped_for_their_iv() {
    check_cavp(Reach::Generators, 20);
}

#[test]
#[ignore = "runs over 5,000 packets on each core, each under a new key"]
fn all_of_nists_cavp_records_pass_or_are_skipped_for_their_iv() {
    check_cavp(Reach::Every, 1);
}

#[test]
fn nists_acvp_prompts_get_their_expected_results_where_the_iv_has_96_bits() {
    let Some(shared) = testing::shared("vectors/acvp-suite") else { return };
    each_within(Reach::Generators, takes_packets, |core| {
        for mode in ["GCM", "GMAC"] {
            let [prompt, expected] = ["prompt.json", "expectedResults.json"]
                .map(|name| text_of(&shared.join(mode).join(name)));
            let folder =
                folder_with(&[("p.json", prompt.as_bytes()), ("e.json", expected.as_bytes())])?;
            let prompt: Value = serde_json::from_str(&prompt).unwrap();
            let count = |is_96| -> usize {
                let groups = prompt["testGroups"].as_array().unwrap().iter();
                let own = groups.filter(|group| (group["ivLen"] == 96) == is_96);
                own.map(|group| group["tests"].as_array().unwrap().len()).sum()
            };
            let found = counts(&folder, core, "p.json --expected e.json")?;
            assert_eq!(found, [count(true), 0, 0, count(false)], "{mode}");
        }
        Ok(())
    });
}

#[test]
fn a_record_with_another_iv_gets_no_answer_and_alone_is_refused() {
    let record = |iv_bytes: usize| {
        let (key, iv) = ("00".repeat(16), "00".repeat(iv_bytes));
        let lengths = format!("[Keylen = 128]\n[IVlen = {}]\n[PTlen = 0]", 8 * iv_bytes);
        format!(
            "{lengths}\n[AADlen = 0]\n[Taglen = 32]\n\nCount = 0\nKey = {key}\nIV = {iv}\nPT =\nAAD =\n\n"
        )
    };
    each_within(Reach::Generators, takes_packets, |core| {
        let (mixed, alone) = (record(8) + &record(12), record(8));
        let folder = folder_with(&[("a.req", mixed.as_bytes()), ("b.req", alone.as_bytes())])?;
        assert_eq!(counts(&folder, core, "a.req -o a.rsp")?, [0, 0, 1, 1]);
        let response = String::from_utf8(read(&folder, "a.rsp")).unwrap();
        // The tag is that of the first test case of GCM's specification.
        assert!(response.contains("Tag = 58e2fcce\n"), "{response}");
        assert_eq!(response.matches("Count").count(), 1, "{response}");
        let mut command = bluedael(&folder, &format!("vectors --core {} b.req", core.name));
        assert_error(&mut command, 2, "takes IVs of 96 bits, not 64");
        Ok(())
    });
}

#[test]
fn the_registration_is_for_gcm_and_gmac_with_96_bit_ivs() {
    testing::each_core(takes_packets, |core| {
        let registration = vectors::registration(core);
        let algorithms = registration[1]["algorithms"].as_array().unwrap().iter();
        assert_eq!(
            Value::from_iter(algorithms.map(|one| json!([one["algorithm"], one["ivLen"]]))),
            json!([["ACVP-AES-GCM", [96]], ["ACVP-AES-GMAC", [96]]])
        );
        let files = delivery::fixed_files(core, &Rtl::shipped(core)?, &[], "00")?;
        let delivered = String::from_utf8_lossy(&files["vectors/acvp-registration.json"]);
        assert_eq!(delivered, format!("{registration:#}\n"));
        Ok(())
    });
}
