//! The suite's proofs fail on planted bugs, among them those that other GCM cores have had.

use bluedael::Result;
use bluedael::catalogue;
use bluedael::prove::{self, Verdict};

use crate::mode_unit::{Bug, plant_each};
use crate::proofs::{assert_caught, planted, run};

const fn on_axi(what: &'static str, signal: &'static str, value: &'static str) -> Bug {
    Bug { core: "aes_suite_axi", what, signal, value }
}

// control[16:14] is the scheme, and control[9:5] the tag's length. sequencer_place[63:62] is the segment.
#[test]
fn a_short_tag_that_is_never_checked_is_caught() -> Result<()> {
    plant_each(&[on_axi(
        "a short tag is never checked",
        "m_axis_tuser",
        "control[9] ? @ : front_out_offered[0]",
    )])
}

#[test]
#[ignore = "takes minutes"]
fn a_counter_that_carries_past_32_bits_is_caught() -> Result<()> {
    plant_each(&[on_axi(
        "GCM's counter carries into the IV",
        "engine_in_data",
        "control[16:14] == 3'd1 && sequencer_place[63:62] == 2'd2 && sequencer_hashKeyMade \
             ? path_nonceBlock + {96'd0, sequencer_place[35:4]} + 128'd1 : @",
    )])
}

#[test]
#[ignore = "takes minutes"]
fn the_faults_of_other_cores_are_caught() -> Result<()> {
    plant_each(&[
        on_axi(
            "GHASH is not cleared for a second message",
            "path_chain_D_IN",
            "control[16:14] == 3'd1 && path_step[24] && path_step[26:25] == 2'd1 && !zeroize ? path_chain : @",
        ),
        on_axi(
            "lanes that tkeep masks reach the result",
            "sequencer_entry_D_IN",
            "s_axis_tvalid && s_axis_tready && !zeroize ? @ | {120'd0, s_axis_tdata[127:120]} : @",
        ),
        on_axi(
            "a new key keeps the old hash subkey",
            "sequencer_hashKeyMade_D_IN",
            "@ || sequencer_hashKeyMade && !zeroize",
        ),
        on_axi(
            "a restored context has associated data that the message had not",
            "sequencer_declared_D_IN",
            "paused && !zeroize && @ == 64'd0 ? 64'd16 : @",
        ),
        on_axi(
            "a restored message of associated data alone hangs",
            "s_axis_tready",
            "@ && !(control[16:14] == 3'd2 && sequencer_place[63:62] == 2'd3 && !sequencer_hashKeyMade)",
        ),
        on_axi(
            "GCM takes more text than its counter allows",
            "sequencer_wellFormed_wget",
            "@ || control[16:14] == 3'd1 && sequencer_place == 64'h8000000fffffffe0 && sequencer_shape == 7'h40",
        ),
        Bug {
            core: "aes_suite_apb",
            what: "a lock does not hold back ECB",
            signal: "slots_locks_0_D_IN",
            value: "@ & ~14'h10",
        },
    ])
}

#[test]
fn a_wrong_multiplier_is_caught_or_refused() -> Result<()> {
    let (core, unit) = (catalogue::find("aes_suite_axi")?, "_digit_product");
    let wrong = planted(core, unit, "assign y =", "assign y = {127'd0, digit[3] & v[77]} ^")?;
    assert_caught(core, &wrong, "unit-digit_product", "y_equals_model")?;

    // This one is right for every digit that the solver is asked about.
    let rare =
        planted(core, unit, "assign y =", "assign y = {127'd0, digit[3] & digit[9] & v[77]} ^")?;
    let mut jobs = prove::plan(core, &rare)?;
    jobs.retain(|job| job.name == "unit-digit_product");
    let (outcomes, _failures) = run(&jobs)?;
    assert_eq!(outcomes[0].verdict, Verdict::Error);
    assert!(outcomes[0].log.contains("selection is not empty"), "{}", outcomes[0].log);
    Ok(())
}

#[test]
#[ignore = "takes a minute"]
fn a_verdict_that_changes_the_timing_and_a_kept_subkey_are_caught() -> Result<()> {
    let core = catalogue::find("aes_suite_apb")?;
    let early =
        planted(core, "", "assign dma_out_req =", "assign dma_out_req = !front_result[19] &&")?;
    assert_caught(core, &early, "apb-constant-time", "constant_time_dma_out_req")?;
    let kept = planted(core, "", "path_hashKey <= path_hashKey_D_IN;", "if (!zeroize) $0")?;
    assert_caught(core, &kept, "apb-zeroize", "zeroize_wipes_path_hashKey")
}
