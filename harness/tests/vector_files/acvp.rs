//! ACVP prompts, expected results and registrations.

use super::*;

fn respond(prompt: &Value) -> Result<Value> {
    let (_, response) = run(full_core(), read("a.json", prompt.to_string(), None)?)?;
    Ok(serde_json::from_str(&response).unwrap())
}

#[test]
fn a_prompt_is_answered_in_its_envelope() -> Result<()> {
    let groups = json!([{ "tgId": 3, "tests": [{ "tcId": 7, "ct": "8740" }] }]);
    let set =
        json!({ "vsId": 1, "algorithm": "ACVP-AES-CTR", "revision": "1.0", "testGroups": groups });
    assert_eq!(respond(&ctr_prompt())?, set);
    let mut retyped = ctr_prompt();
    retyped["testGroups"][0]["tgId"] = "3".into();
    retyped["testGroups"][0]["tests"][0]["payloadLen"] = 12.0.into();
    assert_eq!(respond(&retyped)?, set);
    for header in [json!({ "acvVersion": "1.0" }), json!({ "url": "/sessions/1" })] {
        assert_eq!(
            respond(&json!([header, ctr_prompt(), ctr_prompt()]))?,
            json!([header, set, set])
        );
    }
    let compare = |expected: &str| {
        run(full_core(), read("a.json", ctr_prompt().to_string(), Some(expected))?)
    };
    assert_eq!(compare(&set.to_string())?.0.passed, 1);
    assert!(
        compare(&set.to_string().replace("8740", "8750"))?.0.mismatches[0]
            .starts_with("tgId 3, tcId 7")
    );
    assert!(compare(&set.to_string().replace(":7,", ":8,")).is_err());
    Ok(())
}

#[test]
fn expected_results_must_be_the_prompts_own() -> Result<()> {
    let results = |set: &str, tests: &str| {
        format!(r#"{{ {set} "testGroups": [{{ "tgId": 3, "tests": [{tests}] }}] }}"#)
    };
    let (right, wrong) = (r#"{"tcId": 7, "ct": "87 40"}"#, r#"{"tcId": 7, "ct": "0000"}"#);
    let prompt = ctr_prompt().to_string();
    for set in ["", r#""vsId": "1", "algorithm": "acvp-aes-ctr", "mode": "","#] {
        let sheet = read("a.json", &prompt, Some(&results(set, right)))?;
        assert_eq!(run(full_core(), sheet)?.0.passed, 1);
    }
    for (expected, cause) in [
        (results("", &format!("{wrong}, {right}")), "tcId 7 is a duplicate"),
        (results("", r#"{"tcId": 7, "ct": "0000", "ct": "8740"}"#), "\"ct\" is given twice"),
        (results(r#""vsId": 2,"#, right), "are for the vector set (vsId 2), not"),
        (results(r#""algorithm": "ACVP-AES-OFB","#, right), "ACVP-AES-OFB), not"),
        (results("", &format!("{right}, {}", right.replace("7,", "8,"))), "not in the prompt"),
        (results("", r#"{"tcId": 7, "ct": "8740", "pt": "0000"}"#), "another vector set"),
        (results("", r#"{"tcId": 7, "ct": "87:4"}"#), "ct is not hexadecimal"),
        (prompt.clone(), "ct is missing"),
    ] {
        assert_refused(read("a.json", &prompt, Some(&expected)), cause);
    }

    let mut second = ctr_prompt();
    second["vsId"] = 2.into();
    let reversed =
        format!("[{}, {}]", results(r#""vsId": 2,"#, wrong), results(r#""vsId": 1,"#, right));
    let sheet = read("a.json", json!([ctr_prompt(), second]).to_string(), Some(&reversed))?;
    let (report, _) = run(full_core(), sheet)?;
    assert!(report.passed == 1 && report.mismatches[0].contains("vsId 2"), "{report:?}");
    Ok(())
}

#[test]
fn no_field_of_a_prompt_is_ignored_wherever_it_stands() -> Result<()> {
    for level in ["", "/testGroups/0", "/testGroups/0/tests/0"] {
        let with = |name: &str, value: Value| {
            let mut prompt = ctr_prompt();
            let test = prompt["testGroups"][0]["tests"][0].as_object_mut().unwrap();
            test.remove("payloadLen");
            prompt.pointer_mut(level).unwrap()[name] = value;
            read("a.json", prompt.to_string(), None)
        };
        assert!(run(full_core(), with("payloadLen", 12.into())?)?.1.contains("\"8740\""));
        let (report, response) = run(full_core(), with("vendorNote", "x".into())?)?;
        assert!(response.contains("\"874C\"") && report.warnings[0].contains("vendorNote"));
        for (name, value, cause) in [
            ("incrementalCounter", json!(false), "decrementing"),
            ("incremental", json!("false"), "decrementing"),
            ("Direction", json!("decrypt"), "given twice"),
            ("mode", json!("GCM"), "the mode GCM"),
            ("conformances", json!(["RFC3686", "ECMA"]), "ECMA"),
            ("ivLen", json!(96), "ivLen is 96"),
            ("ivGen", json!("internal"), "ivGen is internal"),
            ("aad", json!("00"), "the field aad"),
        ] {
            assert_refused(with(name, value), cause);
        }
    }
    Ok(())
}

#[test]
fn an_iv_left_to_us_follows_rfc_3686_and_is_the_one_used() -> Result<()> {
    let mut prompt = ctr_prompt();
    prompt["testGroups"][0]["tests"][0].as_object_mut().unwrap().remove("iv");
    let answer = respond(&prompt)?["testGroups"][0]["tests"][0].take();
    assert!(answer["iv"].as_str().unwrap().ends_with("00000001"));
    prompt["testGroups"][0]["tests"][0]["iv"] = answer["iv"].clone();
    assert_eq!(respond(&prompt)?["testGroups"][0]["tests"][0]["ct"], answer["ct"]);
    Ok(())
}

#[test]
fn malformed_and_foreign_prompts_are_refused_by_cause() {
    let prompt = ctr_prompt().to_string();
    for (from, to, cause) in [
        ("AES-CTR", "AES-GCM", "ACVP-AES-GCM is not supported"),
        ("\"AFT\"", "\"MCT\"", "ctr mode has no Monte Carlo test"),
        ("\"AFT\"", "\"CTR\",\"incremental\":false", "decrementing counter"),
        (":12}", ":17}", "payloadLen is 17 bits"),
        (":128", ":256", "keyLen is 256"),
        ("\"1.0\"", "\"2.0\"", "revision 2.0"),
        ("AES-CTR", "AES-ECB", "payloadLen is 12 bits"),
        ("4f3c", "4f3", "tgId 3, tcId 7: key has an odd number"),
        ("\"pt\"", "\"ct\"", "pt is missing"),
        ("}]}]}", "", "cut off"),
        ("testGroups", "groups", "no test vectors"),
    ] {
        assert_refused(read("a.json", prompt.replace(from, to), None), cause);
    }
}

#[test]
fn the_registration_lists_what_the_core_can_do() {
    let engine = vectors::registration(full_core());
    let ecb = json!({ "algorithm": "ACVP-AES-ECB", "revision": "1.0", "direction": ["encrypt", "decrypt"], "keyLen": [128, 192, 256] });
    assert_eq!(engine[1], json!({ "isSample": false, "algorithms": [ecb] }));
    let has_schemes = |core| testing::has(core, "suite") || testing::has(core, "packets");
    for core in catalogue::all().unwrap().iter().filter(|core| !has_schemes(core)) {
        let delivered =
            template::render("delivery/acvp-registration.json", json!({ "core": core }));
        assert_eq!(delivered.unwrap(), format!("{:#}\n", vectors::registration(core)));
    }

    let core = Core {
        directions: vec![Direction::Encrypt],
        key_bits: vec![Size::Bits128],
        ..catalogue::find("aes_round_apb").unwrap().clone()
    };
    let algorithms = &vectors::registration(&core)[1]["algorithms"];
    let ecb = json!({ "algorithm": "ACVP-AES-ECB", "revision": "1.0", "direction": ["encrypt"], "keyLen": [128] });
    assert_eq!(algorithms[0], ecb);
    assert_eq!(algorithms[2]["algorithm"], "ACVP-AES-CFB128");
    assert_eq!(algorithms[4]["direction"], json!(["encrypt", "decrypt"]));
}
