//! `vectors` on simulated cores, with NIST's own files where they are at hand.

use std::fs;
use std::path::Path;

use bluedael::catalogue::Core;
use bluedael::vectors::{self, Report, Sheet};
use bluedael::{Mode, Result, cipher, failed, sim, testing};
use serde_json::Value;

use crate::cli::{assert_error, bluedael, folder_with, names, read, succeed};
use crate::vector_files::{RSP, request_of};

fn reports(core: &Core, sheets: &[Sheet]) -> Result<Vec<Report>> {
    let answers = vectors::run(core, sheets, 1, || cipher::open(core, &sim::Options::default()))?;
    let reports: Vec<_> =
        sheets.iter().zip(&answers).map(|(sheet, answers)| sheet.report(core, answers)).collect();
    match reports.iter().find(|report| report.failed > 0 || report.passed == 0) {
        Some(report) => Err(failed!("{report:#?}")),
        None => Ok(reports),
    }
}

/// An engine's modes are chained in software, so its known-answer files are ECB's. A peripheral gets
/// the two short known-answer files of every other mode too.
#[test]
fn nists_known_answers_pass_on_every_core() {
    let Some(folder) = testing::shared("vectors/cavp") else { return };
    testing::each_within(
        testing::Reach::Sampled,
        |_| true,
        |core| {
            let mut sheets = Vec::new();
            for &mode in core.modes.iter().filter(|&&mode| mode != Mode::Ctr) {
                let tests = match mode {
                    Mode::Ecb => &["GFSbox", "KeySbox", "VarKey", "VarTxt", "MMT"][..],
                    _ if core.is_engine() => &["MMT"],
                    _ => &["GFSbox", "KeySbox", "MMT"],
                };
                for (test, key) in
                    tests.iter().flat_map(|test| core.key_bits.iter().map(move |key| (test, key)))
                {
                    sheets.push(Sheet::read(
                        &folder.join(format!("{}{test}{key}.rsp", vectors::nist_name(mode))),
                        None,
                        None,
                    )?);
                }
            }
            sheets.iter().try_for_each(|sheet| sheet.check(core))?;
            reports(core, &sheets).map(drop)
        },
    );
}

#[test]
fn nists_counter_prompts_get_their_expected_results() -> Result<()> {
    let Some(folder) = testing::shared("vectors") else { return Ok(()) };
    let sheet = |prompt: &str, expected: &str| {
        Sheet::read(&folder.join(prompt), Some(&folder.join(expected)), None)
    };
    let sheets = [
        sheet("acvp/CTR/prompt.json", "acvp/CTR/expectedResults.json")?,
        sheet("acvp-wire/ACVP-AES-CTR.prompt.json", "acvp-wire/ACVP-AES-CTR.expected.json")?,
    ];
    let reports = reports(bluedael::catalogue::find("aes_round")?, &sheets)?;
    assert!(reports.iter().all(|report| report.passed == report.cases));
    Ok(())
}

/// Keeps the last group, a Monte Carlo decryption, of an ACVP file.
fn last_group(path: &Path) -> Vec<u8> {
    let mut set: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let groups = set["testGroups"].as_array_mut().unwrap();
    groups.drain(..groups.len() - 1);
    set.to_string().into_bytes()
}

#[test]
fn a_whole_monte_carlo_chain_is_answered_in_both_formats() -> Result<()> {
    let Some(nist) = testing::shared("vectors") else { return Ok(()) };
    let rsp = fs::read_to_string(nist.join("cavp/OFBMCT192.rsp")).unwrap();
    let encryption = rsp.split("[DECRYPT]").next().unwrap();
    let request = request_of(encryption.split("COUNT = 1\n").next().unwrap());
    let [prompt, expected] = ["prompt", "expectedResults"]
        .map(|name| last_group(&nist.join(format!("acvp/CBC/{name}.json"))));
    let folder =
        folder_with(&[("a.req", request.as_bytes()), ("a.json", &prompt), ("b.json", &expected)])?;
    succeed(&folder, "vectors --core aes_round a.req a.json -o out")?;
    assert_eq!(
        String::from_utf8_lossy(&read(&folder, "out/a.rsp")).trim_end(),
        encryption.trim_end()
    );
    let json = |name| serde_json::from_slice::<Value>(&read(&folder, name)).unwrap();
    assert_eq!(json("out/a.response.json"), json("b.json"));
    Ok(())
}

#[test]
fn the_command_checks_answers_and_loses_nothing() -> Result<()> {
    let (request, wrong) = (request_of(RSP), RSP.replacen("197d", "197e", 1));
    let files = [
        ("a.rsp", RSP),
        ("a.req", &request),
        ("wrong.rsp", &wrong),
        ("cut.rsp", &RSP[..150]),
        ("empty.rsp", ""),
    ];
    let folder = folder_with(&files.map(|(name, text)| (name, text.as_bytes())))?;
    let before = names(folder.path());
    assert_eq!(succeed(&folder, "vectors --core aes_round a.rsp")?, "a.rsp: 2 passed\n");
    assert_eq!(succeed(&folder, "vectors --core aes_round a.req")?, RSP);

    let failure = bluedael(&folder, "vectors --json --core aes_round a.rsp wrong.rsp -o out")
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&failure.stdout).unwrap();
    assert_eq!(
        (failure.status.code(), &report["passed"], &report["failed"]),
        (Some(1), &3.into(), &1.into())
    );
    for (arguments, words) in [
        ("a.req cut.rsp -o out", "cut off"),
        ("empty.rsp -o out", "no test vectors"),
        ("absent.rsp", "cannot read absent.rsp"),
        ("a.req a.rsp", "need -o"),
        ("a.req -o a.req", "would be overwritten"),
        ("a.req a.req -o out", "both be answered"),
    ] {
        assert_error(
            &mut bluedael(&folder, &format!("vectors --core aes_round {arguments}")),
            2,
            words,
        );
    }
    assert_eq!(names(folder.path()), before);
    Ok(())
}
