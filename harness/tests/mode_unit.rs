//! The five-mode peripherals' Verilog: which paths it lacks, and that their proofs notice bugs.

use bluedael::catalogue::{self, Bus, Core};
use bluedael::output::Scratch;
use bluedael::process::{self, minutes};
use bluedael::prove::{self, Subject, Verdict};
use bluedael::rtl::Rtl;
use bluedael::testing::{cores, each_core};
use bluedael::{Result, failed, tools};
use regex::{Captures, Regex};

/// Gives the signal a new value, in which `@` stands for its right one.
pub struct Bug {
    pub core: &'static str,
    pub what: &'static str,
    pub signal: &'static str,
    pub value: &'static str,
}

// unit_current is the mode's number, then a bit for decryption.
const QUICK_BUGS: [Bug; 1] = [Bug {
    core: "aes_round_apb",
    what: "CTR drops the carry out of the low word",
    signal: "unit_chaining_D_IN",
    value: "unit_current[3:1] == 3'd4 && engine_in_valid && &unit_chaining[31:0] && !engine_zeroize \
                ? {unit_chaining[127:32], 32'd0} : @",
}];

const MORE_BUGS: [Bug; 12] = [
    Bug {
        core: "aes_round_apb",
        what: "ECB encrypts when asked to decrypt",
        signal: "engine_in_decrypt",
        value: "@ && unit_current != 4'd1",
    },
    Bug {
        core: "aes_round_apb",
        what: "CBC encryption feeds nothing back",
        signal: "unit_chaining_EN",
        value: "@ && !(unit_current == 4'd2 && engine_out_ready && !engine_zeroize)",
    },
    Bug {
        core: "aes_round_apb",
        what: "CFB decrypts with the inverse cipher",
        signal: "engine_in_decrypt",
        value: "@ || unit_current == 4'd5",
    },
    Bug {
        core: "aes_round_apb",
        what: "OFB feeds the ciphertext back",
        signal: "unit_chaining_D_IN",
        value: "unit_current[3:1] == 3'd3 && engine_out_ready && !engine_zeroize ? @ ^ unit_masks[145:18] : @",
    },
    Bug {
        core: "aes_round_apb",
        what: "a refused read returns a word of a half-written key",
        signal: "prdata",
        value: "pslverr && !pwrite ? loader_words_0 : @",
    },
    Bug {
        core: "aes_round_apb",
        what: "the loader keeps a word of the key",
        signal: "loader_words_0_EN",
        value: "@ && !(engine_key_valid && !engine_zeroize)",
    },
    Bug {
        core: "aes_round_apb",
        what: "one block never starts",
        signal: "unit_inFlight_EN",
        value: "@ && unit_entry[145:18] != 128'hdeadbeef",
    },
    Bug {
        core: "aes_round_axi",
        what: "one ECB result in 2^128 is wrong at the pins",
        signal: "m_axis_tdata",
        value: "@ ^ {127'd0, path_out_offered[145:18] == ~128'hdeadbeef && m_axis_tkeep[0] \
                && unit_current == 4'd0}",
    },
    Bug {
        core: "aes_round_axi",
        what: "zeroize withdraws a beat that is on offer",
        signal: "path_out_offering_EN",
        value: "@ || zeroize",
    },
    Bug {
        core: "aes_round_axi",
        what: "a ragged beat is not marked",
        signal: "m_axis_tuser",
        value: "@ && !m_axis_tlast",
    },
    Bug {
        core: "aes_round_axi",
        what: "a write's response does not wait for bready",
        signal: "lite_writeResponse_EN",
        value: "@ || s_axil_bvalid",
    },
    Bug {
        core: "aes_unrolled_axi",
        what: "a stall loses a result when the pipeline is full",
        signal: "path_out_sparing_D_IN",
        value: "@ && unit_inFlight != 6'd15",
    },
];

fn top_file(core: &Core) -> String {
    format!("{}.v", core.top())
}

/// The properties that fail with the bug in place.
fn caught(bug: &Bug) -> Result<Vec<String>> {
    let core = catalogue::find(bug.core)?;
    let mut rtl = Rtl::shipped(core)?;
    let text = rtl.files.get_mut(&top_file(core)).expect("the top module has a file of its name");
    let assignment = Regex::new(&format!(r"assign {} =([^;]*);", bug.signal)).expect("a pattern");
    assert!(assignment.is_match(text), "{} does not assign {}", bug.core, bug.signal);
    let planted = |right: &Captures| {
        format!("assign {} = {};", bug.signal, bug.value.replace('@', &format!("({})", &right[1])))
    };
    *text = assignment.replace(text, planted).into_owned();

    let mut jobs = prove::plan(core, &rtl)?;
    jobs.retain(|job| job.subject == Subject::Peripheral);
    let failures = Scratch::new()?;
    let options = prove::Options { failures: failures.path().into(), ..Default::default() };
    let outcome = prove::run(&jobs, &options)?.remove(0);
    match outcome.verdict {
        Verdict::Counterexample | Verdict::Induction => Ok(outcome.failed),
        _ => Err(failed!("{}, and yet {outcome}", bug.what)),
    }
}

pub fn plant_each(bugs: &[Bug]) -> Result<()> {
    for bug in bugs.iter().filter(|bug| cores().iter().any(|core| core.name == bug.core)) {
        println!("{}: {}: {}", bug.core, bug.what, caught(bug)?.join(", "));
    }
    Ok(())
}

#[test]
fn the_proof_fails_on_a_short_counter() -> Result<()> {
    plant_each(&QUICK_BUGS)
}

#[test]
#[ignore = "takes minutes"]
fn proofs_fail_on_a_bug_in_each_mode_and_bus() -> Result<()> {
    plant_each(&MORE_BUGS)
}

/// Runs a Yosys script on the modules that `open` names. The others are boxes in which every output
/// may depend on every input.
fn inspect(core: &Core, open: &[String], script: &str) -> Result<()> {
    let work = Scratch::new()?;
    let rtl = Rtl::shipped(core)?;
    rtl.write(work.path())?;
    let read = |file: &String| {
        format!("read_verilog {} {file}; ", if open.contains(file) { "" } else { "-lib" })
    };
    let reads: String = rtl.files.keys().map(read).collect();
    let script = format!("{reads} hierarchy -top {}; proc; flatten; {script}", core.top());
    let mut yosys = tools::command("yosys")?;
    process::run(yosys.current_dir(work.path()).args(["-q", "-p", &script]), minutes(10)).map(drop)
}

#[test]
fn no_axi_output_depends_on_an_input_within_a_cycle() {
    each_core(
        |core| core.bus == Some(Bus::Axi),
        |core| {
            let engine = core.engine.as_deref().expect("a peripheral has an engine");
            let open = [top_file(core), format!("{}_{engine}.v", core.top())];
            // The first selection shows that the search does find inputs, when it may pass registers.
            let script = "opt_clean; select -assert-any o:* %ci* i:* %i; \
                          select -assert-none o:* %ci*:-$dff i:* %i";
            inspect(core, &open, script)
        },
    );
}

/// Register writes are left out, since one bus word carries both settings and secrets; the proofs fix
/// what each write does. The engine's timing is fixed by its own proof.
#[test]
fn no_key_or_block_reaches_a_handshake() {
    each_core(
        |core| bluedael::testing::has(core, "mode-unit"),
        |core| {
            // The engine's ports become the module's, and every bit a wire of its own.
            let script = "expose -evert c:engine; techmap; splitnets -ports -format @; opt_clean; \
                select -set secrets w:loader_words_?@* i:sideload_key@* i:*_tdata@* i:engine.out_data@*; \
                select -set data o:*rdata@* o:*_tdata@* o:engine.*_data@*; \
                select -assert-min 640 @secrets; \
                select -assert-min 416 @secrets %co* @data %i; \
                select -assert-none @secrets %co* o:* %i @data %d";
            inspect(core, &[top_file(core)], script)
        },
    );
}
