//! Glue that forges a fact, or reaches into what it should only read, cannot make a job pass.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;

use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::prove::{self, Outcome, Verdict};
use bluedael::{Result, assets, catalogue};

use crate::cli::bluedael;
use crate::proofs::{planted, run};

/// The outcome of the quickest job that has pairings, with `glue` added. `a` and `b` are real facts.
fn with_glue(glue: &str) -> Result<Outcome> {
    let jobs = prove::plan_units()?;
    let mut job = jobs.into_iter().find(|job| job.name == "unit-sub_word_fast").unwrap();
    let claim = "  claim y_equals_model";
    let facts = "wire facts::sub_fact a = model.call.fact[0], b = model.call.fact[1];";
    assert!(job.script.contains(claim));
    job.script = job.script.replace(claim, &format!("{facts}\n{glue}\n{claim}"));
    Ok(run(&[job])?.0.remove(0))
}

#[test]
fn each_forged_fact_is_named_and_no_other() -> Result<()> {
    let honest = [
        ("chosen", "x[0] ? a : b"),
        ("indexed", "model.call.fact[x[2:0]]"),
        ("or_nothing", "x[0] ? a : '0"),
        ("reassembled", "{a.made, a.inverse, a.x, a.y}"),
    ];
    let forged = [
        ("chosen_apart", "{x[0] ? a[17:8] : b[17:8], x[1] ? a.y : b.y}"),
        ("constant", "{2'b10, 8'h00, 8'h00}"),
        ("from_a_register", "{a[17:1], live}"),
        ("in_one_case", "x == 32'h12345678 ? {a[17:8], b.y} : a"),
        ("made_of_nothing", "{1'b1, 17'(x[0] ? a : '0)}"),
        ("mixed", "{a[17:8], b.y}"),
        ("other_argument", "{a[17:16], a.x ^ 8'd1, a.y}"),
        ("other_direction", "{2'b11, a.x, a.y}"),
        ("swapped", "{a[17:16], a.y, a.x}"),
    ];
    let mut glue = String::new();
    for (name, fact) in honest.iter().chain(&forged) {
        glue += &format!("same_sub #(1) {name} ({fact}, '0);\n");
    }
    let outcome = with_glue(&glue)?;
    assert_eq!(outcome.verdict, Verdict::Error, "{outcome}");
    let complaints =
        forged.map(|(name, _)| format!("a fact that is not a call's own: {name}.first"));
    assert_eq!(outcome.failed, complaints);
    Ok(())
}

#[test]
fn glue_can_neither_drive_nor_preset_what_it_reads() -> Result<()> {
    let preset = "logic held; always_ff @(posedge clk) held <= x[0];
        function automatic logic preset(); held = 0; return 0; endfunction logic unused = preset();";
    for (glue, complaint) in [
        ("assign dut.x[0] = 0;", "check -assert"),
        ("assign model.inverse = 1;", "check -assert"),
        ("always_ff @(posedge clk) y_equals_model.holds <= 1;", "cannot assign to a net"),
        (preset, "a:init"),
        ("same_sub #(0) of_no_facts ('0, '0);", "at least one fact"),
    ] {
        let outcome = with_glue(glue)?;
        assert_eq!(outcome.verdict, Verdict::Error, "{glue}: {outcome}");
        assert!(outcome.failed.concat().contains(complaint), "{glue}: {outcome}");
    }
    Ok(())
}

/// What `prove --rtl` says of aes128_round_enc with one wrong result, when its glue ends with `item`.
fn prove_wrong_core_with(item: &str) -> Result<String> {
    let folder = Scratch::new()?;
    let (root, checkout) = (folder.path().join("root"), Path::new(env!("CARGO_MANIFEST_DIR")));
    assets::extract("formal", &root.join("formal"))?;
    for name in ["catalogue", "harness", "releases", "rtl"] {
        symlink(checkout.join(name), root.join(name)).unwrap();
    }
    let glue = root.join("formal/glue/loop.sv");
    let text = fs::read_to_string(&glue).unwrap();
    output::write(&glue, text.replace("endmodule", &format!("{item}\nendmodule")))?;

    let bug = "wire [127:0] right = $1; assign out_data = right == 128'd7 ? 128'd8 : right;";
    let core = catalogue::find("aes128_round_enc")?;
    planted(core, "", r"assign out_data =([^;]*);", bug)?.write(&folder.path().join("rtl"))?;
    let mut command =
        bluedael(&folder, "prove --rtl rtl --only key128 --no-witness --solver bitwuzla");
    let finished = process::capture(command.env("BLUEDAEL_ROOT", root), minutes(10))?;
    assert_eq!(finished.status.unwrap().code(), Some(1), "{}", finished.tail());
    Ok(finished.stdout + &finished.stderr)
}

/// The two facts contradict each other just when the core goes wrong, so the solver finds no fault.
#[test]
fn a_forgery_that_hides_a_wrong_result_is_found() -> Result<()> {
    let said =
        prove_wrong_core_with("same_sub #(1) alibi ({dut.right == 7, 17'd0}, {1'b1, 17'd1});")?;
    assert!(said.contains("not a call's own: glue.alibi.first"), "{said}");
    Ok(())
}

#[test]
fn glue_cannot_borrow_the_assumptions_of_a_checker() -> Result<()> {
    let said = prove_wrong_core_with(
        "axi_channel #(1, 1) alibi (top.clk, 1'b1, 1'b1, 1'b0, dut.right == 7, );",
    )?;
    assert!(said.contains("glue/loop.sv: glue may not use the module axi_channel"), "{said}");
    Ok(())
}
