//! `cores`, `rtl`, `setup`, `encrypt` and `decrypt`, as a user runs them.

mod files;
mod processes;

use std::fs;
use std::io::{Read, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use bluedael::output::{self, Scratch};
use bluedael::process::{self, Finished, minutes};
use bluedael::refmodel::Rijndael;
use bluedael::rtl::Rtl;
use bluedael::testing::have;
use bluedael::{Mode, Result, Size, assets, cache, catalogue, tools};
use serde_json::{Value, json};

use crate::common::Noise;

const KEY: &str = "2b7e151628aed2a6abf7158809cf4f3c";
const IV: &str = "fffffffffffffffffffffffffffffffe";
/// How much `encrypt` reads at a time.
const CHUNK: usize = 96 * 1024;

/// The command in a folder. In `line`, KEY and IV stand for the constants.
pub fn bluedael(folder: &Scratch, line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bluedael"));
    command.args(line.replace("KEY", KEY).replace("IV", IV).split(' ')).current_dir(folder.path());
    command
}

pub fn succeed(folder: &Scratch, line: &str) -> Result<String> {
    process::run(&mut bluedael(folder, line), minutes(20))
}

pub fn folder_with(files: &[(&str, &[u8])]) -> Result<Scratch> {
    let folder = Scratch::new()?;
    files.iter().try_for_each(|(name, bytes)| output::write(folder.path().join(name), bytes))?;
    Ok(folder)
}

pub fn read(folder: &Scratch, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

pub fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().display().to_string()).collect();
    names.sort();
    names
}

fn mode(folder: &Scratch, name: &str) -> u32 {
    fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777
}

/// As [`bluedael`], through a shell, so that `line` can redirect.
pub fn in_shell(folder: &Scratch, line: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("umask 027; exec \"$0\" {}", line.replace("KEY", KEY));
    command.args(["-c", &script, env!("CARGO_BIN_EXE_bluedael")]).current_dir(folder.path());
    command
}

#[track_caller]
pub fn assert_error(command: &mut Command, status: i32, words: &str) {
    let Finished { status: ended, stdout, stderr, .. } =
        process::capture(command, minutes(20)).unwrap();
    assert_eq!(ended.and_then(|ended| ended.code()), Some(status), "{command:?}: {stderr}");
    assert!(
        stdout.is_empty() && stderr.lines().count() == 1 && stderr.contains(words),
        "{command:?}: {stderr}"
    );
    assert!(!stderr.contains(&KEY[..8]), "the key is in the message: {stderr}");
}

#[test]
fn cores_and_rtl_need_no_tool() -> Result<()> {
    let folder = Scratch::new()?;
    let bare = |line| {
        process::run(
            bluedael(&folder, line).env("PATH", "").env("BLUEDAEL_CACHE", "none"),
            minutes(1),
        )
    };
    let cores: Vec<Value> = serde_json::from_str(&bare("cores --json")?).unwrap();
    assert_eq!(cores.len(), catalogue::listed()?.len());
    assert_eq!(bare("cores")?.lines().count(), 1 + cores.len());
    let round = cores.iter().find(|core| core["name"] == "aes_round").unwrap();
    let expected = json!({
        "kind": "engine", "key_bits": [128, 192, 256], "block_bits": [128], "directions": ["encrypt", "decrypt"],
        "keying": "loaded", "data_width": 128, "key_width": 256, "backpressure": true,
        "modes": ["ecb", "cbc", "cfb", "ofb", "ctr"],
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(field, value)| assert_eq!(&round[field], value));

    bare("rtl aes_round -o new/folder")?;
    let core = catalogue::find("aes_round")?;
    assert_eq!(Rtl::from_folder(core, &folder.path().join("new/folder"))?, Rtl::shipped(core)?);
    assert_error(&mut bluedael(&folder, "rtl aes -o other"), 2, "no core called \"aes\"");
    assert_eq!(names(folder.path()), ["new"]);
    Ok(())
}

#[test]
fn setup_reports_a_version_for_every_pinned_tool() -> Result<()> {
    let report: Value = serde_json::from_str(&succeed(&Scratch::new()?, "setup --json")?).unwrap();
    for tool in tools::PINNED {
        let version = report["tools"][tool].as_str().unwrap();
        assert!(version.contains(|c: char| c.is_ascii_digit()), "{tool}: {version}");
    }
    assert!(Path::new(report["liberty"].as_str().unwrap()).is_file());
    Ok(())
}

#[test]
fn the_printed_path_has_the_tools_and_hides_none_of_the_users() -> Result<()> {
    let printed = succeed(&Scratch::new()?, "setup --print-path")?;
    let folder = Path::new(printed.trim_end());
    for own in ["python", "python3", "pip", "make", "openssl", "perl", "xz"] {
        assert!(!folder.join(own).exists(), "{own}");
    }
    for tool in ["sby", "boolector", "verilator"] {
        let mut command = Command::new(folder.join(tool));
        let said = process::run(command.arg("--version").env("PATH", "/bin"), minutes(1))?;
        assert_eq!(said.trim(), tools::version(tool)?);
    }
    Ok(())
}

#[test]
fn missing_tools_are_named() -> Result<()> {
    let folder = Scratch::new()?;
    let encrypt = "encrypt --core aes_round --mode ecb --key KEY";
    for (line, words) in [
        ("setup", "micromamba, mamba or conda"),
        (encrypt, "run `bluedael setup`"),
        (&format!("{encrypt} --sim bluesim"), "bsc is not on PATH"),
    ] {
        let mut command = bluedael(&folder, line);
        assert_error(
            command.env("PATH", "").env("BLUEDAEL_CACHE", "empty").env_remove("BLUEDAEL_TOOLS"),
            2,
            words,
        );
    }
    Ok(())
}

#[test]
fn files_match_openssl() -> Result<()> {
    let mut noise = Noise(2);
    let short = Mode::ALL.into_iter().flat_map(|mode| [(mode, 0), (mode, 32), (mode, 45)]);
    let long = [(Mode::Cbc, CHUNK - 1), (Mode::Cbc, CHUNK), (Mode::Ctr, CHUNK + 1)];
    for ((mode, length), size) in short.chain(long).zip(Size::ALL.into_iter().cycle()) {
        let (plain, key) = (noise.bytes(length), hex::encode(noise.bytes(size.bytes())));
        let folder = folder_with(&[("plain", &plain)])?;
        let mut openssl = tools::command("openssl")?;
        openssl.args([
            "enc",
            &format!("-aes-{size}-{mode}"),
            "-K",
            &key,
            "-iv",
            IV,
            "-in",
            "plain",
            "-out",
            "theirs",
        ]);
        process::run(openssl.current_dir(folder.path()), minutes(1))?;

        let iv = if mode == Mode::Ecb { "" } else { " --iv IV" };
        let options = format!("--core aes_round --mode {mode} --key {key}{iv}");
        succeed(&folder, &format!("encrypt {options} plain -o ours"))?;
        assert!(read(&folder, "ours") == read(&folder, "theirs"), "{mode}, {length} bytes");
        succeed(&folder, &format!("decrypt {options} ours -o ours"))?;
        assert!(read(&folder, "ours") == plain, "{mode}, {length} bytes");
    }
    Ok(())
}

#[test]
fn wide_blocks_are_padded_to_their_own_size() -> Result<()> {
    let folder = folder_with(&[("plain", b"Rijndael")])?;
    let options = "--core rijndael_round --mode ecb --key KEY --block-bits 256";
    succeed(&folder, &format!("encrypt {options} plain -o cipher"))?;
    let mut expected = [&b"Rijndael"[..], &[24; 24]].concat();
    Rijndael::new(&hex::decode(KEY).unwrap(), Size::Bits256).unwrap().encrypt(&mut expected);
    assert_eq!(read(&folder, "cipher"), expected);
    assert_eq!(succeed(&folder, &format!("decrypt {options} cipher"))?, "Rijndael");
    Ok(())
}

#[test]
fn an_encrypt_only_core_decrypts_stream_modes_alone() -> Result<()> {
    let folder = folder_with(&[("plain", b"sixteen bytes...")])?;
    let options = "--core aes128_round_enc --key KEY --iv IV";
    succeed(&folder, &format!("encrypt {options} --mode ctr plain -o cipher"))?;
    assert_eq!(
        succeed(&folder, &format!("decrypt {options} --mode ctr cipher"))?,
        "sixteen bytes..."
    );
    assert_error(
        &mut bluedael(&folder, &format!("decrypt {options} --mode cbc cipher")),
        2,
        "cannot decrypt in cbc",
    );
    let long_key = "encrypt --core aes128_round_enc --mode ecb --key KEYKEY plain";
    assert_error(&mut bluedael(&folder, long_key), 2, "128 bits, not 256");
    Ok(())
}

/// SP 800-38A, F.1.1, with the key in a file as an editor might save it.
fn known_answer_with_waveform(simulator: &str) -> Result<()> {
    let key = format!("\u{feff}{} {}\r\n\r\n", KEY[..16].to_uppercase(), &KEY[16..]);
    let plain = hex::decode("6bc1bee22e409f96e93d7e117393172a").unwrap();
    let folder = folder_with(&[("key", key.as_bytes()), ("plain", &plain)])?;
    let options =
        "--core aes_round --mode ECB --key-file key --padding none --vcd $(x);'.vcd --json";
    let report = succeed(&folder, &format!("encrypt {options} --sim {simulator} plain -o cipher"))?;
    assert_eq!(hex::encode(read(&folder, "cipher")), "3ad77bb40d7a3660a89ecaf32466ef97");
    assert_eq!(serde_json::from_str::<Value>(&report).unwrap()["bytes_out"], 16);
    assert_eq!(mode(&folder, "$(x);'.vcd"), 0o600);
    let waves = String::from_utf8(read(&folder, "$(x);'.vcd")).unwrap();
    assert!(
        waves.contains("out_data")
            && waves.contains(&format!("{:b}", 0x3ad77bb40d7a3660a89ecaf32466ef97_u128))
    );
    Ok(())
}

#[test]
fn verilator_writes_a_waveform() -> Result<()> {
    known_answer_with_waveform("verilator")
}

#[test]
fn bluesim_writes_a_waveform() -> Result<()> {
    if have("bsc") { known_answer_with_waveform("bluesim") } else { Ok(()) }
}

#[test]
fn bad_input_gets_one_line_and_changes_no_file() -> Result<()> {
    let files: [(&str, &[u8]); 4] = [
        ("blocks", &[0; CHUNK + 16]),
        ("empty", b""),
        ("out", b"earlier"),
        ("ragged", &[0xff; 17]),
    ];
    let folder = folder_with(&files)?;
    for (line, words) in [
        ("encrypt --mode ecb --key KEY00 blocks", "the key has 136 bits"),
        ("encrypt --mode ecb --key KEY0 blocks", "odd number"),
        ("encrypt --mode ecb --key KEYzz blocks", "character 33"),
        ("encrypt --mode ecb --key-file ragged blocks", "the key in ragged is not hex"),
        ("encrypt --mode ecb --key-file blocks blocks", "over 4096 bytes"),
        ("encrypt --mode ecb --key KEY --iv IV blocks", "takes no IV"),
        ("encrypt --mode cbc --key KEY blocks", "needs an IV"),
        ("encrypt --mode ctr --key KEY --iv 00 blocks", "the IV has 8 bits"),
        ("encrypt --mode ecb --key KEY --block-bits 256 blocks", "blocks of 128 bits, not 256"),
        ("encrypt --mode ecb --key KEY --block-bits 64 blocks", "128, 192 or 256"),
        ("encrypt --mode ecb --key KEY --padding none ragged", "17 bytes"),
        ("encrypt --mode ecb --key KEY absent", "cannot read absent"),
        ("encrypt --mode ecb --key KEY .", "is a folder"),
        ("encrypt --mode ecb --key KEY --vcd blocks blocks", "a file of its own"),
        ("encrypt --mode gcm --key KEY blocks", "ecb, cbc, cfb, ofb, ctr"),
        ("encrypt --mode ecb blocks", "--key"),
        ("encrypt --mode ecb --key 00 blocks KEY", "unexpected argument"),
        ("decrypt --mode ecb --key KEY ragged", "17 bytes"),
        ("decrypt --mode ecb --key KEY empty", "empty"),
        ("decrypt --mode ecb --key KEY blocks", "bad padding"),
    ] {
        assert_error(&mut bluedael(&folder, &format!("{line} --core aes_round -o out")), 2, words);
        assert_eq!(names(folder.path()), files.map(|(name, _)| name));
        assert!(files.iter().all(|(name, bytes)| read(&folder, name) == *bytes), "{line}");
    }
    let encrypt = "encrypt --mode ecb --key KEY empty --core";
    assert_error(&mut bluedael(&folder, &format!("{encrypt} des")), 2, "no core called \"des\"");
    assert_error(
        &mut bluedael(&folder, &format!("{encrypt} aes_round -o no/out")),
        2,
        "cannot write no/out",
    );
    assert_error(
        &mut bluedael(&folder, &format!("{encrypt} aes_round -o /dev/full")),
        2,
        "cannot write",
    );
    Ok(())
}
