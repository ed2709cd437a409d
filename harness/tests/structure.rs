//! `prove --rtl` refuses what its proofs do not model, and passes what an ordinary edit leaves.

use bluedael::output::{self, Scratch};
use bluedael::process::{self, Finished, minutes};
use bluedael::rtl::Rtl;
use bluedael::{Result, catalogue};
use regex::Regex;

use crate::cli::bluedael;

const SMALL: &str = "aes128_round_enc";

/// A core's Verilog, with the first match of each pattern in its top module replaced.
fn edited(core: &str, edits: &[(&str, &str)]) -> Result<Rtl> {
    let mut rtl = Rtl::shipped(catalogue::find(core)?)?;
    let text = rtl.files.get_mut(&format!("{}.v", rtl.top)).unwrap();
    for (pattern, replacement) in edits {
        let pattern = Regex::new(pattern).unwrap();
        assert!(pattern.is_match(text), "{core} has no {pattern}");
        *text = pattern.replace(text, *replacement).into();
    }
    Ok(rtl)
}

/// Runs the command on Verilog in the folder `rtl`, and returns all that it printed.
fn run(rtl: &Rtl, line: &str) -> Result<(Option<i32>, String)> {
    let folder = Scratch::new()?;
    rtl.write(&folder.path().join("rtl"))?;
    run_in(&folder, line)
}

fn run_in(folder: &Scratch, line: &str) -> Result<(Option<i32>, String)> {
    let Finished { status, stdout, stderr, .. } =
        process::capture(&mut bluedael(folder, line), minutes(20))?;
    Ok((status.and_then(|status| status.code()), stdout + &stderr))
}

/// `prove` fails with no proof passed, and names the rule at the line that is marked `/*!*/`.
fn assert_refused(core: &str, edits: &[(&str, &str)], rule: &str) -> Result<()> {
    let rtl = edited(core, edits)?;
    let file = format!("{}.v", rtl.top);
    let line = 1 + rtl.files[&file].lines().position(|line| line.contains("/*!*/")).unwrap();
    let (status, said) = run(&rtl, &format!("prove {core} --rtl rtl"))?;
    assert_eq!(status, Some(1), "{said}");
    assert!(said.contains(&format!("{file}:{line}: {rule}: ")) && !said.contains("PASS"), "{said}");
    Ok(())
}

#[test]
fn a_register_on_another_clock_is_refused() -> Result<()> {
    let edits = [
        (r"if \(state_EN\) state <= state_D_IN;", ""),
        ("endmodule", "always @(posedge rst_n) if (state_EN) state <= state_D_IN; /*!*/\n$0"),
        (r"assign out_data =\s+([^;]+);", "assign out_data = ~($1);"),
    ];
    assert_refused(SMALL, &edits, "clock")
}

#[test]
fn an_open_clock_pin_is_refused() -> Result<()> {
    assert_refused("aes128_loop_ram", &[(r"\.clk\(clk\)", ".clk() /*!*/")], "open")?;
    assert_refused("aes_round_apb", &[(r"\.clk\(pclk\)", ".clk() /*!*/")], "open")
}

#[test]
fn a_second_driver_is_refused() -> Result<()> {
    assert_refused(SMALL, &[("endmodule", "assign state_EN = in_valid; /*!*/\n$0")], "driver")
}

#[test]
fn a_select_out_of_range_is_refused() -> Result<()> {
    assert_refused(SMALL, &[(r"constants\[6:0\], 1'd0", "constants[6:-1] /*!*/")], "undefined")
}

#[test]
fn a_short_sensitivity_list_is_refused() -> Result<()> {
    let block = "reg taken; always @(out_ready) taken = $1; /*!*/\n assign taken_whas = taken;";
    assert_refused(SMALL, &[("assign taken_whas = ([^;]+);", block)], "sensitivity")
}

#[test]
fn verilog_cannot_tamper_with_its_proof() -> Result<()> {
    for (line, rule) in [
        ("always @* assume (0);", "construct"),
        ("assign top.live = 0;", "language"),
        ("`ifdef ABSTRACT `endif", "directive"),
        ("/* synopsys translate_off */", "pragma"),
    ] {
        assert_refused(SMALL, &[("endmodule", &format!("{line} /*!*/\n$0"))], rule)?;
    }
    Ok(())
}

#[test]
fn zeroize_covers_every_stored_bit() -> Result<()> {
    let hidden = "(* keep *) reg [255:0] saved [0:1];
        always @(posedge clk) if (key_valid) begin saved[0] <= key_data; saved[1] <= saved[0]; end
        $0";
    let in_blocks = "genvar g;
        for (g = 0; g < 1; g = g + 1) begin : lane
          always @(posedge clk) begin : inner reg kept; if (key_valid) kept <= key_data[g]; end
        end
        $0";
    for (registers, name) in [(hidden, "saved"), (in_blocks, "kept")] {
        let rtl = edited("aes_round", &[("endmodule", registers)])?;
        let (status, said) =
            run(&rtl, "prove aes_round --rtl rtl --only aes_round-zeroize --no-witness")?;
        assert_eq!(status, Some(1), "{said}");
        assert!(
            said.lines().any(|line| line.contains("property: ") && line.contains(name)),
            "{said}"
        );
    }
    Ok(())
}

#[test]
fn a_name_that_a_proof_needs_is_named() -> Result<()> {
    let mut rtl = edited(SMALL, &[])?;
    let text = rtl.files.get_mut(&format!("{}.v", rtl.top)).unwrap();
    *text = Regex::new(r"\bstate\b").unwrap().replace_all(text, "block_state").into();
    let (status, said) =
        run(&rtl, &format!("prove {SMALL} --rtl rtl --only encrypt --no-witness"))?;
    assert_eq!(status, Some(1), "{said}");
    assert!(said.contains("the proof needs a register, port or instance named `state`"), "{said}");
    Ok(())
}

/// A wrapper's connections to the core: a few of its pins, and all of them.
const SOME_PINS: &str = ".clk(clk), .in_data(data)";
const ALL_PINS: &str = ".clk(clk), .rst_n(on), .in_valid(on), .in_ready(ready), .in_data(data), \
    .in_key(data), .out_valid(valid), .out_ready(on), .out_data(result)";

/// Every ordinary edit at once: a single file with a byte-order mark, CRLF, a Latin-1 comment,
/// directives, guards and an unused wrapper; and a second wrapper in a file of its own.
fn ordinarily_edited(pins: &str) -> Result<Scratch> {
    let rtl = edited(SMALL, &[("endmodule", "// We never need parallel_case or $$display.\n$0")])?;
    let wrapper = |name: &str| {
        format!(
            "module {name} #(parameter WIDTH = 128) (
               input wire clk, on, input wire [WIDTH-1:0] data,
               output wire ready, valid, output wire [WIDTH-1:0] result);
               {} core ({pins});
             endmodule\n",
            rtl.top
        )
    };
    let mut text = "`resetall\n`timescale 1ns / 1ps\n".to_owned();
    for (index, module) in rtl.files.values().enumerate() {
        text += &format!("`ifndef PART_{index}_V\n`define PART_{index}_V\n{module}`endif\n");
    }
    text += &wrapper("top");
    let text = text.replace('\n', "\r\n");
    let folder = Scratch::new()?;
    let bytes = [b"\xef\xbb\xbf// Gepr\xfcft, \xa9\r\n", text.as_bytes()].concat();
    output::write(folder.path().join("rtl/everything.v"), bytes)?;
    output::write(folder.path().join("rtl/wrapper.v"), wrapper("my_wrapper"))?;
    Ok(folder)
}

#[test]
fn ordinary_edits_pass() -> Result<()> {
    let (status, said) =
        run_in(&ordinarily_edited(SOME_PINS)?, &format!("prove {SMALL} --rtl rtl"))?;
    assert_eq!(status, Some(0), "{said}");
    Ok(())
}

#[test]
fn a_unit_is_proved_on_its_own_text_when_modules_share_a_file() -> Result<()> {
    let mut rtl = edited(SMALL, &[])?;
    let sbox = rtl.files.get_mut(&format!("{}_sbox_fast.v", rtl.top)).unwrap();
    *sbox = sbox.replacen(" ^ ", " | ", 1);
    rtl.files = [("all.v".into(), rtl.files.values().cloned().collect())].into();
    let (status, said) =
        run(&rtl, &format!("prove {SMALL} --rtl rtl --only unit-sbox_fast --no-witness"))?;
    assert_eq!(status, Some(1), "{said}");
    assert!(said.contains("y_equals_model"), "{said}");
    Ok(())
}

#[test]
#[ignore = "makes and checks a whole delivery"]
fn ordinary_edits_are_delivered() -> Result<()> {
    let folder = ordinarily_edited(ALL_PINS)?;
    for line in [&format!("deliver {SMALL} --rtl rtl -o ip"), "check ip"] {
        let (status, said) = run_in(&folder, line)?;
        assert_eq!(status, Some(0), "{said}");
    }
    Ok(())
}

/// The Verilator command in the delivery's own README would stop at the same warning.
#[test]
#[ignore = "runs a delivery's proofs"]
fn verilog_that_verilator_warns_of_is_not_delivered() -> Result<()> {
    let folder = ordinarily_edited(SOME_PINS)?;
    let (status, said) = run_in(&folder, &format!("deliver {SMALL} --rtl rtl -o ip"))?;
    assert_eq!(status, Some(1), "{said}");
    assert!(said.contains("PINMISSING: rtl/everything.v:"), "{said}");
    assert!(!folder.path().join("ip").exists());
    Ok(())
}
