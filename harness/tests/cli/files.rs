//! No command loses a user's file or shows a key.

use super::*;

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
