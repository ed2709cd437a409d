//! `deliver` and `check`, and a delivery in the hands of someone who has only the folder.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use bluedael::catalogue::Core;
use bluedael::delivery::testbench::{self, Simulator};
use bluedael::delivery::{self, Files, Manifest, Trace, datasheet};
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::testing::{self, have};
use bluedael::verilog::Port;
use bluedael::{Result, cache, catalogue, measure, prove, tools};
use serde_json::{Value, json};

use crate::cli::{assert_error, bluedael, folder_with, names, read, succeed};
use crate::released::{copy_of_checkout, move_on, with_root};

/// The quickest core to deliver.
const CORE: &str = "aes128_round_enc";

fn contents(folder: &Path) -> Files {
    let mut files = Files::new();
    for name in names(folder) {
        let path = folder.join(&name);
        match path.is_dir() {
            true => files.extend(
                contents(&path)
                    .into_iter()
                    .map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
            ),
            false => drop(files.insert(name, fs::read(path).unwrap())),
        }
    }
    files
}

fn unpack(files: &Files) -> Result<Scratch> {
    folder_with(&files.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect::<Vec<_>>())
}

fn tool(folder: &Scratch, inner: &str, line: &str) -> Result<String> {
    let (name, arguments) = line.split_once(' ').unwrap();
    let mut command = tools::command(name)?;
    command
        .args(arguments.split(' '))
        .current_dir(folder.path().join(inner))
        .env("XDG_CACHE_HOME", folder.path());
    process::run(&mut command, minutes(20))
}

/// One delivery takes the better part of a minute, so it is put through everything in turn.
#[test]
fn a_delivery_is_made_checked_used_and_remade() -> Result<()> {
    let work = Scratch::new()?;
    let deliver = format!("deliver {CORE} -o ip --flow area --json");
    let manifest: Value = serde_json::from_str(&succeed(&work, &deliver)?).unwrap();
    let files = contents(&work.path().join("ip"));
    assert_eq!(manifest["files"].as_object().unwrap().len() + 1, files.len());
    let subjects: Vec<_> = manifest["results"]["simulations"]
        .as_array()
        .unwrap()
        .iter()
        .map(|run| &run["subject"])
        .collect();
    assert_eq!(subjects, ["rtl", "rtl", "netlist"]);
    let datasheet = String::from_utf8_lossy(&files["datasheet.html"]);
    assert!(
        datasheet.contains("<svg") && !datasheet.contains("://") && !datasheet.contains("<script")
    );

    let checks = manifest["results"]["checks"].as_array().unwrap();
    for kind in ["structure", "key128-block128-encrypt-witness", "netlist-area"] {
        let name = format!("{CORE}-{kind}");
        assert!(checks.iter().any(|one| one["name"] == name && one["status"] == "PASS"), "{name}");
    }
    assert!(files.contains_key("prove_netlist.sh"));

    let said = succeed(&unpack(&files)?, "check .")?;
    assert!(said.starts_with("PASS") && said.contains("Not verified: area"), "{said}");
    it_outlives_its_release_once_that_is_recorded(&work)?;
    tampering_fails_the_check(&files)?;
    the_receivers_tools_accept_it(&files)?;
    a_failure_or_an_interruption_leaves_it(&work, &deliver)?;
    assert_eq!(contents(&work.path().join("ip")), files);

    output::write(work.path().join("ip/files.f"), "stale")?;
    let litter = work.path().join("ip/rtl/.DS_Store");
    output::write(&litter, "")?;
    succeed(&work, &deliver)?;
    fs::remove_file(litter).expect("what was not the delivery's is kept");
    assert!(contents(&work.path().join("ip")) == files, "the same input gave other bytes");
    output::write(work.path().join("ip/tb/mine.v"), "")?;
    assert_error(&mut bluedael(&work, &deliver), 2, "tb/mine.v, which is not part of its delivery");
    Ok(())
}

fn it_outlives_its_release_once_that_is_recorded(work: &Scratch) -> Result<()> {
    let root = copy_of_checkout()?;
    let commit = "git init -q && git add -A && git -c user.name=a -c user.email=a@b commit -qm a";
    process::run(Command::new("sh").args(["-c", commit]).current_dir(root.path()), minutes(1))?;
    with_root(&root, work, "release")?;
    move_on(&root)?;
    assert!(with_root(&root, work, "release").unwrap_err().to_string().contains("commit your"));
    assert!(with_root(&root, work, "check ip --list")?.contains("-updated"));
    Ok(())
}

/// Inverts the first bit of `out_data`, but only for one value, which no vector has.
fn with_a_trojan(verilog: &str) -> String {
    let trigger = format!("assign out_data = (in_data == 128'h{}) ? 128'd1 :", "5a".repeat(16));
    assert!(verilog.contains("assign out_data ="));
    verilog.replacen("assign out_data =", &trigger, 1)
}

fn tampering_fails_the_check(files: &Files) -> Result<()> {
    let top = format!("rtl/bluedael_{CORE}.v");
    let check = |path: &str, edit: &dyn Fn(&str) -> String, forge_hash: bool, words: &str| {
        let mut files = files.clone();
        let text = edit(&String::from_utf8_lossy(files.get(path).map_or(&[][..], Vec::as_slice)));
        let mut manifest: Value = serde_json::from_slice(&files["manifest.json"]).unwrap();
        if forge_hash {
            manifest["files"][path] = cache::sha256(&text).into();
            manifest["rtl_edited"] = (path == top).into();
        }
        files.insert(path.into(), text.into_bytes());
        files.insert("manifest.json".into(), manifest.to_string().into_bytes());
        let finished =
            process::capture(&mut bluedael(&unpack(&files)?, "check . -j1"), minutes(20));
        finished.map(|finished| {
            assert!(
                finished.status.unwrap().code() == Some(1) && finished.stderr.contains(words),
                "{path}: {}",
                finished.tail()
            )
        })
    };
    let comment = |text: &str| format!("{text}// edited\n");
    check("datasheet.html", &comment, false, "datasheet.html does not have the SHA-256")?;
    check("rtl/extra.v", &comment, false, "rtl/extra.v is not in the manifest")?;
    check("rtl/extra.v", &comment, true, "no proof covers it")?;
    check("formal/spec/fips197.sv", &comment, true, "fips197.sv differs from this command's own")?;
    check(&testbench::source_path(&format!("bluedael_{CORE}")), &comment, true, "_tb.v differs")?;
    check(
        &top,
        &|text| text.replace("endmodule", "initial $display(1); endmodule"),
        true,
        "contains $display",
    )?;
    check(&top, &with_a_trojan, true, "a proof does not pass")
}

fn the_receivers_tools_accept_it(files: &Files) -> Result<()> {
    let (folder, top) = (unpack(files)?, format!("bluedael_{CORE}"));
    let job = files
        .keys()
        .find_map(|path| path.strip_prefix("formal/").filter(|name| name.starts_with("unit-")))
        .unwrap();
    assert!(tool(&folder, "formal", &format!("sby -f {job}"))?.contains("DONE (PASS"));

    tool(&folder, "", &format!("iverilog -o tb.vvp -c files.f tb/{top}_tb.v"))?;
    assert!(tool(&folder, "tb", "vvp -n ../tb.vvp")?.contains("PASS"));
    let vectors = String::from_utf8(read(&folder, &testbench::vectors_path(&top))).unwrap();
    output::write(folder.path().join("wrong.hex"), vectors.replace("70b4c55a", "70b4c55b"))?;
    output::write(
        folder.path().join("short.hex"),
        vectors.split("// A long burst").next().unwrap(),
    )?;
    for file in ["wrong.hex", "short.hex", "absent.hex"] {
        let error =
            tool(&folder, "", &format!("vvp -n tb.vvp +vectors={file}")).unwrap_err().to_string();
        assert!(error.contains("FAIL") && !error.contains("PASS"), "{error}");
    }
    if have("fusesoc") {
        for (target, sign) in [("lint", "verilator"), ("sim", "PASS: "), ("synth", "LUT4")] {
            let said = tool(
                &folder,
                "",
                &format!("fusesoc --cores-root . run --target {target} bluedael:aes:{CORE}"),
            )?;
            assert!(said.contains(sign), "{target}: {said}");
        }
    }
    Ok(())
}

fn a_failure_or_an_interruption_leaves_it(work: &Scratch, deliver: &str) -> Result<()> {
    let (edited, mut rtl) = (Scratch::new()?, Rtl::shipped(catalogue::find(CORE)?)?);
    rtl.files.entry(format!("{}.v", rtl.top)).and_modify(|text| *text = with_a_trojan(text));
    rtl.write(edited.path())?;
    let mut command = bluedael(&edited, &format!("deliver {CORE} -j1 --rtl . -o"));
    let finished = process::capture(command.arg(work.path().join("ip")), minutes(20))?;
    assert!(
        finished.status.unwrap().code() == Some(1) && finished.stderr.contains("waveform"),
        "{}",
        finished.tail()
    );

    let mut child = bluedael(work, deliver).stderr(Stdio::null()).spawn().unwrap();
    std::thread::sleep(Duration::from_secs(2));
    let signals = format!("kill -INT {0}; kill {0} || true", child.id());
    let sent = process::run(Command::new("sh").args(["-c", &signals]), minutes(1));
    assert!(!child.wait().unwrap().success());
    sent?;
    assert_eq!(names(work.path()), ["ip"]);
    Ok(())
}

#[test]
fn what_is_not_a_delivery_is_neither_replaced_nor_checked() -> Result<()> {
    let newer = br#"{ "format": "bluedael-delivery", "version": 2 }"#;
    let folder = folder_with(&[
        ("plain/notes.txt", b"mine"),
        ("web/manifest.json", b"{}"),
        ("newer/manifest.json", newer),
    ])?;
    let before = contents(folder.path());
    for (path, words) in [
        ("plain", "has no manifest.json"),
        ("web", "is not Bluedael's"),
        ("newer", "has version 2"),
    ] {
        assert_error(&mut bluedael(&folder, &format!("deliver aes_round -o {path}")), 2, words);
        assert_error(&mut bluedael(&folder, &format!("check {path}")), 2, words);
    }
    assert_error(
        &mut bluedael(&folder, "deliver aes_round -o plain/notes.txt"),
        2,
        "is not a folder",
    );
    assert_error(
        &mut bluedael(&folder, "deliver aes_round -o plain/notes.txt/ip"),
        2,
        "cannot create",
    );
    assert_eq!(contents(folder.path()), before);
    Ok(())
}

/// Enough for a datasheet, with no tool run but the simulator.
fn unproved_manifest(core: &Core) -> Result<Manifest> {
    let mut figures = json!(measure::simulate(core, &Default::default())?);
    figures["asic"] = json!({ "area": { "ge": 1 } });
    let manifest = json!({
        "format": "", "version": 1, "core": core.name, "top": core.top(), "bluedael": "", "rtl_edited": false, "tools": {}, "files": {},
        "results": { "proofs": [], "vectors": [], "simulations": [], "figures": figures },
    });
    Ok(serde_json::from_value(manifest).unwrap())
}

#[test]
fn the_datasheet_marks_code_and_warns_of_initial_tables() -> Result<()> {
    let notes = vec!["`a<b` & <i>, and a lone ` too".to_owned()];
    let core = Core { notes, ..catalogue::find(CORE)?.clone() };
    let mut rtl = Rtl::shipped(&core)?;
    let (manifest, trace) = (unproved_manifest(&core)?, Trace::record(&core, &rtl)?);
    let page = datasheet::render(&core, &rtl, &manifest, &trace, &Default::default())?;
    assert!(page.contains("<li><code>a&lt;b</code> &amp; &lt;i&gt;, and a lone ` too</li>"));
    assert!(page.matches('`').count() == 1 && !page.contains("ASIC"));
    assert!(delivery::constraints(&core, &trace.layout, None)?.contains("\nset_units -time ns\n"));

    rtl.files.extend(Rtl::shipped(catalogue::find("aes128_loop_ram")?)?.files);
    let page = datasheet::render(&core, &rtl, &manifest, &trace, &Default::default())?;
    assert!(
        page.contains("ASIC synthesis tools ignore") && page.contains("_dual_port_rom.v</code>.")
    );
    Ok(())
}

#[test]
fn every_core_has_a_passing_testbench_a_datasheet_and_constraints() {
    testing::each_within(
        testing::Reach::Sampled,
        |core| core.listed,
        |core| {
            let rtl = Rtl::shipped(core)?;
            let trace = Trace::record(core, &rtl)?;
            let page = datasheet::render(
                core,
                &rtl,
                &unproved_manifest(core)?,
                &trace,
                &Default::default(),
            )?;
            let constraints = delivery::constraints(core, &trace.layout, None)?;
            let meanings = datasheet::port_meanings(core)?;
            for (Port { name, .. }, _) in &trace.layout.ports {
                assert!(
                    meanings.contains_key(name),
                    "{name} of {} is not in its interface",
                    core.name
                );
                assert!(
                    page.contains(&format!("<code>{name}</code>")) && constraints.contains(name),
                    "{name} of {}",
                    core.name
                );
            }
            let vectors =
                testbench::vectors(&trace.layout, &trace.scenes[..trace.known_answers.min(2)])?;
            testbench::run(Simulator::Icarus, &rtl, None, &vectors).map(drop)
        },
    );
}

#[test]
fn a_peripheral_brings_its_software_and_compiles_beside_its_engine() -> Result<()> {
    let mut both = Files::new();
    for name in ["aes_round", "aes_round_apb"] {
        let core = catalogue::find(name)?;
        let rtl = Rtl::shipped(core)?;
        let files = delivery::fixed_files(core, &rtl, &prove::plan(core, &rtl)?, "00")?;
        for path in [
            "driver/bluedael.c",
            "driver/bluedael_regs.h",
            "regs/modes_apb.md",
            "regs/modes_apb.xml",
        ] {
            assert_eq!(files.contains_key(path), !core.is_engine(), "{name}: {path}");
        }
        both.extend(
            files
                .into_iter()
                .map(|(path, bytes)| (path.replace("files.f", &format!("{name}.f")), bytes)),
        );
    }
    let folder = unpack(&both)?;
    tool(
        &folder,
        "",
        "iverilog -o both.vvp -c aes_round.f -c aes_round_apb.f tb/bluedael_aes_round_tb.v tb/bluedael_aes_round_apb_tb.v",
    )?;
    tool(&folder, "driver", "cc -std=c99 -ffreestanding -Wall -Werror -c bluedael.c").map(drop)
}

#[test]
fn a_suite_peripheral_brings_the_whole_driver_and_registers_its_ten_modes() {
    testing::each_core(
        |core| testing::has(core, "suite"),
        |core| {
            let files = delivery::fixed_files(core, &Rtl::shipped(core)?, &[], "00")?;
            let map = core.registers.as_ref().unwrap();
            for path in ["docs/suite.md", &format!("regs/{map}.md"), &format!("regs/{map}.xml")] {
                assert!(files.contains_key(path), "{path}");
            }
            let registration = format!("{:#}\n", bluedael::vectors::registration(core));
            assert_eq!(
                String::from_utf8_lossy(&files["vectors/acvp-registration.json"]),
                registration
            );
            let sources = "bluedael.c bluedael_schemes.c bluedael_slots.c";
            let line = format!("cc -std=c99 -shared -fPIC -Wl,--no-undefined {sources}");
            tool(&unpack(&files)?, "driver", &line).map(drop)
        },
    );
}
