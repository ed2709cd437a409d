//! The stream core's proofs fail on planted bugs.

use bluedael::{Result, catalogue};

use crate::mode_unit::{Bug, plant_each};
use crate::proofs::{assert_caught, planted};

const CORE: &str = "aes_gcm_stream";

const fn bug(what: &'static str, signal: &'static str, value: &'static str) -> Bug {
    Bug { core: CORE, what, signal, value }
}

#[test]
fn a_forgery_that_passes_with_one_tag_is_caught() -> Result<()> {
    plant_each(&[bug(
        "one wrong tag in 2^128 is accepted",
        "sealer_hashedData_D_IN",
        "sealer_addedFrame[0] && @ == 128'hdeadbeef ? sealer_multiplier_y : @",
    )])
}

#[test]
#[ignore = "takes minutes"]
fn a_bug_against_each_promise_is_caught() -> Result<()> {
    plant_each(&[
        bug("the counter wraps after 2^16 blocks", "counters_counter_D_IN", "@ & 32'hffff"),
        bug(
            "a packet may have more text than GCM allows",
            "sealer_framing_failed_written_wget",
            "@ && sealer_framing_textBlocks != 32'hfffffffe",
        ),
        bug("the flag is lost under a stall", "m_axis_tuser", "@ & {!out_sparing, 2'b11}"),
        bug(
            "a packet starts on the last one's hash",
            "sealer_chain_EN",
            "@ && (zeroize || !sealer_addedOpens)",
        ),
        bug(
            "a new key cuts into a packet",
            "engine_key_valid",
            "@ || keyWaits && counters_counter == 32'd1000",
        ),
        bug("the multiplier keeps terms of an old subkey", "sealer_subkeyTerms_EN", "zeroize"),
    ])
}

#[test]
#[ignore = "takes minutes"]
fn a_wrong_multiplier_a_leak_in_time_and_a_kept_subkey_are_caught() -> Result<()> {
    let core = catalogue::find(CORE)?;
    // These are the first bit that the solver tries, and the last.
    for bit in [0, 127] {
        let wrong = format!("assign y = {{127'd0, x[{bit}] & h[77]}} ^");
        let wrong = planted(core, "_hash_product", "assign y =", &wrong)?;
        assert_caught(core, &wrong, "unit-hash_product", "y_equals_model")?;
    }
    let early = planted(core, "", "assign s_axis_tready =", "$0 !m_axis_tuser[2] &&")?;
    assert_caught(core, &early, "stream-constant-time", "constant_time_s_axis_tready")?;
    let slow = planted(core, "", "assign s_axis_tready =", "$0 s_axis_tvalid &&")?;
    assert_caught(core, &slow, "stream-pins", "rate_is_a_beat_a_cycle")?;
    let kept = planted(core, "", "sealer_subkey <= sealer_subkey_D_IN;", "if (!zeroize) $0")?;
    assert_caught(core, &kept, "stream-zeroize", "zeroize_wipes_sealer_subkey")
}
