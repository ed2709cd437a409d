//! `encrypt`, `decrypt`, `mac` and `cores` on a core that takes packets, as a user runs them.

use aes::Aes128;
use aes::cipher::consts::U12;
use aes_gcm::{AeadInPlace, AesGcm, KeyInit};
use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::testing::{self, Reach, each_within};
use bluedael::{Result, catalogue};
use serde_json::{Value, json};

use super::takes_packets;
use crate::cli::{assert_error, bluedael, folder_with, in_shell, names, read, succeed};
use crate::common::Noise;

/// What `KEY` stands for in a command line.
const KEY: [u8; 16] = 0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes();
const NONCE: &str = "000102030405060708090a0b";
/// How much the commands hand to the hardware at a time.
const CHUNK: usize = 64 * 1024;

/// RustCrypto's ciphertext and tag.
fn sealed(aad: &[u8], plain: &[u8]) -> Vec<u8> {
    let (nonce, mut text) = (hex::decode(NONCE).unwrap(), plain.to_vec());
    let cipher = AesGcm::<Aes128, U12>::new(&KEY.into());
    let tag = cipher.encrypt_in_place_detached(nonce[..].into(), aad, &mut text).unwrap();
    [&text[..], &tag].concat()
}

/// Encrypts a file, and decrypts through standard streams.
fn round_trip(core: &str, simulator: &str, [aad, text, tag]: [usize; 3]) -> Result<()> {
    let mut noise = Noise(38);
    let (aad, plain) = (noise.bytes(aad), noise.bytes(text));
    let theirs = &sealed(&aad, &plain)[..text + tag];
    let folder = folder_with(&[("aad", &aad), ("plain", &plain), ("theirs", theirs)])?;
    let options = format!(
        "--core {core} --sim {simulator} --mode gcm --key KEY --iv {NONCE} --aad-file aad --tag-bytes {tag}"
    );
    succeed(&folder, &format!("encrypt {options} plain -o ours"))?;
    assert!(read(&folder, "ours") == theirs, "{options}");
    process::run(
        &mut in_shell(&folder, &format!("decrypt {options} < theirs > back")),
        minutes(5),
    )?;
    assert!(read(&folder, "back") == plain, "{options}");
    Ok(())
}

#[test]
fn gcm_matches_rust_crypto() {
    each_within(Reach::Sampled, takes_packets, |core| {
        let shapes = [[0, 0, 16], [20, 45, 12], [16, 0, 4], [CHUNK + 17, CHUNK + 33, 16]];
        shapes.into_iter().try_for_each(|shape| round_trip(&core.name, "verilator", shape))
    });
}

mod in_bluesim {
    use super::*;

    #[test]
    fn gcm_matches_rust_crypto() {
        if testing::have("bsc") {
            each_within(Reach::Generators, takes_packets, |core| {
                round_trip(&core.name, "bluesim", [20, 45, 16])
            });
        }
    }
}

#[test]
fn a_wrong_tag_releases_no_plaintext_and_leaves_no_file() {
    each_within(Reach::Generators, takes_packets, |core| {
        let folder = folder_with(&[("out", b"earlier"), ("text", &sealed(&[0], &[7; 45]))])?;
        let options = format!("--core {} --mode gcm --key KEY --iv {NONCE} --aad 01", core.name);
        for files in ["< text", "text -o out", "text -o new"] {
            let mut command = in_shell(&folder, &format!("decrypt {options} {files}"));
            assert_error(&mut command, 1, "the tag is wrong");
        }
        assert_eq!(read(&folder, "out"), b"earlier");
        assert_eq!(names(folder.path()), ["out", "text"]);
        Ok(())
    });
}

#[test]
fn mac_makes_and_checks_a_gmac() {
    each_within(Reach::Generators, takes_packets, |core| {
        let message = Noise(1).bytes(100);
        let (folder, tag) = (folder_with(&[("in", &message)])?, hex::encode(sealed(&message, &[])));
        let line = format!("mac --core {} --mode gmac --key KEY --iv {NONCE} in", core.name);
        assert_eq!(succeed(&folder, &line)?.trim(), tag);
        assert_eq!(succeed(&folder, &format!("{line} --verify {}", &tag[..24]))?.trim(), "OK");
        let mut forged = bluedael(&folder, &format!("{line} --verify {}", &tag[8..]));
        assert_error(&mut forged, 1, "the tag is wrong");
        Ok(())
    });
}

#[test]
fn what_the_core_lacks_is_refused_in_one_line() {
    testing::each_core(takes_packets, |core| {
        let folder = folder_with(&[("in", &[0; 32])])?;
        for (call, words) in [
            (format!("encrypt --mode gcm --iv {NONCE}00"), "takes IVs of 96 bits, not 104"),
            ("decrypt --mode gcm --iv 00".into(), "takes IVs of 96 bits, not 8"),
            ("mac --mode gmac --iv IV".into(), "takes IVs of 96 bits, not 128"),
            ("encrypt --mode gcm".into(), "needs one of 96 bits"),
            (format!("encrypt --mode gcm --iv {NONCE} --tag-bytes 5"), "the tag has 5 bytes"),
            (format!("encrypt --mode ccm --iv {NONCE}"), "no ccm mode; it has gcm, gmac"),
            ("encrypt --mode ctr --iv IV".into(), "no ctr mode; it has gcm, gmac"),
            ("mac --mode cmac".into(), "no cmac mode"),
        ] {
            let line = format!("{call} --core {} --key KEY in", core.name);
            assert_error(&mut bluedael(&folder, &line), 2, words);
        }
        Ok(())
    });
}

#[test]
fn cores_lists_it_for_gcm_and_gmac_alone() -> Result<()> {
    let folder = Scratch::new()?;
    for (need, meets) in
        [("", true), (" --mode gmac --direction both", true), (" --mode ctr", false)]
    {
        let listed: Vec<Value> =
            serde_json::from_str(&succeed(&folder, &format!("cores --json{need}"))?).unwrap();
        for core in catalogue::listed()?.into_iter().filter(|core| takes_packets(core)) {
            let entry = listed.iter().find(|entry| entry["name"] == core.name);
            let modes = entry.map(|entry| entry["modes"].clone());
            assert_eq!(modes, meets.then(|| json!(["gcm", "gmac"])), "{}{need}", core.name);
        }
    }
    Ok(())
}
