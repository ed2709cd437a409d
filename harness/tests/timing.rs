//! Cycle counts: the simulated engines against the catalogue, and the catalogue against the bounds
//! that users rely on.

use bluedael::catalogue::{self, Core, Keying};
use bluedael::engine::Ports;
use bluedael::sim::{self, Options};
use bluedael::testing::each_core;
use bluedael::{Result, Size, failed, refmodel, timing};

/// For 128-bit keys: so many blocks in at most so many cycles, and the most latency.
const BOUNDS: &[(&str, u64, u64, Option<u64>)] = &[
    ("aes_round", 1, 10, None),
    ("aes128_round_enc", 1, 10, None),
    ("aes128_loop_merged", 1, 10, None),
    ("aes128_loop_lut", 5, 52, Some(52)),
    ("aes128_loop_ram", 2, 21, Some(21)),
    ("aes128_loop_composite", 8, 82, Some(82)),
    ("aes128_unrolled_merged", 1, 1, Some(11)),
    ("aes128_unrolled_lut", 1, 1, Some(42)),
    ("aes128_unrolled_ram", 1, 1, Some(21)),
    ("aes128_unrolled_composite", 1, 1, Some(72)),
    ("aes128_staged_enc", 1, 1, Some(33)),
    ("aes128_staged_dec", 1, 1, Some(33)),
    ("aes128_staged_duplex", 1, 1, Some(34)),
    ("aes128_unrolled_fast", 1, 1, None),
    ("aes_unrolled", 1, 1, None),
    ("aes128_cell4", 1, 64, None),
    ("aes128_cell16", 1, 34, None),
    ("aes_cell4", 1, 64, None),
    ("rijndael_round", 1, 10, None),
];

/// The only listed engines on which a change of direction may cost cycles.
const MAY_TURN_SLOWLY: [&str; 3] = ["aes128_cell4", "aes128_cell16", "aes128_staged_duplex"];

fn cycles_per_extra_round(core: &Core) -> u64 {
    match core.name.as_str() {
        "aes_unrolled" => 0,
        "aes_cell4" => 6,
        _ => 1,
    }
}

#[test]
fn the_catalogue_keeps_the_published_bounds() {
    each_core(
        |core| core.is_engine() && core.listed,
        |core| {
            let bound = BOUNDS.iter().find(|bound| bound.0 == core.name);
            let &(_, blocks, cycles, latency) = bound.ok_or_else(|| failed!("has no bound"))?;
            for row in &core.timing {
                let extra_rounds =
                    refmodel::schedule::rounds(row.key_bits, row.block_bits) as u64 - 10;
                let cycles = cycles + extra_rounds * cycles_per_extra_round(core);
                if row.cycles * blocks > cycles * row.blocks
                    || latency.is_some_and(|most| row.latency > most)
                {
                    return Err(failed!(
                        "{row:?} is over {blocks} in {cycles} cycles, latency {latency:?}"
                    ));
                }
            }
            if core.turnaround > 0 && !MAY_TURN_SLOWLY.contains(&core.name.as_str()) {
                return Err(failed!("a change of direction must be free"));
            }
            Ok(())
        },
    );
}

#[test]
fn engines_run_as_the_catalogue_says() {
    each_core(Core::is_engine, |core| {
        let measured = timing::measure(core, &Options::default())?;
        let agrees = |row: &catalogue::Timing| {
            core.timing_for(row.key_bits, row.block_bits).is_some_and(|claimed| {
                row.cycles * claimed.blocks == claimed.cycles * row.blocks
                    && row.latency == claimed.latency
                    && row.key_setup <= claimed.key_setup
            })
        };
        if measured.len() != core.timing.len() || !measured.iter().all(agrees) {
            return Err(failed!("measured {measured:?}\nbut the catalogue has {:?}", core.timing));
        }
        match timing::turnaround(core, &Options::default())? {
            cycles if cycles <= core.turnaround => Ok(()),
            cycles => {
                Err(failed!("a change of direction costs {cycles} cycles, not {}", core.turnaround))
            }
        }
    });
}

#[test]
fn key_ready_rises_unprompted_after_reset_and_zeroize() {
    each_core(
        |core| core.is_engine() && core.keying == Keying::Loaded,
        |core| {
            let limit = 1 + core
                .wipe_cycles
                .ok_or_else(|| failed!("the catalogue gives no wipe_cycles"))?;
            let mut bench = sim::open(core, &Options::default())?;
            let (ready, valid, zeroize) =
                (bench.pin("key_ready")?, bench.pin("key_valid")?, bench.pin("zeroize")?);
            bench.cycle_until(ready, limit).map_err(|error| error.within("after reset"))?;
            for pin in [valid, zeroize] {
                bench.set(pin, true);
                bench.cycle()?;
                bench.set(pin, false);
            }
            bench.cycle_until(ready, limit).map_err(|error| error.within("after zeroize"))
        },
    );
}

#[test]
fn engines_have_the_ports_that_the_catalogue_implies() {
    each_core(Core::is_engine, |core| -> Result<()> {
        let ports = Ports::find(&sim::open(core, &Options::default())?)?;
        let loaded = core.keying == Keying::Loaded;
        let several = |sizes: &[Size]| (sizes.len() > 1).then_some(2);
        let widths = [
            ("in_ready", ports.input.ready, Some(1)),
            ("in_data", Some(ports.input.data), Some(core.data_width)),
            ("in_decrypt", ports.in_decrypt, (core.directions.len() > 1).then_some(1)),
            ("in_key", ports.in_key, (!loaded).then_some(core.key_width)),
            ("key_data", ports.key.map(|key| key.data), loaded.then_some(core.key_width)),
            ("key_len", ports.key_len, several(&core.key_bits)),
            ("block_len", ports.block_len, several(&core.block_bits)),
            ("zeroize", ports.zeroize, loaded.then_some(1)),
            ("out_ready", ports.output.ready, core.backpressure.then_some(1)),
            ("out_data", Some(ports.output.data), Some(core.data_width)),
        ];
        match widths.iter().find(|(_, pin, width)| pin.map(|pin| pin.width) != *width) {
            Some((name, pin, width)) => {
                Err(failed!("{name} is {pin:?}, but its width should be {width:?}"))
            }
            None => Ok(()),
        }
    });
}
