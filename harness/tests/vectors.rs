//! `vectors` on simulated cores, with NIST's own files where they are at hand.

mod schemes;

use std::fs;
use std::path::Path;

use bluedael::catalogue::Core;
use bluedael::refmodel::{Chain, Rijndael};
use bluedael::vectors::{self, Report, Sheet};
use bluedael::{Direction, Mode, Result, Size, cipher, failed, process, sim, testing};
use serde_json::{Value, json};

use crate::cli::{assert_error, bluedael, folder_with, in_shell, names, read, succeed};
use crate::vector_files::{RSP, ctr_prompt, request_of};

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
        |core| !core.modes.is_empty(),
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
    assert_eq!(succeed(&folder, "vectors --core aes_round a.rsp")?, "a.rsp: 2 passed (CBC MMT)\n");
    for arguments in ["a.req", "a.req -o -", "a.rsp -o -", "- < a.req"] {
        let mut command = in_shell(&folder, &format!("vectors --core aes_round {arguments}"));
        assert_eq!(process::run(&mut command, process::minutes(20))?, RSP);
    }

    let failure = bluedael(&folder, "vectors --json --core aes_round a.rsp wrong.rsp -o out")
        .output()
        .unwrap();
    let report: Value = serde_json::from_slice(&failure.stdout).unwrap();
    assert_eq!(
        (failure.status.code(), &report["passed"], &report["failed"]),
        (Some(1), &3.into(), &1.into())
    );
    let tests = json!([{ "mode": "cbc", "kind": "MMT", "block_bits": 128, "cases": 2 }]);
    assert_eq!(report["files"][0]["tests"], tests);
    for (arguments, words) in [
        ("a.req cut.rsp -o out", "cut off"),
        ("empty.rsp -o out", "no test vectors"),
        ("absent.rsp", "cannot read absent.rsp"),
        ("a.req a.rsp", "need -o"),
        ("a.req -o a.req", "would be overwritten"),
        ("a.req -o new/../a.req", "would be overwritten"),
        ("- -o a.req < a.req", "would be overwritten"),
        ("a.req >> a.req", "would be overwritten"),
        ("a.req a.rsp -o -", "need -o FOLDER"),
        ("a.req a.req -o out", "both be answered"),
    ] {
        assert_error(
            &mut in_shell(&folder, &format!("vectors --core aes_round {arguments}")),
            2,
            words,
        );
    }
    assert_eq!(names(folder.path()), before);
    Ok(())
}

#[test]
fn skipping_what_a_core_lacks_answers_the_rest() -> Result<()> {
    let mut gcm = ctr_prompt();
    (gcm["vsId"], gcm["algorithm"]) = (2.into(), "ACVP-AES-GCM".into());
    let prompt = json!([{ "acvVersion": "1.0" }, gcm, ctr_prompt()]).to_string();
    let other = RSP.replace("CBC", "CFB8");
    let folder = folder_with(&[("a.json", prompt.as_bytes()), ("b.rsp", other.as_bytes())])?;
    let line = |rest| format!("vectors --core aes128_round_enc {rest}");
    assert_error(&mut bluedael(&folder, &line("a.json")), 2, "ACVP-AES-GCM is not supported");
    assert_error(&mut bluedael(&folder, &line("b.rsp --skip-unsupported")), 2, "CFB8 is not");

    let report = succeed(&folder, &line("a.json b.rsp --skip-unsupported -o out"))?;
    for words in ["a.json: 1 answered, 1 skipped (CTR AFT)", "skipped 2: CFB8 is not supported"] {
        assert!(report.contains(words), "{report}");
    }
    assert_eq!(names(&folder.path().join("out")), ["a.response.json"]);
    let response: Value = serde_json::from_slice(&read(&folder, "out/a.response.json")).unwrap();
    assert_eq!(response[1]["testGroups"], json!([]));
    assert_eq!(response[2]["testGroups"][0]["tests"][0]["ct"], "8740");
    let report =
        succeed(&folder, &line("a.json --skip-unsupported --expected out/a.response.json"))?;
    assert!(report.starts_with("a.json: 1 passed, 1 skipped"), "{report}");
    Ok(())
}

#[test]
fn wide_blocks_pass_with_block_bits_and_are_named_without() -> Result<()> {
    for (mode, block) in [Mode::Ecb, Mode::Cbc]
        .into_iter()
        .flat_map(|mode| [(mode, Size::Bits192), (mode, Size::Bits256)])
    {
        let (key, plain) = ([1; 16], vec![2; 2 * block.bytes()]);
        let iv = vec![3; if mode == Mode::Ecb { 0 } else { block.bytes() }];
        let mut text = plain.clone();
        let cipher = Rijndael::new(&key, block).unwrap();
        Chain::new(cipher, mode, Direction::Encrypt, &iv).unwrap().process(&mut text).unwrap();
        let [key, iv, plain, text] = [&key[..], &iv, &plain, &text].map(hex::encode);
        let rsp = format!(
            "# Rijndael for {mode}\n[ENCRYPT]\nCOUNT = 0\nKEY = {key}\nIV = {iv}\nPLAINTEXT = {plain}\nCIPHERTEXT = {text}\n"
        );
        let folder = folder_with(&[("a.rsp", rsp.as_bytes())])?;
        let (line, flag) = ("vectors --core rijndael_round a.rsp", format!("--block-bits {block}"));
        assert_error(&mut bluedael(&folder, line), 2, &format!("pass {flag}"));
        assert_eq!(
            succeed(&folder, &format!("{line} {flag}"))?,
            format!("a.rsp: 1 passed ({} KAT on {block}-bit blocks)\n", vectors::nist_name(mode))
        );
        let narrow = format!("vectors --core aes_round a.rsp {flag}");
        assert_error(&mut bluedael(&folder, &narrow), 2, "takes blocks of 128 bits");
    }
    Ok(())
}

#[test]
fn only_a_registration_that_asks_for_it_is_a_sample() -> Result<()> {
    let folder = folder_with(&[])?;
    for (flags, is_sample) in [("-o -", false), ("--sample", true)] {
        let text =
            succeed(&folder, &format!("vectors --core aes_round_apb --registration {flags}"))?;
        assert_eq!(serde_json::from_str::<Value>(&text).unwrap()[1]["isSample"], is_sample);
    }
    Ok(())
}
