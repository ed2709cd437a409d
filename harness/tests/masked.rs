//! The masked cores: their targets, their generator of randomness, and bugs in what only they promise.

use std::collections::BTreeSet;

use bluedael::cipher::BlockCipher;
use bluedael::engine::{Driver, Ports};
use bluedael::output::{self, Scratch};
use bluedael::process::{self, minutes};
use bluedael::rtl::Rtl;
use bluedael::sim::{self, Options};
use bluedael::{Direction, Result, Size, assets, catalogue, tools};
use serde_json::Value;

use crate::proofs::{assert_caught, planted};

/// `results::the_page_belongs_to_the_shipped_verilog` holds these records to the Verilog.
#[test]
fn the_recorded_figures_meet_their_targets() -> Result<()> {
    for (name, most_ge, least) in
        [("aes128_masked_enc", 22_424., 0.085), ("aes_masked", 29_429., 0.04)]
    {
        let record: Value =
            serde_json::from_str(&assets::text(&format!("results/{name}.json"))?).unwrap();
        let figure = |mapping: &str, field: &str| record["asic"][mapping][field].as_f64().unwrap();
        assert!(figure("area", "ge") <= most_ge, "{name}");
        let cycles = record["cycles"][0]["cycles"].as_f64().unwrap();
        let efficiency = 128e6 / (cycles * figure("fast", "period_ps") * figure("fast", "ge"));
        assert!(efficiency >= least, "{name} has {efficiency} Gbit/s per kGE");
    }
    Ok(())
}

/// The first 64 bytes of eSTREAM's set 1, vector 0, and the first 16 of its set 2, vector 0. eSTREAM
/// writes the key and the keystream with their least significant byte first.
#[test]
fn the_generator_gives_triviums_published_keystream() -> Result<()> {
    let vectors = [
        (
            "80'h80",
            "38eb86ff730d7a9caf8df13a4420540dbb7b651464c87501552041c249f29a64\
             d2fbf515610921ebe06c8f92cecf7f8098ff20cccc6a62b97be8ef7454fc80f9",
        ),
        ("80'h0", "fbe0bf265859051b517a2e4e239fc97f"),
    ];
    let core = catalogue::find("aes_masked")?;
    let (work, module) = (Scratch::new()?, format!("{}_randomness", core.top()));
    Rtl::shipped(core)?.write(work.path())?;
    for (seed, keystream) in vectors {
        let bench = format!(
            "module bench; reg clk = 0, load = 1; wire [63:0] bits; integer edges;
               {module} dut (.clk(clk), .load(load), .seed({seed}), .bits(bits));
               initial for (edges = 1; edges < 28; edges = edges + 1) begin
                 #1 clk = 1; #1 clk = 0; load = 0;
                 if (edges >= 20) $display(\"%h\", bits);
               end
             endmodule"
        );
        output::write(work.path().join("bench.v"), bench)?;
        let run = |tool, arguments: &[&str]| {
            process::run(tools::command(tool)?.args(arguments).current_dir(work.path()), minutes(1))
        };
        run("iverilog", &["-o", "bench", "bench.v", &format!("{module}.v")])?;
        let word = |line| hex::encode(u64::from_str_radix(line, 16).unwrap().to_le_bytes());
        let said = run("vvp", &["-n", "bench"])?;
        let made: String = said.lines().map(word).collect();
        assert!(made.starts_with(keystream), "{made}");
    }
    Ok(())
}

/// Even with a key that is shared once, and never again by the user.
#[test]
fn one_block_goes_in_and_comes_out_in_ever_new_sharings() -> Result<()> {
    let mut bench = sim::open(catalogue::find("aes_masked")?, &Options::default())?;
    let (Ports { input, output, .. }, recording) = (Ports::find(&bench)?, bench.record());
    let shares = [(input.valid, bench.pin("in_data0")?), (output.valid, bench.pin("out_data0")?)];
    let mut driver = Driver::new(bench)?;
    driver.load_key(&[0; 16], Size::Bits128)?;
    let mut blocks = [0; 8 * 16];
    driver.transform(Direction::Encrypt, &mut blocks)?;
    assert_eq!(hex::encode(blocks), "66e94bd4ef8a2c3b884cfa59ca342b2e".repeat(8));

    let frames = recording.take();
    for (valid, share) in shares {
        let offered = frames.iter().filter(|frame| frame[valid.offset] == 1);
        assert_eq!(offered.map(|frame| share.hex(frame)).collect::<BTreeSet<_>>().len(), 8);
    }
    Ok(())
}

const ENGINE: &str = "key128-block128-encrypt";

#[test]
fn planted_bugs_break_a_gadget_and_the_generator() -> Result<()> {
    let core = catalogue::find("aes128_masked_enc")?;
    // The result is right unless the random bits have one value.
    let rare = "unlike <= unlike_D_IN ^ {3'd0, random_cross == 2'd3 && random_refresh == 2'd1};";
    let gadget = planted(core, "_gadget_norm4", "unlike <= unlike_D_IN;", rare)?;
    assert_caught(core, &gadget, "unit-masked_sbox", "innerNorm_needs_no_mask")?;
    let repeats = "keystream <= {keystream_D_IN[63:1], keystream[1]};";
    let generator = planted(core, "_randomness", "keystream <= keystream_D_IN;", repeats)?;
    assert_caught(core, &generator, ENGINE, "randomness_is_keystream")
}

#[test]
#[ignore = "takes minutes"]
fn bugs_in_seeding_and_in_keeping_the_key_are_caught() -> Result<()> {
    let core = catalogue::find("aes_masked")?;
    let bugs = [
        // One value on a port stands in for a seed. A core that never waited for one would put out
        // x, and the structural job would refuse it before any proof.
        (
            "",
            "&& seeded &&",
            "&& (seeded || seed_data == 80'hbad) &&",
            ENGINE,
            "handshake_needs_seed",
        ),
        // A seed is taken in the middle of a block.
        ("", r"\.load\(randomness_load\)", ".load(seed_valid)", ENGINE, "generator_is_trivium"),
        // An S-box works on the state while the core is idle.
        (
            "",
            r"\.x0\(sboxes_0_x0\)",
            ".x0(activity == 2'd0 ? columns_0[7:0] : sboxes_0_x0)",
            ENGINE,
            "gadgets_have_randomness",
        ),
        // The stored key turns, and keeps its shares.
        ("", r"\.random\(refresh_random\)", ".random(4'd0)", ENGINE, "turns_are_counted"),
        (
            "",
            "stored <= stored_D_IN;",
            "if (!wiping) stored <= stored_D_IN;",
            "zeroize",
            "zeroize_wipes_stored",
        ),
        (
            "",
            "assign seed_ready =",
            "assign seed_ready = stored[7:0] != 8'd5 &&",
            "constant-time",
            "seed_ready",
        ),
        (
            "_masked_shared_mix",
            "assign y =",
            "assign y = x0 == 32'hdb135345 ? 64'd0 :",
            "unit-masked_shared_mix",
            "equals_model",
        ),
    ];
    for (module, pattern, replacement, job, property) in bugs {
        assert_caught(core, &planted(core, module, pattern, replacement)?, job, property)?;
    }
    Ok(())
}
