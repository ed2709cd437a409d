//! The bridges from Wishbone and AHB-Lite: their proofs, other people's masters, and their delivery.

use std::fs;

use bluedael::catalogue::{self, Core};
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::testing::{self, Reach};
use bluedael::verilog::{self, Port};
use bluedael::{Result, cache, delivery, parallel, tools};
use regex::Regex;
use serde_json::{Value, json};

use crate::cli::{assert_error, bluedael, read, succeed};
use crate::peripherals::{cocotb, on_apb};
use crate::released::{copy_of_checkout, move_on, with_root};
use crate::suite::is_suite;

const BUSES: [&str; 2] = ["wishbone", "ahb"];

/// The name and the text of a bridge's module, as it is delivered with a core.
fn delivered(core: &Core, bus: &str) -> Result<(String, String)> {
    let files = delivery::fixed_files(core, &Rtl::shipped(core)?, &[], "00")?;
    let name = format!("{}_{bus}_to_apb", core.top());
    let text = String::from_utf8_lossy(&files[&format!("bridges/{name}.v")]).into();
    Ok((name, text))
}

/// A peripheral behind a bridge, with ports of one name joined. It is AHB's only subordinate.
fn behind(core: &Core, bus: &str) -> Result<Rtl> {
    let mut rtl = Rtl::shipped(core)?;
    let (name, text) = delivered(core, bus)?;
    let modules = [rtl.top_module()?, verilog::modules(&text)?.remove(0)];
    let (mut ports, mut body) = (Vec::new(), String::new());
    for (index, module) in modules.iter().enumerate() {
        for Port { name, is_input, width } in &module.ports {
            let other = modules[1 - index].port(name);
            let is_driven =
                !is_input || other.is_some_and(|port| !port.is_input) || name == "hready";
            if index == 0 || other.is_none() {
                let way = if is_driven { "output" } else { "input" };
                let range = if *width > 1 { format!("[{}:0]", width - 1) } else { String::new() };
                ports.push(format!("{way} wire {range} {name}"));
            }
        }
        let pins: Vec<_> =
            module.ports.iter().map(|port| format!(".{0}({0})", port.name)).collect();
        body += &format!("{} part{index} ({});\n", module.name, pins.join(", "));
    }
    if bus == "ahb" {
        body += "assign hready = hreadyout;\n";
    }
    rtl.top = "bluedael_bridged".into();
    let top = format!("module {} ({});\n{body}endmodule\n", rtl.top, ports.join(", "));
    rtl.files.extend([(format!("{name}.v"), text), (format!("{}.v", rtl.top), top)]);
    Ok(rtl)
}

#[test]
fn a_peripheral_follows_the_rdl_behind_each_bridge_under_other_peoples_masters() {
    testing::each_within(Reach::Generators, on_apb, |core| {
        for bus in BUSES {
            let rtl = behind(core, bus)?;
            let mut plan = cocotb::plan(core, &rtl)?;
            let modules =
                if is_suite(core) { json!(["bridged"]) } else { json!(["peripheral", "bridged"]) };
            (plan["bus"], plan["modules"]) = (bus.into(), modules);
            cocotb::passes(&rtl, &plan, if is_suite(core) { 3 } else { 4 })?;
        }
        Ok(())
    });
}

#[test]
fn they_are_proved_and_pass_lint_but_are_not_cores() -> Result<()> {
    let folder = Scratch::new()?;
    let said = succeed(&folder, "prove wishbone_to_apb ahb_to_apb --no-reuse")?;
    for bus in BUSES {
        assert!(said.contains(&format!("{bus}_to_apb: 2 of 2 proofs pass, 1 of 1 wit")), "{said}");
        let file = succeed(&folder, &format!("rtl {bus}_to_apb -o ip"))?;
        let mut verilator = tools::command("verilator")?;
        verilator.args(["--lint-only", "-Wall", file.trim()]).current_dir(folder.path());
        process::run(&mut verilator, minutes(2))?;
    }
    assert!(!succeed(&folder, "cores --json")?.contains("_to_apb"));
    assert_error(&mut bluedael(&folder, "deliver ahb_to_apb"), 2, "no core called");
    Ok(())
}

#[test]
fn only_apb_peripherals_bring_them_and_all_compile_together() -> Result<()> {
    let folder = Scratch::new()?;
    let mut iverilog = tools::command("iverilog")?;
    iverilog.args(["-g2005", "-tnull"]).current_dir(folder.path());
    for core in catalogue::all()?.iter().filter(|core| core.registers.is_some()) {
        let files = delivery::fixed_files(core, &Rtl::shipped(core)?, &[], "00")?;
        let bridges: Vec<_> = files.keys().filter(|path| path.starts_with("bridges/")).collect();
        assert_eq!(bridges.len(), if on_apb(core) { 2 } else { 0 }, "{}", core.name);
        assert_eq!(files.contains_key("docs/bridges.md"), on_apb(core));
        for path in bridges {
            output::write(folder.path().join(path), &files[path])?;
            iverilog.arg(path);
        }
    }
    process::run(&mut iverilog, minutes(2)).map(drop)
}

/// The bridge, a pattern with one match in its Verilog, what replaces it, and a property that then fails.
const BUGS: &[(&str, &str, &str, &str)] = &[
    ("wishbone", r"assign wb_err_o =[^;]*;", "assign wb_err_o = 1'b0;", "answer_ends_its_transfer"),
    ("wishbone", r"(wb_ack_o =\s+)wb_cyc_i && wb_stb_i &&", "$1", "answers_only_a_strobe"),
    // An abandoned transfer's answer goes to the next one.
    ("wishbone", r"(wb_ack_o =[^;]*) phase == 2'd1 &&", "$1", "answer_ends_its_transfer"),
    ("wishbone", r"(set_up = phase == 2'd0) && wb_cyc_i", "$1", "transfer_starts_once"),
    (
        "wishbone",
        "<= heldData_D_IN;",
        "<= heldData_D_IN == 32'h12345678 ? 32'd0 : heldData_D_IN;",
        "request_is_steady",
    ),
    ("wishbone", r"(__h\d+), wb_tga_i", "$1, 3'd0", "wishbone_request_is_passed_on"),
    ("wishbone", r"\? 32'd0 : wb_dat_i", "? heldData : wb_dat_i", "no_word_is_kept"),
    ("ahb", r"(assign hresp =[^;]*)\|\|\s+phase == 2'd3", "$1", "error_takes_two_cycles"),
    ("ahb", r"(assign hreadyout =[^;]*) && !pslverr", "$1", "error_is_passed_back"),
    ("ahb", r"(take_address =\s+)hready && ", "$1", "ahb_is_ready_unless_addressed"),
    ("ahb", r"\(htrans == 2'd2 \|\| htrans == 2'd3\)", "htrans == 2'd2", "transfer_starts_once"),
    ("ahb", "4'b0011 <<", "4'b0001 <<", "ahb_request_is_passed_on"),
    ("ahb", r"~hprot\[0\], hnonsec", "~hprot[0], 1'b0", "ahb_request_is_passed_on"),
    (
        "ahb",
        "assign hrdata = ",
        "assign hrdata = prdata == 32'hdeadbeef ? 32'd0 : ",
        "data_is_passed_back",
    ),
];

#[test]
fn planted_bugs_break_each_bridge() -> Result<()> {
    let caught = |&(bus, pattern, replacement, property): &(&str, &str, &str, &str)| {
        let folder = Scratch::new()?;
        let file = succeed(&folder, &format!("rtl {bus}_to_apb -o ip"))?;
        let text = String::from_utf8(read(&folder, file.trim())).unwrap();
        let pattern = Regex::new(pattern).unwrap();
        assert_eq!(pattern.find_iter(&text).count(), 1, "{pattern}");
        output::write(folder.path().join(file.trim()), &*pattern.replace(&text, replacement))?;
        let mut prove = bluedael(&folder, "prove --rtl ip --no-witness");
        let finished = process::capture(&mut prove, minutes(5))?;
        assert_eq!(finished.status.unwrap().code(), Some(1), "{pattern}: {}", finished.tail());
        assert!(finished.stdout.contains(property), "{pattern}: {}", finished.stdout);
        Ok(())
    };
    parallel::try_map(parallel::default_jobs(), BUGS, caught).map(drop)
}

#[test]
#[ignore = "delivers and checks a peripheral, which takes minutes"]
fn a_delivery_with_bridges_is_checked_now_and_after_they_change() -> Result<()> {
    let work = Scratch::new()?;
    let deliver = "deliver aes128_cell4_apb -o ip --flow area";
    succeed(&work, deliver)?;
    let mut manifest: Value = serde_json::from_slice(&read(&work, "ip/manifest.json")).unwrap();
    for bus in BUSES {
        for (list, job) in [("proofs", "pins"), ("checks", "pins-witness"), ("checks", "structure")]
        {
            let mut jobs = manifest["results"][list].as_array().unwrap().iter();
            assert!(jobs.any(|one| one["name"] == format!("{bus}_to_apb-{job}")), "{bus}: {job}");
        }
    }
    assert!(succeed(&work, "check ip")?.starts_with("PASS"));

    let root = copy_of_checkout()?;
    let commit = "git init -q && git add -A && git -c user.name=a -c user.email=a@b commit -qm a";
    let mut git = std::process::Command::new("sh");
    process::run(git.args(["-c", commit]).current_dir(root.path()), minutes(1))?;
    with_root(&root, &work, "release")?;
    move_on(&root)?;
    for path in ["rtl/ahb_to_apb/bluedael_ahb_to_apb.v", "catalogue/interfaces/groups/apb4.toml"] {
        let text = fs::read_to_string(root.path().join(path)).unwrap();
        let changed = text.replace("Access phase", "The second phase").replace("Generated", "Made");
        output::write(root.path().join(path), changed)?;
    }
    assert!(with_root(&root, &work, "check ip --list")?.contains("ahb_to_apb-pins-witness"));

    let path = "bridges/bluedael_aes128_cell4_apb_ahb_to_apb.v";
    let edited = [read(&work, &format!("ip/{path}")), b"// mine\n".into()].concat();
    output::write(work.path().join("ip").join(path), &edited)?;
    assert_error(&mut bluedael(&work, deliver), 2, "has been edited");
    manifest["files"][path] = cache::sha256(edited).into();
    output::write(work.path().join("ip/manifest.json"), manifest.to_string())?;
    assert!(
        succeed(&work, "check ip").unwrap_err().to_string().contains(&format!("{path} differs"))
    );
    Ok(())
}
