//! `vectors` for GCM, GMAC, CCM, CMAC and XTS.

use super::*;

const CORE: &str = "aes_suite_axi";
const ZEROS: &str = "00000000000000000000000000000000";

/// The second test case of GCM's specification, then the first with a wrong tag.
const GCM: &str = "# GCM Decrypt with keysize 128 test information

[Keylen = 128]
[IVlen = 96]
[PTlen = 128]
[AADlen = 0]
[Taglen = 128]

Count = 0
Key = 00000000000000000000000000000000
IV = 000000000000000000000000
CT = 0388dace60b6a392f328c2b971b2fe78
AAD =
Tag = ab6e47d42cec13bdf53a67b21257bddf
PT = 00000000000000000000000000000000

[Keylen = 128]
[IVlen = 96]
[PTlen = 0]
[AADlen = 0]
[Taglen = 32]

Count = 0
Key = 00000000000000000000000000000000
IV = 000000000000000000000000
CT =
AAD =
Tag = 58e2fccf
FAIL
";

/// The first example of SP 800-38C.
const CCM: &str = "Alen = 8
Nlen = 7
Tlen = 4

[Plen = 4]

Key = 404142434445464748494a4b4c4d4e4f
Nonce = 10111213141516

Count = 0
Adata = 0001020304050607
Payload = 20212223
CT = 7162015b4dac255d
";

/// The second vector of IEEE 1619, then a data unit of 130 bits.
const XTS: &str = "[ENCRYPT]

COUNT = 1
DataUnitLen = 256
Key = 1111111111111111111111111111111122222222222222222222222222222222
DataUnitSeqNumber = 219902325555
PT = 4444444444444444444444444444444444444444444444444444444444444444
CT = c454185e6a16936e39334038acef838bfb186fff7480adc4289382ecd6d394f0

COUNT = 2
DataUnitLen = 130
Key = 1111111111111111111111111111111122222222222222222222222222222222
DataUnitSeqNumber = 0
PT = 4444444444444444444444444444444440
CT = 0000000000000000000000000000000000
";

fn without(text: &str, starts: &[&str]) -> String {
    let is_kept = |line: &&str| !starts.iter().any(|start| line.starts_with(start));
    text.split_inclusive('\n').filter(is_kept).collect()
}

/// Runs the command on one file, and gives the exit status with all that it printed.
fn run(name: &str, text: &str, flags: &str) -> Result<(i32, String)> {
    let folder = folder_with(&[(name, text.as_bytes())])?;
    let line = format!("vectors --core {CORE} -j 1 {name} {flags}");
    let done = process::capture(&mut bluedael(&folder, line.trim()), process::minutes(20))?;
    Ok((done.status.and_then(|status| status.code()).unwrap(), done.stdout + &done.stderr))
}

#[track_caller]
fn assert_says((status, said): (i32, String), wanted: i32, words: &str) {
    assert!(
        status == wanted && said.contains(words),
        "not {wanted} with {words:?}: {status}, {said}"
    );
    assert!(wanted != 2 || said.lines().count() == 1, "{said}");
}

/// The first records of a CAVP file and of its last section, with NIST's own bytes.
fn sample_of(text: &str) -> String {
    let lower = text.to_lowercase();
    let starts: Vec<_> = lower.match_indices("\ncount").map(|(at, _)| at + 1).collect();
    let middle = starts[starts.len() * 2 / 3];
    // As far back as the last record before this section's brackets.
    let section = lower[..middle].rfind("\r\n\r\n[").filter(|&at| at > starts[0]);
    let from = section.map_or(middle, |at| at + 4);
    let later: Vec<_> = starts.iter().filter(|&&start| start >= from).collect();
    [&text[..starts[6]], &text[from..*later[8]]].concat()
}

#[test]
fn samples_of_nists_cavp_files_pass_and_their_requests_get_nists_answers() -> Result<()> {
    let Some(nist) = testing::shared("vectors/cavp-suite") else { return Ok(()) };
    let files: [(_, &[_]); 8] = [
        ("GCM/gcmEncryptExtIV128", &["CT =", "Tag ="]),
        ("GCM/gcmDecrypt128", &["PT =", "FAIL"]),
        ("CCM/DVPT192", &["Payload =", "Result ="]),
        ("CCM/VADT256", &["CT ="]),
        ("CCM/VNT128", &["CT ="]),
        ("CMAC/CMACGenAES192", &["Mac ="]),
        ("CMAC/CMACVerAES256", &["Result ="]),
        ("XTS/tweak-hex/XTSGenAES256", &[]),
    ];
    let mut samples = Vec::new();
    for (path, answers) in files {
        let text = sample_of(&fs::read_to_string(nist.join(format!("{path}.rsp"))).unwrap());
        let name = path.rsplit('/').next().unwrap().to_lowercase();
        samples.push((format!("{name}.rsp"), text.clone()));
        samples.extend(
            (!answers.is_empty()).then(|| (format!("{name}.req"), without(&text, answers))),
        );
    }
    let folder = folder_with(&Vec::from_iter(samples.iter().map(|(a, b)| (&**a, b.as_bytes()))))?;
    let all = |ending| {
        let names = samples.iter().map(|(name, _)| &**name).filter(|name| name.ends_with(ending));
        Vec::from_iter(names).join(" ")
    };
    let report = succeed(&folder, &format!("vectors --core aes_suite_apb {}", all(".rsp")))?;
    assert!(report.ends_with("8 files on aes_suite_apb: 112 passed\n"), "{report}");
    succeed(&folder, &format!("vectors --core {CORE} {} -o out", all(".req")))?;
    let reason = regex::Regex::new(r" \(\d - .*\)").unwrap();
    for name in all(".req").replace(".req", ".rsp").split(' ') {
        let [ours, nists] = [&format!("out/{name}"), name].map(|path| read(&folder, path));
        let nists = String::from_utf8_lossy(&nists);
        assert_eq!(String::from_utf8_lossy(&ours), reason.replace_all(&nists, ""), "{name}");
    }
    Ok(())
}

/// Keeps a few tests of a few groups of an ACVP file, in its envelope.
fn thinned(path: &Path) -> Value {
    let mut document: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    let set = if document.is_array() { &mut document[1] } else { &mut document };
    let groups = set["testGroups"].as_array_mut().unwrap();
    *groups = groups.iter().step_by(groups.len().div_ceil(12)).cloned().collect();
    groups.iter_mut().for_each(|group| group["tests"].as_array_mut().unwrap().truncate(4));
    document
}

#[test]
fn samples_of_nists_prompts_get_their_expected_results() -> Result<()> {
    let Some(nist) = testing::shared("vectors/acvp-suite") else { return Ok(()) };
    for name in ["GCM", "GMAC", "CCM", "CMAC", "XTS"] {
        let [prompt, expected] = ["prompt", "expectedResults"]
            .map(|file| thinned(&nist.join(format!("{name}/{file}.json"))));
        let texts = [&prompt, &expected].map(Value::to_string);
        let folder =
            folder_with(&[("a.json", texts[0].as_bytes()), ("b.json", texts[1].as_bytes())])?;
        let skip = if name == "XTS" { " --skip-unsupported" } else { "" };
        let line = format!("vectors --core {CORE} a.json --expected b.json -o out.json{skip}");
        assert!(succeed(&folder, &line)?.contains(&format!("({name} AFT)")));
        let ours: Value = serde_json::from_slice(&read(&folder, "out.json")).unwrap();
        let groups = |document: &Value| {
            let set = document.get(1).unwrap_or(document);
            serde_json::from_str::<Vec<Value>>(&set["testGroups"].to_string().to_lowercase())
                .unwrap()
        };
        assert_eq!(ours.is_array(), prompt.is_array());
        let (ours, expected) = (groups(&ours), groups(&expected));
        assert!(ours.iter().all(|group| expected.contains(group)), "{name}");
        assert_eq!(ours.len() < expected.len(), name == "XTS");
    }
    Ok(())
}

#[test]
fn a_cavp_file_passes_however_it_was_saved_and_a_wrong_answer_is_located() -> Result<()> {
    let untitled = GCM.split_once('\n').unwrap().1;
    for text in [
        GCM.replace('\n', "\r\n"),
        GCM.to_uppercase().replace("\n\n", "\n").replace(" = ", "="),
        format!("\u{feff}[Acme] CCM Encrypt information [rev = 2]\n{}", untitled.to_lowercase()),
    ] {
        assert_says(run("a.rsp", &text, "")?, 0, "a.rsp: 2 passed (GCM ");
    }
    assert_says(run("a.rsp", GCM, "")?, 0, "(GCM Decrypt, GMAC Decrypt)");
    assert_says(run("a.rsp", GCM, "--mode gcm")?, 0, "2 passed (GCM Decrypt)");
    assert_says(run("a.req", &CCM.replace("7162015b4dac255d", "?"), "")?, 0, CCM);
    for (text, words) in [
        (GCM.replace("PT = 00", "PT = 01"), "line 9, Count = 0: block 0 of PT is 01"),
        (GCM.replace("bddf", "bdde"), "the file accepts the tag, but the core rejects it"),
        (GCM.replace("fccf", "fcce"), "the file rejects the tag, but the core accepts it"),
        (CCM.replace("255d", "255e"), "block 0 of CT"),
    ] {
        assert_says(run("a.rsp", &text, "")?, 1, words);
    }

    let request = without(CCM, &["CT"]);
    let other = CCM.replace("2223", "2224");
    let files = [("a.req", &*request), ("a.rsp", CCM), ("b.rsp", &other)];
    let folder = folder_with(&files.map(|(name, text)| (name, text.as_bytes())))?;
    let line = |expected| format!("vectors --core {CORE} a.req --expected {expected}");
    assert!(succeed(&folder, &line("a.rsp"))?.contains("1 passed"));
    assert_error(
        &mut bluedael(&folder, &line("b.rsp")),
        2,
        "does not answer the request's line 10",
    );
    let mut engine = bluedael(&folder, "vectors --core aes_round a.rsp");
    assert_error(&mut engine, 2, "CCM is not supported: aes_round has no ccm mode");
    Ok(())
}

#[test]
fn a_cavp_file_that_is_not_understood_is_refused_by_cause() -> Result<()> {
    let internal = without(&GCM.replace("Decrypt", "Encrypt"), &["IV =", "Tag =", "FAIL", "PT ="]);
    for (name, text, cause) in [
        ("gcmEncrypt128.rsp", GCM.into(), "header says Decrypt, but the file's name says Encrypt"),
        ("a.req", internal.replace("CT =", "PT ="), "an internally generated IV is not supported"),
        ("a.rsp", GCM.replace("AAD =\nTag = ab", "Salt = 00\nTag = ab"), "XPN is not supported"),
        ("a.rsp", GCM.replace("AAD =\nTag = ab", "Pad = 00\nTag = ab"), "line 13: the only fields"),
        (
            "a.rsp",
            GCM.replace("IVlen = 96", "IVlen = 104"),
            "IV has 12 bytes, but IVlen gives it 13",
        ),
        ("a.rsp", GCM.replace("= 32", "= 24").replace("fccf", "fc"), "the tag has 3 bytes"),
        ("a.rsp", GCM.replace("FAIL\n", ""), "no PT; is the file cut off?"),
        (
            "a.rsp",
            GCM.replace("0\n\n[Keylen", "0\nFAIL\n[Keylen"),
            "the tag fails, yet there is a PT",
        ),
        ("a.rsp", GCM[..GCM.rfind("Count").unwrap()].into(), "the last section has no records"),
        ("a.rsp", CCM.replace("Nlen = 7", "Nlen = 6").replace("1516", "15"), "nonce of 7 to 13"),
        ("a.rsp", CCM.replace("255d", ""), "CT has 6 bytes"),
        ("a.rsp", CCM.replace("Count = 0", "Count = 0\nNonce = 00"), "a second Nonce"),
        ("a.rsp", XTS.replace("2222", "1111"), "these are equal"),
        ("a.rsp", XTS.replace("[ENCRYPT]", ""), "before any [ENCRYPT] or [DECRYPT]"),
        ("a.rsp", XTS.into(), "a DataUnitLen that is not a whole number of bytes is not supported"),
    ] {
        assert_says(run(name, &text, "")?, 2, cause);
    }
    assert_says(run("a.rsp", CCM, "--mode cbc")?, 2, "--mode says cbc, but the fields are ccm's");
    assert_says(run("a.rsp", XTS, "--skip-unsupported")?, 0, "1 passed, 1 skipped");
    let answer = run("a.req", &without(XTS, &["CT"]), "--skip-unsupported")?;
    assert!(answer.1.starts_with(XTS.split("COUNT = 2").next().unwrap()), "{}", answer.1);
    assert!(!answer.1.contains("COUNT = 2"));
    Ok(())
}

/// The question of the first record of [`GCM`].
fn gcm_prompt() -> Value {
    let test = json!({
        "tcId": 1, "key": ZEROS, "iv": ZEROS[..24], "aad": "",
        "ct": "0388dace60b6a392f328c2b971b2fe78", "tag": "ab6e47d42cec13bdf53a67b21257bddf",
    });
    let group = json!({ "tgId": 1, "testType": "AFT", "direction": "decrypt", "tagLen": 128, "tests": [test] });
    json!({ "vsId": 2, "algorithm": "ACVP-AES-GCM", "revision": "1.0", "testGroups": [group] })
}

#[test]
fn no_field_of_a_schemes_prompt_is_ignored() -> Result<()> {
    let mixed = json!([{ "acvVersion": "1.0" }, gcm_prompt(), ctr_prompt()]);
    let folder = folder_with(&[("a.json", mixed.to_string().as_bytes())])?;
    let response = succeed(&folder, &format!("vectors --core {CORE} a.json"))?;
    let response: Value = serde_json::from_str(&response).unwrap();
    assert_eq!(response[1]["testGroups"][0]["tests"], json!([{ "tcId": 1, "pt": ZEROS }]));
    assert_eq!(response[2]["testGroups"][0]["tests"][0]["ct"], "8740");
    for (fields, cause) in [
        (json!({ "payloadLen": 127 }), "a payloadLen that is not a whole number of bytes"),
        (json!({ "aadLen": 8 }), "aad has 0 bytes, but aadLen gives it 1"),
        (json!({ "ivLen": 64 }), "iv has 12 bytes"),
        (json!({ "keyLen": 256 }), "keyLen is 256"),
        (json!({ "tagLen": 96 }), "tag has 16 bytes"),
        (json!({ "tagLen": null }), "tagLen is missing"),
        (json!({ "direction": "encrypt", "ivGen": "internal" }), "an internally generated IV"),
        (json!({ "salt": "01" }), "the field salt"),
        (json!({ "tweakValue": ZEROS }), "the field tweakValue"),
        (json!({ "testType": "MCT" }), "testType MCT is not supported"),
        (json!({ "conformances": ["RFC3686"] }), "RFC3686 among the conformances"),
    ] {
        let mut prompt = gcm_prompt();
        let group = prompt["testGroups"][0].as_object_mut().unwrap();
        group.extend(fields.as_object().unwrap().clone());
        assert_says(run("a.json", &prompt.to_string(), "")?, 2, cause);
    }
    let gmac = gcm_prompt().to_string().replace("GCM", "GMAC");
    assert_says(run("a.json", &gmac, "")?, 2, "the field ct");
    let test = json!({ "tcId": 1, "key": format!("{}{ZEROS}", "1".repeat(32)), "pt": ZEROS.repeat(2), "sequenceNumber": 1, "dataUnitLen": 128 });
    let group = json!({ "tgId": 1, "testType": "AFT", "direction": "encrypt", "tests": [test] });
    let xts = json!({ "algorithm": "ACVP-AES-XTS", "revision": "2.0", "testGroups": [group] })
        .to_string();
    assert_says(run("a.json", &xts, "")?, 2, "a dataUnitLen other than the payloadLen");
    assert_says(run("a.json", &xts.replace(":128", ":256"), "")?, 0, "1 answered (XTS AFT)");
    Ok(())
}

#[test]
fn expected_results_are_compared_field_by_field() -> Result<()> {
    let prompt = gcm_prompt().to_string();
    for (mut test, status, words) in [
        (json!({ "pt": ZEROS, "testPassed": true }), 0, ""),
        (json!({ "testPassed": false }), 1, "the file rejects the tag"),
        (json!({ "pt": ZEROS.replace("00", "01") }), 1, "tgId 1, tcId 1: block 0 of pt"),
        (json!({ "testPassed": true }), 2, "pt is missing"),
        (json!({ "pt": "00" }), 2, "pt has 1 bytes"),
        (json!({ "pt": ZEROS, "tag": ZEROS }), 2, "tag is not the prompt's"),
    ] {
        test["tcId"] = 1.into();
        let expected = json!({ "testGroups": [{ "tgId": 1, "tests": [test] }] }).to_string();
        let folder =
            folder_with(&[("a.json", prompt.as_bytes()), ("b.json", expected.as_bytes())])?;
        let line = format!("vectors --core {CORE} a.json --expected b.json");
        let done = bluedael(&folder, &line).output().unwrap();
        let said = String::from_utf8([done.stdout, done.stderr].concat()).unwrap();
        assert_says((done.status.code().unwrap(), said), status, words);
    }
    Ok(())
}

/// The numbers that a registration's list, or its range, allows.
fn domain(value: &Value) -> Vec<u64> {
    let number = |value: &Value| value.as_u64().unwrap();
    match &value[0] {
        range @ Value::Object(_) => (number(&range["min"])..=number(&range["max"]))
            .step_by(number(&range["increment"]) as usize)
            .collect(),
        _ => value.as_array().into_iter().flatten().map(number).collect(),
    }
}

#[test]
fn the_registration_has_each_scheme_with_the_lengths_that_it_allows() -> Result<()> {
    use bluedael::refmodel::Scheme;
    let registration = vectors::registration(bluedael::catalogue::find(CORE)?);
    let algorithms = &registration[1]["algorithms"].as_array().unwrap()[5..];
    let names = ["ACVP-AES-GCM", "ACVP-AES-GMAC", "ACVP-AES-CCM", "CMAC-AES", "ACVP-AES-XTS"];
    assert_eq!(Vec::from_iter(algorithms.iter().map(|one| &one["algorithm"])), names);
    for (scheme, entry) in Scheme::ALL.into_iter().zip(algorithms) {
        let entry = entry["capabilities"].get(0).unwrap_or(entry);
        let keys = Size::ALL.into_iter().filter(|&key| scheme.allows_key(key));
        assert_eq!(domain(&entry["keyLen"]), Vec::from_iter(keys.map(|key| key.bits() as u64)));
        let tags = (1..=16).filter(|&bytes| scheme.allows_tag(bytes)).map(|bytes| 8 * bytes as u64);
        assert_eq!(
            [domain(&entry["tagLen"]), domain(&entry["macLen"])].concat(),
            Vec::from_iter(tags)
        );
        for (name, allowed) in [
            ("ivLen", scheme.nonce_bytes()),
            ("aadLen", scheme.aad_bytes()),
            ("msgLen", scheme.aad_bytes()),
            ("payloadLen", scheme.text_bytes(13)),
        ] {
            let fits = |bits: &u64| bits.is_multiple_of(8) && allowed.contains(&(bits / 8));
            assert!(domain(&entry[name]).iter().all(fits), "{scheme} {name}");
        }
        assert_ne!(entry["ivGen"], "internal");
    }
    Ok(())
}
