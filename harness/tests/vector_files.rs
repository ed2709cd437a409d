//! Reading and writing CAVP and ACVP files, with the reference model in the core's place.

mod acvp;

use std::fs;

use bluedael::catalogue::{self, Core};
use bluedael::output::{self, Scratch};
use bluedael::vectors::suites::{self, Reference};
use bluedael::vectors::{self, Procedure, Report, Sheet, cavp};
use bluedael::{Direction, Error, Mode, Result, Size, template, testing};
use serde_json::{Value, json};

const KEY: &str = "2b7e151628aed2a6abf7158809cf4f3c";

/// SP 800-38A, F.2.1 and F.2.2, cut to a block.
pub const RSP: &str = "# AESVS MMT test data for CBC

[ENCRYPT]

COUNT = 0
KEY = 2b7e151628aed2a6abf7158809cf4f3c
IV = 000102030405060708090a0b0c0d0e0f
PLAINTEXT = 6bc1bee22e409f96e93d7e117393172a
CIPHERTEXT = 7649abac8119b246cee98e9b12e9197d

[DECRYPT]

COUNT = 0
KEY = 2b7e151628aed2a6abf7158809cf4f3c
IV = 000102030405060708090a0b0c0d0e0f
CIPHERTEXT = 7649abac8119b246cee98e9b12e9197d
PLAINTEXT = 6bc1bee22e409f96e93d7e117393172a

";

fn full_core() -> &'static Core {
    catalogue::find("aes_round").unwrap()
}

fn read(name: &str, text: impl AsRef<[u8]>, expected: Option<&str>) -> Result<Sheet> {
    let folder = Scratch::new()?;
    let (path, results) = (folder.path().join(name), folder.path().join("expected"));
    output::write(&path, text)?;
    output::write(&results, expected.unwrap_or_default())?;
    Sheet::read(&path, expected.map(|_| results.as_path()), None)
}

/// The report and the response.
fn run(core: &Core, sheet: Sheet) -> Result<(Report, String)> {
    let sheets = [sheet];
    let answers = vectors::run(core, &sheets, 2, || Ok(Box::new(Reference::default())))?;
    Ok((sheets[0].report(core, &answers[0]), sheets[0].response(&answers[0])))
}

pub fn request_of(response: &str) -> String {
    let without_answer = |record: &str| match record.starts_with("COUNT") {
        true => record.rsplit_once('\n').unwrap().0.to_owned(),
        false => record.to_owned(),
    };
    response.split("\n\n").map(without_answer).collect::<Vec<_>>().join("\n\n")
}

fn assert_refused(outcome: Result<Sheet>, cause: &str) {
    let Err(Error::Refused(message)) = outcome else { panic!("accepted a file with: {cause}") };
    assert!(message.contains(cause), "{message:?} does not say {cause:?}");
    assert!(!message.contains('\n') && !message.contains(&KEY[4..20]), "{message}");
}

#[test]
fn a_request_gets_its_response_with_its_own_line_ends() -> Result<()> {
    for line_end in ["\n", "\r\n"] {
        let request = read("a.req", request_of(RSP).replace('\n', line_end), None)?;
        let (report, response) = run(full_core(), request)?;
        assert_eq!((report.answered, report.passed), (2, 0));
        assert_eq!(response, RSP.replace('\n', line_end));
    }
    assert_eq!(run(full_core(), read("a.req", request_of(RSP), Some(RSP))?)?.0.passed, 2);
    assert_refused(
        read("a.req", request_of(RSP), Some(&RSP.replace("IV = 00", "IV = 01"))),
        "does not answer",
    );
    Ok(())
}

#[test]
fn files_pass_however_they_were_saved() -> Result<()> {
    let utf16: Vec<_> =
        format!("\u{feff}{RSP}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let texts = [
        RSP.replace('\n', "\r\n"),
        RSP.replace('\n', "\r"),
        RSP.replace('\n', " \n\n\t"),
        RSP.replace("\n\n", "\n").replace(" = ", "="),
        RSP.to_lowercase(),
        RSP.to_uppercase(),
        RSP.trim().to_owned(),
        format!("\u{feff}Vectors from the lab\n{RSP}"),
        format!("[Acme] vectors [rev = 2]\n[For the lab]\n{RSP}"),
        RSP.replace("AESVS MMT test data for CBC", "CBC, from the standard"),
    ];
    for text in texts.map(String::into_bytes).into_iter().chain([utf16]) {
        assert_eq!(
            run(full_core(), read("a.rsp", &text, None)?)?.0.passed,
            2,
            "{}",
            text.escape_ascii()
        );
    }
    let headless = RSP.split_once('\n').unwrap().1;
    assert_eq!(run(full_core(), read("cbcmmt128.rsp", headless, None)?)?.0.passed, 2);
    assert_refused(read("a.rsp", headless, None), "--mode");
    Ok(())
}

/// The mode that a request is read in, and whether it is Monte Carlo.
fn read_as(header: &str, name: &str, mode: Option<Mode>) -> Result<(Mode, bool), String> {
    let request = request_of(RSP).replace("# AESVS MMT test data for CBC", header);
    let case = cavp::File::parse(&request, name, mode)?.records.remove(0).case;
    Ok((case.mode, matches!(case.procedure, Procedure::MonteCarlo { .. })))
}

#[test]
fn the_mode_and_the_test_go_by_nists_line_and_then_by_the_name() {
    let nist = "# AESVS MMT test data for CBC";
    let boast = "# Config info for Acme AES-CTR MCT engine";
    let (cbc, ofb_chain) = (Ok((Mode::Cbc, false)), Ok((Mode::Ofb, true)));
    for (header, name, option, expected) in [
        (&*format!("{boast}\n{nist}"), "CBCMMT128.req", None, &cbc),
        (&format!("Acme GCM, Monte Carlo [v2]\n{nist}"), "a.req", None, &cbc),
        (nist, "ctr-engine.req", None, &cbc),
        (nist, "CBCGFSbox128.req", None, &cbc),
        (nist, "OFBMMT128.req", Some(Mode::Cbc), &cbc),
        (boast, "CBCMMT128.req", None, &cbc),
        (boast, "acme-ctr-testCBCMMT128.req", None, &cbc),
        (boast, "aes128_cbc.req", None, &cbc),
        (boast, "CBCMine128.req", None, &cbc),
        (boast, "spectrum.req", Some(Mode::Cbc), &cbc),
        ("# Our examples for CBC", "ctrl.req", None, &cbc),
        ("# AESVS MCT test data for OFB", "a.req", None, &ofb_chain),
        ("# CBC is in the other file", "OFBMCT128.req", None, &ofb_chain),
        ("", "ofb_mct.req", None, &ofb_chain),
        ("", "AESMCT128.req", Some(Mode::Ofb), &ofb_chain),
        ("* aesvs Monte Carlo test data for ofb", "a.req", None, &ofb_chain),
        ("", "aes-cfb-256.req", None, &Ok((Mode::Cfb, false))),
    ] {
        assert_eq!(&read_as(header, name, option), expected, "{header}, {name}");
    }
    for (header, name, option, cause) in [
        (nist, "OFBMMT128.req", None, "header says CBC MMT, but the file's name says OFB MMT"),
        (nist, "CBCMCT128.req", None, "name says CBC MCT"),
        (nist, "CBCMMT128.req", Some(Mode::Ctr), "--mode says CTR"),
        (&format!("{nist}\n# AESVS MMT test data for OFB"), "a.req", None, "split the file"),
        (boast, "spectrum.req", None, "pass --mode"),
        ("# Acme AES-CTR engine", "a.req", None, "pass --mode"),
        ("", "cbc_or_ofb.req", None, "CBC or OFB"),
        ("", "CFB8MMT128.req", None, "CFB8 is not supported"),
        ("", "aes-cfb-1.req", None, "CFB1 is not supported"),
        ("", "TCBCMMT2.req", None, "TDES is not supported"),
    ] {
        let refusal = read_as(header, name, option).unwrap_err();
        assert!(refusal.contains(cause), "{header}, {name}: {refusal}");
    }
}

#[test]
fn a_file_of_another_format_is_called_that() {
    let wycheproof = r#"{"algorithm": "AES-CBC-PKCS5", "testGroups": [{"tests": []}]}"#;
    for (text, cause) in [
        ("key,plaintext\n00,11\n", "neither CAVP's format"),
        ("<vectors mode=\"cbc\"/>", "neither CAVP's format"),
        ("[package]\nname = \"aes\"\n", "neither CAVP's format"),
        ("\n", "the file is empty"),
        ("PK\x03\x04\0\0", "a binary file"),
        (wycheproof, "not an ACVP vector set"),
        (r#"{"vsId": 1, "testGroups": []}"#, "testGroups is empty"),
        ("Count = 0\nKey = 00\nAdata = 00\n", "CCM is not supported"),
    ] {
        assert_refused(read("CBC.rsp", text, None), cause);
    }
    assert_refused(read("a.req", request_of(RSP), Some(&ctr_prompt().to_string())), "is JSON");
    assert_refused(read("a.json", ctr_prompt().to_string(), Some(RSP)), "is not JSON");
    assert_refused(read("a.rsp", RSP, Some(RSP)), "answers of its own");
}

#[test]
fn nists_files_for_other_algorithms_are_refused_by_their_real_names() {
    let Some(folder) = testing::shared("vectors") else { return };
    for (path, name) in [
        ("cavp-suite/CCM/DVPT128.rsp", "CCM"),
        ("cavp-suite/CCM/VNT192.rsp", "CCM"),
        ("cavp-suite/CMAC/CMACGenAES256.rsp", "CMAC"),
        ("cavp-suite/GCM/gcmDecrypt128.rsp", "GCM"),
        ("cavp-suite/XTS/tweak-seqno/XTSGenAES128.rsp", "XTS"),
        ("acvp-suite/CMAC/prompt.json", "CMAC-AES"),
        ("acvp-suite/GMAC/prompt.json", "ACVP-AES-GMAC"),
        ("acvp-suite/XTS/prompt.json", "ACVP-AES-XTS"),
    ] {
        let outcome = Sheet::read(&folder.join(path), None, None);
        assert_refused(outcome, &format!(": {name} is not supported"));
    }
}

#[test]
fn a_file_cut_inside_any_record_is_refused() {
    for length in 0..RSP.len() {
        let text = &RSP[..length];
        let ends_with_a_record = text.trim_end().lines().count() % 8 == 1 && text.len() > 40 && {
            let last = text.trim_end().lines().last().unwrap();
            last.split_once(" = ").is_some_and(|(_, value)| value.len() == 32)
        };
        assert_eq!(read("a.rsp", text, None).is_ok(), ends_with_a_record, "{text}");
    }
}

#[test]
fn malformed_and_foreign_files_are_refused_by_cause() {
    for (from, to, cause) in [
        ("4f3c", "4f3g", "line 6: KEY is not hexadecimal"),
        ("4f3c", "4f", "the key has 120 bits"),
        ("0e0f", "0e", "the IV has 120 bits"),
        ("172a", "", "not a whole number of blocks"),
        ("CBC", "CFB8", "CFB8 is not supported"),
        ("CBC", "ECB", "an ecb test has no IV"),
        ("AESVS", "TDES", "TDES is not supported"),
        ("IV =", "AAD =", "line 7: the only fields"),
        ("[DECRYPT]\n\nCOUNT = 0\n", "", "a second KEY"),
    ] {
        assert_refused(read("a.rsp", RSP.replace(from, to), None), cause);
    }
    let huge = vec![b' '; (vectors::MAX_FILE_MIB << 20) as usize + 1];
    assert_refused(read("a.rsp", huge, None), "over the limit of 64 MiB");
}

#[test]
fn a_wrong_answer_is_located() -> Result<()> {
    let (report, _) = run(full_core(), read("a.rsp", RSP.replacen("197d", "197e", 1), None)?)?;
    assert_eq!((report.passed, report.failed), (1, 1));
    assert!(report.mismatches[0].starts_with("line 5, [ENCRYPT] COUNT = 0: block 0 of CIPHERTEXT"));
    Ok(())
}

#[test]
fn a_one_way_core_checks_half_a_file_but_answers_no_half_request() -> Result<()> {
    let core = Core { directions: vec![Direction::Encrypt], ..full_core().clone() };
    let sheet = read("a.rsp", RSP, None)?;
    sheet.check(&core)?;
    let (report, _) = run(&core, sheet)?;
    assert_eq!((report.passed, report.skipped), (1, 1));
    assert!(report.skipped_because.keys().all(|reason| reason.contains("cannot decrypt in cbc")));
    assert!(read("a.req", request_of(RSP), None)?.check(&core).is_err());

    let core = Core { key_bits: vec![Size::Bits256], ..full_core().clone() };
    let refusal = read("a.rsp", RSP, None)?.check(&core).unwrap_err();
    assert!(refusal.to_string().contains("keys of 256 bits, not 128"));
    Ok(())
}

#[test]
fn generated_suites_read_back_and_a_broken_monte_carlo_chain_fails() -> Result<()> {
    let core = Core { key_bits: vec![Size::Bits192], ..full_core().clone() };
    let mut chains = Vec::new();
    for sheet in suites::for_core(&core)? {
        let name = sheet.name.clone();
        let (written, text) = run(&core, sheet)?;
        assert_eq!(written.passed, written.cases, "{name}: {:?}", written.mismatches);
        if name == "CBCMCT192.rsp" {
            chains.push(text);
        } else if !name.contains("MCT") {
            assert_eq!(run(&core, read(&name, text, None)?)?.0.passed, written.cases, "{name}");
        }
    }
    let mut records: Vec<_> = chains[0].split("\n\n").map(str::to_owned).take(4).collect();
    records[3] = records[2].replace("COUNT = 0", "COUNT = 1");
    let (report, _) = run(&core, read("a.rsp", records.join("\n\n"), None)?)?;
    assert!(report.mismatches[0].contains("does not continue the Monte Carlo chain"));
    Ok(())
}

/// SP 800-38A, F.5.1, cut to 12 bits.
pub fn ctr_prompt() -> Value {
    let test = json!({ "tcId": 7, "key": KEY, "iv": "F0F1F2F3F4F5F6F7F8F9FAFBFCFDFEFF", "pt": "6bc0", "payloadLen": 12 });
    let group = json!({ "tgId": 3, "testType": "AFT", "direction": "encrypt", "keyLen": 128, "tests": [test] });
    json!({ "vsId": 1, "algorithm": "ACVP-AES-CTR", "revision": "1.0", "testGroups": [group] })
}

#[test]
fn the_first_rows_of_nists_monte_carlo_files_pass() -> Result<()> {
    let Some(folder) = testing::shared("vectors/cavp") else { return Ok(()) };
    for name in ["ECBMCT128.rsp", "CBCMCT192.rsp", "CFB128MCT256.rsp", "OFBMCT192.rsp"] {
        let text = fs::read_to_string(folder.join(name)).unwrap();
        let sampled = |record: &&str| {
            record
                .strip_prefix("COUNT = ")
                .is_none_or(|rest| rest.starts_with("0\n") || rest.starts_with("1\n"))
        };
        let sample: Vec<_> = text.split("\n\n").filter(sampled).collect();
        assert_eq!(run(full_core(), read(name, sample.join("\n\n"), None)?)?.0.passed, 4, "{name}");
    }
    Ok(())
}
