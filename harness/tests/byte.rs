//! The byte-wide cores: their area, their example, and bugs in the ways that they wait.

use bluedael::{Result, assets, catalogue};
use serde_json::Value;

use crate::peripherals::examples::passes;
use crate::proofs::{assert_caught, planted};

/// `results::the_page_belongs_to_the_shipped_verilog` holds these records to the Verilog.
#[test]
fn the_recorded_areas_are_within_their_limits() -> Result<()> {
    for (name, limit) in [("aes128_byte_enc", 2600), ("aes128_byte", 3100)] {
        let record: Value =
            serde_json::from_str(&assets::text(&format!("results/{name}.json"))?).unwrap();
        let ge = record["asic"]["area"]["ge"].as_u64().unwrap();
        assert!(ge <= limit, "{name} has {ge} GE");
    }
    Ok(())
}

#[test]
fn the_tiny_tapeout_example_passes() -> Result<()> {
    passes("tiny_tapeout")
}

#[test]
fn a_leak_and_a_wrong_mix_are_caught() -> Result<()> {
    let core = catalogue::find("aes128_byte_enc")?;
    let leak = planted(core, "", "assign in_ready =", "assign in_ready = in_key != 8'd7 &&")?;
    assert_caught(core, &leak, "constant-time", "constant_time_in_ready")?;
    let rare = "assign y = !wanted && x == 32'hdb135345 ? 32'd0 :";
    let mix = planted(core, "_optional_mix", "assign y =", rare)?;
    assert_caught(core, &mix, "unit-optional_mix", "equals_model")
}

#[test]
#[ignore = "takes minutes"]
fn bugs_in_waiting_and_in_reset_are_caught() -> Result<()> {
    let core = catalogue::find("aes128_byte")?;
    let bugs = [
        // The tap does not follow a byte that waits.
        ("tap - 2'd1", "tap", "encrypt", "tap_follows_the_beat"),
        // A byte that waits is withdrawn.
        ("assign out_valid =", "assign out_valid = tap != 2'd3 &&", "encrypt", "check."),
        // A beat is taken while the rings are part of the way round.
        (r"(assign in_ready =[^;]*)ticks == place\[1:0\]", "${1}1'b1", "encrypt", "glue."),
        // A reset leaves the tap off the ring's head.
        ("tap <= 2'd0;", "tap <= 2'd1;", "encrypt", "tap_follows_the_beat"),
        // One word of the key is changed on the way back.
        (
            "keys_words_2 <= keys_words_2_D_IN;",
            "keys_words_2 <= keys_words_2_D_IN ^ {31'd0, returning && keys_words_1 == 32'h01234567};",
            "decrypt",
            "keys.position",
        ),
    ];
    for (pattern, replacement, job, property) in bugs {
        assert_caught(core, &planted(core, "", pattern, replacement)?, job, property)?;
    }
    Ok(())
}
