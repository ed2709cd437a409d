//! `cores`, `rtl`, `setup`, `encrypt` and `decrypt`, as a user runs them.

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

#[test]
fn no_output_replaces_the_key_the_input_or_another_output() -> Result<()> {
    let files: [(&str, &[u8]); 2] = [("key", KEY.as_bytes()), ("plain", b"text")];
    let folder = folder_with(&files)?;
    let path = |name| folder.path().join(name);
    fs::hard_link(path("key"), path("key-twin")).unwrap();
    fs::hard_link(path("plain"), path("plain-twin")).unwrap();
    for (target, link) in [("key", "key-link"), ("new", "new-link"), (".", "here")] {
        symlink(target, path(link)).unwrap();
    }
    let before = names(folder.path());
    for (arguments, words) in [
        ("plain -o key", "key is also the key file"),
        ("plain -o key-link", "the key file"),
        ("plain -o here/key-twin", "the key file"),
        ("plain >> key", "the key file"),
        ("plain --vcd key-twin", "the key file"),
        ("plain --vcd plain-twin", "is also the input"),
        ("--vcd plain < plain", "is also standard input"),
        ("plain >> plain", "plain is also the input"),
        ("-o /dev/stdout < plain >> plain", "is also standard input"),
        ("plain -o new --vcd new-link", "is also the output"),
        ("plain -o here/new --vcd new", "is also the output"),
        ("plain --vcd plain-twin -o new", "is also the input"),
        ("plain --vcd -", "give it a name"),
    ] {
        let line = format!("encrypt --core aes128_round_enc --mode ecb --key-file key {arguments}");
        assert_error(&mut in_shell(&folder, &line), 2, words);
        assert_eq!(names(folder.path()), before);
        assert!(files.iter().all(|(name, bytes)| read(&folder, name) == *bytes), "{line}");
    }
    Ok(())
}

#[test]
fn no_report_replaces_the_verilog_and_none_is_named_dash() -> Result<()> {
    let (folder, core) = (Scratch::new()?, catalogue::find("aes128_round_enc")?);
    succeed(&folder, "rtl aes128_round_enc -o ip")?;
    for (line, words) in [
        ("prove --rtl ip --junit ip/bluedael_aes128_round_enc.v", "is also the Verilog"),
        ("prove aes128_round_enc --junit -", "standard output"),
        ("prove aes128_round_enc --write -", "standard output"),
        ("deliver aes128_round_enc -o -", "standard output"),
        ("rtl aes128_round_enc -o -", "standard output"),
    ] {
        assert_error(&mut bluedael(&folder, line), 2, words);
    }
    assert_eq!(names(folder.path()), ["ip"]);
    assert_eq!(Rtl::from_folder(core, &folder.path().join("ip"))?, Rtl::shipped(core)?);
    Ok(())
}

#[test]
fn a_finished_file_has_the_usual_permissions_or_those_it_had() -> Result<()> {
    let folder = folder_with(&[("old", b""), ("log", b"earlier")])?;
    fs::set_permissions(folder.path().join("old"), fs::Permissions::from_mode(0o664)).unwrap();
    for output in ["new", "old", "/dev/stdout >> log"] {
        let line = format!("encrypt --core aes128_round_enc --mode ecb --key KEY -o {output}");
        process::run(&mut in_shell(&folder, &line), minutes(20))?;
    }
    assert_eq!((mode(&folder, "new"), mode(&folder, "old")), (0o640, 0o664));
    assert_eq!(read(&folder, "log"), [b"earlier".to_vec(), read(&folder, "new")].concat());
    Ok(())
}

#[test]
fn a_key_in_the_wrong_place_is_not_echoed() -> Result<()> {
    let folder = Scratch::new()?;
    let spaced = format!("'{} {} {}'", &KEY[..8], &KEY[8..16], &KEY[16..]);
    for key in ["KEY", "0xKEY", "KEYg", &spaced] {
        for (line, words) in [
            ("encrypt --core aes_round --mode ecb --key-file ", "cannot read the key file"),
            ("encrypt --core aes_round --mode ecb --key-file=", "cannot read the key file"),
            ("encrypt --core aes_round --mode ecb --key KEY ", "cannot read"),
            ("encrypt --mode ecb --key KEY --core ", "no core called"),
            ("encrypt --core aes_round --key KEY --mode ", "invalid value"),
            ("vectors --core aes_round ", "cannot read"),
        ] {
            assert_error(&mut in_shell(&folder, &format!("{line}{key}")), 2, words);
        }
    }
    Ok(())
}

#[test]
fn a_key_file_is_read_in_utf_16_and_a_raw_one_is_named() -> Result<()> {
    let text = format!("\u{feff}{KEY}\r\n");
    let utf16: Vec<_> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let plain = hex::decode("6bc1bee22e409f96e93d7e117393172a").unwrap();
    let raw = hex::decode(KEY).unwrap();
    let folder =
        folder_with(&[("wide", &utf16), ("raw", &raw), ("empty", b"\n"), ("plain", &plain)])?;
    let line = |rest| format!("encrypt --core aes128_round_enc --mode ecb --padding none {rest}");
    for rest in ["--key-file wide plain -o out", "--key-file - plain -o out < wide"] {
        process::run(&mut in_shell(&folder, &line(rest)), minutes(20))?;
        assert_eq!(hex::encode(read(&folder, "out")), "3ad77bb40d7a3660a89ecaf32466ef97");
    }
    for (rest, words) in [
        ("--key-file raw plain", "the file is binary"),
        ("--key-file empty plain", "is empty"),
        ("--key-file - < wide", "cannot both come from standard input"),
    ] {
        assert_error(&mut in_shell(&folder, &line(rest)), 2, words);
    }
    Ok(())
}

#[test]
fn a_link_is_written_through_and_never_replaced() -> Result<()> {
    let folder = Scratch::new()?;
    symlink("real", folder.path().join("link")).unwrap();
    for _ in ["dangling", "leading to a file"] {
        succeed(&folder, "encrypt --core aes_round --mode ecb --key KEY -o link")?;
        assert!(folder.path().join("link").is_symlink());
        assert_eq!(read(&folder, "real").len(), 16);
    }
    Ok(())
}

#[test]
fn output_begins_before_the_input_ends() -> Result<()> {
    let folder = Scratch::new()?;
    let mut command = bluedael(&folder, "encrypt --core aes_round --mode ctr --key KEY --iv IV");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(&[0; CHUNK]).unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0; CHUNK]).unwrap();
    assert!(child.wait().unwrap().success());
    Ok(())
}

#[test]
fn an_interrupted_run_leaves_no_file() -> Result<()> {
    let folder = Scratch::new()?;
    let mut command =
        bluedael(&folder, "encrypt --core aes_round --mode ctr --key KEY --iv IV -o out");
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let mut input = child.stdin.take().unwrap();
    input.write_all(&[0; 3 * CHUNK]).unwrap();
    assert_eq!(names(folder.path()).len(), 1, "there should be a draft by now");
    assert_eq!(mode(&folder, &names(folder.path())[0]), 0o600);
    // SAFETY: `kill` takes no pointers.
    assert_eq!(unsafe { libc::kill(child.id() as i32, libc::SIGTERM) }, 0);
    assert_eq!(child.wait().unwrap().code(), Some(143));
    assert_eq!(names(folder.path()), [""; 0]);
    Ok(())
}

/// Takes a key, whose first byte picks what goes wrong next.
const BROKEN: &[u8] =
    b"module bluedael_aes_round(input clk, rst_n, key_valid, in_valid, input [255:0] key_data,
  input [127:0] in_data, output key_ready, in_ready, out_valid, output reg [127:0] out_data);
  assign {key_ready, in_ready, out_valid} = 3'b100;
  always @(posedge clk) if (key_valid) case (key_data[255:248])
    1: $finish;
    2: while (key_valid) out_data = out_data + $random;
  endcase
endmodule";

#[test]
fn a_core_or_simulator_that_hangs_or_dies_says_so() -> Result<()> {
    let folder = folder_with(&[("rtl/aes_round/broken.v", BROKEN)])?;
    assets::extract("catalogue", &folder.path().join("catalogue"))?;
    for (byte, words) in
        [("00", "the core hangs: in_ready"), ("01", "Verilator died"), ("02", "Verilator hangs")]
    {
        let mut command = bluedael(
            &folder,
            &format!("encrypt --core aes_round --mode ecb -o out --key {byte:0<32}"),
        );
        assert_error(
            command.env("BLUEDAEL_ROOT", folder.path()).env("BLUEDAEL_SIM_TIMEOUT", "1"),
            1,
            words,
        );
        assert_eq!(names(folder.path()), ["catalogue", "rtl"]);
    }
    Ok(())
}

/// Copies the shared cache's builds of a core, cuts them short, and encrypts with the copies.
fn a_damaged_build_is_made_again(simulator: &str, program: &str) -> Result<()> {
    let folder = Scratch::new()?;
    let line = format!("encrypt --core aes128_round_enc --mode ecb --key KEY --sim {simulator} -o");
    succeed(&folder, &format!("{line} sound"))?;
    let (shared, own) = (cache::folder()?, folder.path().join("cache"));
    fs::create_dir_all(own.join(simulator)).unwrap();
    for name in names(&shared).iter().filter(|name| *name != simulator) {
        symlink(shared.join(name), own.join(name)).unwrap();
    }
    for name in names(&shared.join(simulator)) {
        let (from, to) = (shared.join(simulator).join(&name), own.join(simulator).join(&name));
        if !name.contains("aes128_round_enc-") {
            symlink(from, to).unwrap();
        } else if let Ok(seal) = fs::read(from.join(".complete")) {
            output::write(to.join(".complete"), seal)?;
            fs::copy(from.join(program), to.join(program)).unwrap();
            fs::File::options().write(true).open(to.join(program)).unwrap().set_len(9000).unwrap();
        }
    }
    let mut again = bluedael(&folder, &format!("{line} again"));
    process::run(again.env("BLUEDAEL_CACHE", own), minutes(20))?;
    assert_eq!(read(&folder, "again"), read(&folder, "sound"));
    Ok(())
}

#[test]
fn a_damaged_verilator_build_is_made_again() -> Result<()> {
    a_damaged_build_is_made_again("verilator", "model.so")
}

#[test]
#[ignore = "links a Bluesim program twice"]
fn a_damaged_bluesim_build_is_made_again() -> Result<()> {
    if have("bsc") { a_damaged_build_is_made_again("bluesim", "bluesim") } else { Ok(()) }
}

#[test]
fn a_timeout_ends_a_tool_and_its_children() -> Result<()> {
    let folder = Scratch::new()?;
    let mut tool = Command::new("sh");
    tool.args(["-c", "(trap '' TERM; while :; do touch alive; sleep 0.05; done) & wait"])
        .current_dir(folder.path());
    let error = process::run(&mut tool, Duration::from_secs(1)).unwrap_err();
    assert!(error.to_string().contains("sh did not finish in 1 s"), "{error}");
    fs::remove_file(folder.path().join("alive")).unwrap();
    std::thread::sleep(Duration::from_millis(300));
    assert_eq!(names(folder.path()), [""; 0]);
    Ok(())
}

/// Stands for SymbiYosys: it puts a solver, which will not stop when asked, in a group of its own.
const STUBBORN: &str = r#"#!/bin/bash
set -m
sh -c 'trap "" TERM; echo $$ > "$BLUEDAEL_TOOLS/solver"; exec sleep 120' &
wait
"#;

#[track_caller]
fn wait_for<T>(what: &str, poll: impl Fn() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        match poll() {
            Some(found) => return found,
            None => assert!(start.elapsed() < minutes(1), "waited in vain for {what}"),
        }
        std::thread::sleep(Duration::from_millis(20));
    }
}

#[test]
fn no_solver_outlives_a_killed_proof() -> Result<()> {
    for signal in [libc::SIGTERM, libc::SIGKILL] {
        let folder = folder_with(&[("bin/sby", STUBBORN.as_bytes())])?;
        let path = |name| folder.path().join(name);
        fs::set_permissions(path("bin/sby"), fs::Permissions::from_mode(0o755)).unwrap();
        symlink(tools::find("yosys")?, path("bin/yosys")).unwrap();
        let mut command = bluedael(&folder, "prove aes128_round_enc -j 1");
        command.env("BLUEDAEL_TOOLS", folder.path()).env("TMPDIR", folder.path());
        let mut child = command.stderr(Stdio::null()).spawn().unwrap();
        let solver: u32 =
            wait_for("a solver", || fs::read_to_string(path("solver")).ok()?.trim().parse().ok());
        // SAFETY: `kill` takes no pointers.
        assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
        child.wait().unwrap();
        wait_for("the solver to end", || {
            let stat = fs::read_to_string(format!("/proc/{solver}/stat"));
            (!stat.is_ok_and(|stat| !stat.contains(") Z "))).then_some(())
        });
    }
    Ok(())
}
