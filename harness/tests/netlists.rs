//! `prove --netlist` as a user runs it. The kinds of netlist and of fault are in `src/gates/tests.rs`.

use std::fs;
use std::process::Command;

use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::{Result, catalogue, template, tools};
use serde_json::{Value, json};

use crate::cli::bluedael;
use crate::measure::library_in_parts;

const PROVE: &str = "prove aes128_round_enc";

/// The exit status, and all that was printed.
fn run(folder: &Scratch, line: &str) -> Result<(Option<i32>, String)> {
    let finished = process::capture(&mut bluedael(folder, line), minutes(10))?;
    Ok((finished.status.and_then(|status| status.code()), finished.stdout + &finished.stderr))
}

#[test]
fn a_cores_netlist_passes_and_a_changed_gate_does_not() -> Result<()> {
    let (folder, core) = (Scratch::new()?, catalogue::find("aes128_round_enc")?);
    let files = Rtl::shipped(core)?.write(&folder.path().join("a delivery/rtl"))?;
    fs::copy(tools::liberty()?, folder.path().join("all.lib")).unwrap();
    let script = "synth -noabc -top bluedael_aes128_round_enc; dfflibmap -liberty all.lib; \
                  abc -liberty all.lib -script +strash;amap; opt_clean -purge; write_verilog -noattr net.v";
    let mut yosys = tools::command("yosys")?;
    process::run(
        yosys.current_dir(folder.path()).args(["-q", "-p", script]).args(files),
        minutes(10),
    )?;
    library_in_parts(&folder)?;

    let values = json!({ "core": core, "top": core.top() });
    let script = template::render("delivery/prove_netlist.sh", values)?;
    output::write(folder.path().join("a delivery/prove_netlist.sh"), script)?;
    let mut shell = Command::new("sh");
    shell.current_dir(folder.path()).env("BLUEDAEL", env!("CARGO_BIN_EXE_bluedael"));
    shell.args([
        "a delivery/prove_netlist.sh",
        "net.v",
        "--json",
        "--liberty",
        "gates.lib.gz",
        "flops.lib",
    ]);
    let report: Value = serde_json::from_str(&process::run(&mut shell, minutes(10))?).unwrap();
    assert_eq!([&report["passed"], &report["netlist"]["verdict"]], [&json!(true), &json!("pass")]);
    assert_eq!(report["netlist"]["pairing"]["netlist_flops"], 266);

    let netlist = fs::read_to_string(folder.path().join("net.v")).unwrap();
    output::write(folder.path().join("bad.v"), netlist.replacen(" NAND2_X1", " NOR2_X1", 1))?;
    let (status, said) =
        run(&folder, &format!("{PROVE} --netlist bad.v --liberty all.lib --junit j.xml"))?;
    assert!(status == Some(1) && said.contains("FAIL (an output differs)"), "{said}");
    assert!(said.contains("\n  register ") || said.contains("\n  output "), "{said}");
    assert!(fs::read_to_string(folder.path().join("j.xml")).unwrap().contains("<failure"));
    let (status, said) = run(&folder, &format!("{PROVE} --netlist net.v --liberty gates.lib.gz"))?;
    assert!(status == Some(1) && said.contains("DFF_X1, an unknown cell"), "{said}");
    Ok(())
}

#[test]
fn verilog_that_the_proofs_refuse_is_no_reference() -> Result<()> {
    let (folder, core) = (Scratch::new()?, catalogue::find("aes128_round_enc")?);
    let mut rtl = Rtl::shipped(core)?;
    let top = rtl.files.get_mut(&format!("{}.v", rtl.top)).unwrap();
    *top = top.replace("endmodule", "reg late; always @(in_valid) late = out_ready; endmodule");
    rtl.write(&folder.path().join("rtl"))?;
    let files: Vec<_> = rtl.files.keys().map(|name| format!("rtl/{name}")).collect();
    let (status, said) = run(&folder, &format!("{PROVE} --rtl rtl --netlist {}", files.join(" ")))?;
    assert!(
        status == Some(1) && said.contains("not proved") && said.contains("out_ready"),
        "{said}"
    );
    Ok(())
}

#[test]
fn a_bad_call_or_file_is_refused() -> Result<()> {
    let folder = Scratch::new()?;
    output::write(
        folder.path().join("other.v"),
        "module other(input a, output y); assign y = a; endmodule",
    )?;
    for (line, cause) in [
        ("prove --netlist other.v", "name it first"),
        ("prove aes_round --pairs other.v", "--netlist"),
        ("prove aes_round --netlist other.v --only engine", "--only"),
        ("prove aes_round --netlist other.v --junit other.v", "would be overwritten"),
        ("prove aes_round --netlist absent.v", "cannot read absent.v"),
        ("prove aes128_round_enc --netlist other.v", "bluedael_aes128_round_enc' not found"),
    ] {
        let (status, said) = run(&folder, line)?;
        assert!(status == Some(2) && said.contains(cause), "{line}: {said}");
    }
    Ok(())
}
