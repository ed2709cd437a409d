//! `encrypt`, `decrypt`, `mac` and `cores` in the five new modes, as a user runs them.

use std::fs;

use aes::Aes128;
use aes::cipher::consts::{U8, U12};
use aes_gcm::{AeadInPlace, AesGcm, KeyInit};
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::{Result, tools};
use serde_json::{Value, json};

use crate::cli::{assert_error, bluedael, folder_with, in_shell, names, read, succeed};
use crate::common::Noise;

/// What `KEY` stands for in a command line.
const KEY: [u8; 16] = 0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes();
const NONCE: &str = "000102030405060708090a0b";
const TWEAK_KEY: &str = "000102030405060708090a0b0c0d0e0f";
const CORES: [&str; 2] = ["aes_suite_axi", "aes_suite_apb"];
/// How much the commands hand to the hardware at a time.
const CHUNK: usize = 64 * 1024;

fn sealed(cipher: impl AeadInPlace, aad: &[u8], plain: &[u8]) -> Vec<u8> {
    let (nonce, mut text) = (hex::decode(NONCE).unwrap(), plain.to_vec());
    let tag = cipher.encrypt_in_place_detached(nonce[..].into(), aad, &mut text).unwrap();
    [&text[..], &tag].concat()
}

/// Encrypts the file `plain` to `wanted` and back, as files and then through standard streams.
fn round_trip(folder: &Scratch, options: &str, wanted: &[u8]) -> Result<()> {
    output::write(folder.path().join("theirs"), wanted)?;
    for (command, from, to) in [("encrypt", "plain", "theirs"), ("decrypt", "theirs", "plain")] {
        for files in [format!("{from} -o ours"), format!("< {from} > ours")] {
            let line = format!("{command} {options} {files}");
            process::run(&mut in_shell(folder, &line), minutes(5))?;
            assert!(read(folder, "ours") == read(folder, to), "{line}");
        }
    }
    Ok(())
}

#[test]
fn gcm_and_ccm_match_rust_crypto() -> Result<()> {
    let mut noise = Noise(38);
    let lengths = [(0, 0), (20, 45), (CHUNK + 16, CHUNK + 16), (0xff00, 16)];
    for ((aad, text), core) in lengths.into_iter().zip(CORES.into_iter().cycle()) {
        let (aad, plain) = (noise.bytes(aad), noise.bytes(text));
        let folder = folder_with(&[("aad", &aad), ("plain", &plain)])?;
        let data = match aad.len() {
            20 => format!("--aad {}", hex::encode(&aad)),
            _ => "--aad-file aad".into(),
        };
        let options = format!("--core {core} --key KEY --iv {NONCE} {data}");
        let gcm = sealed(AesGcm::<Aes128, U12>::new(&KEY.into()), &aad, &plain);
        round_trip(&folder, &format!("{options} --mode gcm"), &gcm)?;
        let ccm = sealed(ccm::Ccm::<Aes128, U8, U12>::new(&KEY.into()), &aad, &plain);
        round_trip(&folder, &format!("{options} --mode ccm --tag-bytes 8"), &ccm)?;
    }
    Ok(())
}

#[test]
fn xts_matches_another_implementation_and_its_tweak_counts_little_endian() -> Result<()> {
    let keys = [KEY.to_vec(), hex::decode(TWEAK_KEY).unwrap()];
    let [first, second] = keys.map(|key| Aes128::new_from_slice(&key).unwrap());
    let (xts, mut noise) = (xts_mode::Xts128::new(first, second), Noise(38));
    let start = u128::from(u64::MAX) - 1;
    let shapes = [(16, None), (45, None), (CHUNK + 17, None), (2048, Some(512)), (100, Some(21))];
    for ((length, unit), core) in shapes.into_iter().zip(CORES.into_iter().cycle()) {
        let mut text = noise.bytes(length);
        let folder = folder_with(&[("plain", &text)])?;
        for (unit, tweak) in text.chunks_mut(unit.unwrap_or(length)).zip(start..) {
            xts.encrypt_sector(unit, tweak.to_le_bytes());
        }
        let unit = unit.map_or(String::new(), |bytes| format!("--unit-bytes {bytes}"));
        let tweak = hex::encode(start.to_le_bytes());
        let options = format!("--core {core} --mode xts --key KEY{TWEAK_KEY} --iv {tweak} {unit}");
        round_trip(&folder, &options, &text)?;
    }
    Ok(())
}

#[test]
fn macs_match_openssl_and_are_checked_by_the_hardware() -> Result<()> {
    let mut noise = Noise(38);
    let shapes = [(0, 128), (32, 192), (45, 256), (CHUNK, 128), (CHUNK + 16, 128)];
    for ((length, bits), core) in shapes.into_iter().zip(CORES.into_iter().cycle()) {
        let folder = folder_with(&[("data", &noise.bytes(length))])?;
        let key = hex::encode(noise.bytes(bits / 8));
        for (mode, cipher, iv) in [("cmac", "cbc", None), ("gmac", "gcm", Some("0102030405"))] {
            let mut openssl = tools::command("openssl")?;
            let line = format!("mac -cipher aes-{bits}-{cipher} -macopt hexkey:{key} -in data");
            openssl.args(line.split(' ')).args(iv.map(|iv| format!("-macopt=hexiv:{iv}")));
            let tag = process::run(openssl.arg(mode).current_dir(folder.path()), minutes(1))?;
            let tag = tag.trim().to_lowercase();

            let iv = iv.map_or(String::new(), |iv| format!(" --iv {iv}"));
            let line = format!("mac --core {core} --mode {mode} --key {key}{iv} data");
            assert_eq!(succeed(&folder, &line)?, format!("{tag}\n"));
            if length < CHUNK {
                let report = succeed(&folder, &format!("{line} --tag-bytes 8 --json"))?;
                assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["tag"], tag[..16]);
                assert_eq!(succeed(&folder, &format!("{line} --verify {}", &tag[..24]))?, "OK\n");
                let wrong = format!("{line} --verify {}", &tag[8..]);
                assert_error(&mut bluedael(&folder, &wrong), 1, "the tag is wrong");
            }
        }
    }
    Ok(())
}

#[test]
fn a_wrong_tag_releases_no_plaintext_and_leaves_no_file() -> Result<()> {
    // The long one is more than `decrypt` holds back in memory.
    for (mode, length) in [("gcm", (1 << 20) + 1), ("gcm", 45), ("ccm", 45)] {
        let folder = folder_with(&[("out", b"earlier"), ("text", &vec![7; length])])?;
        let options = format!("--core aes_suite_axi --mode {mode} --key KEY --iv {NONCE}");
        succeed(&folder, &format!("encrypt {options} --aad 00 text -o text"))?;
        let temporary = Scratch::new()?;
        for files in ["< text", "text -o out"].into_iter().take(if length > 45 { 1 } else { 2 }) {
            let mut command = in_shell(&folder, &format!("decrypt {options} --aad 01 {files}"));
            assert_error(command.env("TMPDIR", temporary.path()), 1, "the tag is wrong");
        }
        assert_eq!(read(&folder, "out"), b"earlier");
        assert_eq!(names(folder.path()), ["out", "text"]);
        assert_eq!(fs::read_dir(temporary.path()).unwrap().count(), 0);
    }
    Ok(())
}

#[test]
fn what_a_mode_forbids_gets_one_line() -> Result<()> {
    let files: [(&str, &[u8]); 3] =
        [("long", &[0; 1 << 16]), ("short", &[0; 15]), ("text", &[0; 40])];
    let folder = folder_with(&files)?;
    let gcm = format!("--mode gcm --key KEY --iv {NONCE}");
    let ccm = format!("--mode ccm --key KEY --iv {NONCE}");
    let xts = format!("--mode xts --key KEY{TWEAK_KEY} --iv {TWEAK_KEY}");
    for (line, words) in [
        ("encrypt --mode gcm --key KEY text".into(), "there is no IV"),
        (format!("encrypt --mode gcm --key KEY00 --iv {NONCE} text"), "the key has 136 bits"),
        (format!("encrypt {gcm} --tag-bytes 9 text"), "4, 8 or 12 to 16"),
        (format!("encrypt {gcm} --unit-bytes 16 text"), "takes no --unit-bytes"),
        (format!("encrypt {gcm} --block-bits 256 text"), "takes no --block-bits"),
        (format!("encrypt {gcm} --aad KEYz text"), "the associated data is not hex"),
        (format!("encrypt {gcm} --aad 00 --aad-file text text"), "cannot be used with"),
        (format!("encrypt {gcm} --aad-file - < text"), "cannot both come from standard input"),
        (format!("encrypt {gcm} --aad-file text short -o text"), "a file of its own"),
        (format!("decrypt {gcm} short"), "too few to end in a tag of 16"),
        (format!("decrypt {gcm} < short"), "too few to end in a tag of 16"),
        (format!("decrypt {ccm} < short"), "too few to end in a tag of 16"),
        (format!("encrypt {ccm}0c0d text"), "7 to 13 bytes"),
        (format!("encrypt {ccm} --tag-bytes 5 text"), "the tag has 5 bytes"),
        (format!("encrypt {ccm}0c long"), "at most 65535 bytes"),
        (format!("encrypt {ccm}0c < /dev/zero"), "at most 65535 bytes"),
        (format!("encrypt --mode xts --key KEYKEY --iv {TWEAK_KEY} text"), "two different keys"),
        (format!("encrypt --mode xts --key KEY --iv {TWEAK_KEY} text"), "two keys of 128 bits"),
        (format!("encrypt {xts}00 text"), "a tweak of 16 bytes"),
        (format!("encrypt {xts} short"), "the text has 15 bytes"),
        (format!("encrypt {xts} < /dev/null"), "the text has 0 bytes"),
        (format!("encrypt {xts} < /dev/zero"), "the text is too long"),
        (format!("encrypt {xts} --unit-bytes 0 text"), "--unit-bytes: "),
        (format!("encrypt {xts} --unit-bytes 32 text"), "the last data unit: the text has 8"),
        (format!("encrypt {xts} --unit-bytes 32 -o out < text"), "the last data unit"),
        (format!("encrypt {xts} --aad 00 text"), "takes no --aad"),
        (format!("encrypt {xts} --tag-bytes 16 text"), "takes no --tag-bytes"),
        ("encrypt --mode ecb --key KEY --aad-file text text".into(), "takes no --aad-file"),
        ("encrypt --mode cmac --key KEY text".into(), "`bluedael mac`"),
        ("mac --mode cmac --key KEY --iv 00 text".into(), "cmac takes no IV"),
        ("mac --mode gmac --key KEY text".into(), "there is no IV"),
        ("mac --mode cmac --key KEY --verify '' text".into(), "the tag has 0 bytes"),
        ("mac --mode cmac --key KEY --verify 00 --tag-bytes 2 text".into(), "--tag-bytes is 2"),
        ("mac --mode gcm --key KEY text".into(), "cmac, gmac"),
    ] {
        assert_error(&mut in_shell(&folder, &format!("{line} --core aes_suite_axi")), 2, words);
        assert_eq!(names(folder.path()), files.map(|(name, _)| name));
    }
    let line = "mac --core aes_round_axi --mode cmac --key KEY text";
    assert_error(&mut bluedael(&folder, line), 2, "has no cmac mode");
    Ok(())
}

#[test]
fn cores_lists_the_new_modes_and_chooses_by_them() -> Result<()> {
    let listed = |need: &str| -> Result<Vec<Value>> {
        Ok(serde_json::from_str(&succeed(&Scratch::new()?, &format!("cores --json{need}"))?)
            .unwrap())
    };
    let ten = json!(["ecb", "cbc", "cfb", "ofb", "ctr", "gcm", "gmac", "ccm", "cmac", "xts"]);
    assert_eq!(listed("")?.iter().filter(|core| core["modes"] == ten).count(), 2);
    // The two stream cores have GCM too.
    for (mode, cycles, count) in [("gcm", 14.0, 4), ("ccm", 28.0, 2)] {
        let cores = listed(&format!(" --mode {mode} --key-bits 256"))?;
        assert_eq!(cores.len(), count);
        assert_eq!(cores.iter().filter(|core| core["modes"] == ten).count(), 2);
        let axi = cores.iter().find(|core| core["name"] == "aes_suite_axi").unwrap();
        assert_eq!(axi["figures"]["cycles_per_block"], cycles);
    }
    assert_eq!(listed(" --mode xts --key-bits 192")?.len(), 0);
    Ok(())
}
