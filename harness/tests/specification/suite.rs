//! The specifications of GCM, GMAC, CCM, CMAC and XTS, on a sample of NIST's vectors.

use std::collections::HashMap;
use std::fs;

use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::refmodel::{Envelope, Scheme};
use bluedael::testing::shared;
use bluedael::{Result, assets, tools};

use crate::common::Noise;

/// A message in its four segments, and its ciphertext. CMAC's data is its opening.
pub struct Vector {
    pub key: Vec<u8>,
    pub segments: [Vec<u8>; 4],
    pub ciphertext: Vec<u8>,
}

type Fields = HashMap<String, String>;
type Usable = fn(&Fields) -> bool;

/// About `wanted` of a file's records, each with the fields that it inherits.
pub fn sample(text: &str, wanted: usize, usable: Usable) -> Vec<Fields> {
    let (mut fields, mut records) = (Fields::new(), Vec::new());
    for paragraph in text.split("\r\n\r\n") {
        let items = paragraph.split(['\n', ',']).filter_map(|item| item.split_once('='));
        let plain = |word: &str| word.trim_matches([' ', '[', ']', '\r']).to_owned();
        fields.extend(items.map(|(name, value)| (plain(name), plain(value))));
        if paragraph.to_lowercase().contains("count") && usable(&fields) {
            records.push(fields.clone());
        }
    }
    records.iter().step_by(records.len() / wanted + 1).cloned().collect()
}

pub fn vector(scheme: Scheme, fields: &Fields) -> Vector {
    let get = |name: &str| hex::decode(&fields[name]).unwrap();
    let cut = |name, length: &str| get(name)[..fields[length].parse().unwrap()].to_vec();
    let (segments, ciphertext) = match scheme {
        Scheme::Gcm | Scheme::Gmac => (["IV", "AAD", "PT", "Tag"].map(get), get("CT")),
        Scheme::Ccm => {
            let (text, mut sealed) = (cut("Payload", "Plen"), get("CT"));
            let tag = sealed.split_off(text.len());
            ([get("Nonce"), cut("Adata", "Alen"), text, tag], sealed)
        }
        Scheme::Cmac => ([cut("Msg", "Mlen"), vec![], vec![], get("Mac")], vec![]),
        Scheme::Xts => ([get("i"), vec![], get("PT"), vec![]], get("CT")),
    };
    Vector { key: get("Key"), segments, ciphertext }
}

pub fn list(bytes: &[u8]) -> String {
    format!("{{{}}}", Vec::from_iter(bytes.iter().map(|byte| format!("8'd{byte}"))).join(","))
}

/// Each vector is sealed, opened, and opened with a wrong tag.
fn assert_specification_gives(scheme: Scheme, vectors: &[Vector]) -> Result<()> {
    let mut checks = Vec::new();
    for Vector { key, segments: [opening, aad, text, tag], ciphertext } in vectors {
        let (key, tweak_key) = key.split_at(key.len() / scheme.keys());
        let mut check = |decrypt: u8, text: &[u8], tag: &[u8], out: &[&[u8]]| {
            let given = [key, tweak_key, opening, aad, text, tag].map(list).join(", ");
            let scheme = scheme.name().to_uppercase();
            let out = list(&out.concat());
            checks.push(format!("is_same(run({scheme}, {decrypt}, {given}), {out})"));
        };
        check(0, text, &vec![0x5a; tag.len()], &[ciphertext, tag, &[0]]);
        check(1, ciphertext, tag, &[text, &[0]]);
        if let Some((last, rest)) = tag.split_last() {
            check(1, ciphertext, &[rest, &[last ^ 1]].concat(), &[text, &[2]]);
        }
    }
    assert_all_hold(&checks)
}

/// Evaluates constant expressions over the specifications.
pub fn assert_all_hold(checks: &[String]) -> Result<()> {
    let count = checks.len();
    assert!(count > 0);
    let top = format!(
        "{}module top import suite_terms::*, whole_messages::*; (output [{count}:1] agree);\n\
         localparam logic [{count}:1] AGREE = {{{}}};\nassign agree = AGREE;\nendmodule\n",
        concat!(include_str!("messages.sv"), include_str!("packets.sv")),
        checks.join(",\n"),
    );
    let work = Scratch::new()?;
    assets::extract("formal/spec", work.path())?;
    output::write(work.path().join("top.sv"), top)?;
    let script = "read_slang --top top --max-constexpr-steps 1000000000 fips197.sv sp800_38a.sv suite_terms.sv \
                  sp800_38b.sv sp800_38c.sv sp800_38d.sv sp800_38e.sv suite.sv packets.sv top.sv; eval -show agree";
    let mut yosys = tools::command("yosys")?;
    let log = process::run(yosys.args(["-p", script]).current_dir(work.path()), minutes(10))?;
    let found = log.lines().find_map(|line| line.strip_prefix("Eval result: \\agree = "));
    assert_eq!(found, Some(&*format!("{count}'{}.", "1".repeat(count))));
    Ok(())
}

#[test]
fn it_passes_nist_vectors_in_every_mode() -> Result<()> {
    let Some(folder) = shared("vectors/cavp-suite") else { return Ok(()) };
    let any = |_: &Fields| true;
    let whole_bytes = |fields: &Fields| fields["DataUnitLen"].parse::<u32>().unwrap() % 8 == 0;
    let files: [(_, _, Usable); 9] = [
        (Scheme::Gcm, "GCM/gcmEncryptExtIV128.rsp", any),
        (Scheme::Gmac, "GCM/gcmEncryptExtIV128.rsp", |fields| fields["PT"].is_empty()),
        (Scheme::Ccm, "CCM/VADT128.rsp", any),
        (Scheme::Ccm, "CCM/VNT192.rsp", any),
        (Scheme::Ccm, "CCM/VPT256.rsp", any),
        (Scheme::Ccm, "CCM/VTT128.rsp", any),
        (Scheme::Cmac, "CMAC/CMACGenAES256.rsp", |fields| fields["Mlen"].len() < 3),
        (Scheme::Xts, "XTS/tweak-hex/XTSGenAES128.rsp", whole_bytes),
        (Scheme::Xts, "XTS/tweak-hex/XTSGenAES256.rsp", whole_bytes),
    ];
    for (scheme, name, usable) in files {
        let records = sample(&fs::read_to_string(folder.join(name)).unwrap(), 7, usable);
        let vectors: Vec<_> = records.iter().map(|fields| vector(scheme, fields)).collect();
        assert_specification_gives(scheme, &vectors)?;
    }
    Ok(())
}

/// NIST's XTS files steal from one length of data unit only.
#[test]
fn it_steals_as_the_reference_model_does() -> Result<()> {
    let mut noise = Noise(38);
    let vectors = [17, 31, 33, 56].map(|length| {
        let (key, tweak, text) = (noise.bytes(32), noise.bytes(16), noise.bytes(length));
        let mut ciphertext = text.clone();
        let envelope = Envelope { scheme: Scheme::Xts, key: &key, nonce: &tweak, aad: &[] };
        envelope.seal(&mut ciphertext, &mut []).unwrap();
        Vector { key, segments: [tweak, vec![], text, vec![]], ciphertext }
    });
    assert_specification_gives(Scheme::Xts, &vectors)
}
