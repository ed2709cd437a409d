//! The rate, the latency and the cost of a key, with neither side stalling.

use bluedael::Direction::{Decrypt, Encrypt};
use bluedael::catalogue::{self, Core};
use bluedael::packets::{Kind, sample};
use bluedael::testing::{Reach, each_within};
use bluedael::{Direction, Result, Size, measure, sim};

use super::rig::{Rig, verdicts};
use super::takes_packets;

co_simulate! {
    a_64_byte_packet_takes_6_cycles_in_any_mix,
    every_beat_has_the_same_latency_whatever_its_packet,
    a_new_key_costs_at_most_40_idle_cycles_beyond_the_drain,
}

/// Three cycles more than that of its engine.
fn latency(core: &Core, key: Size) -> Result<u64> {
    let engine = catalogue::find(core.engine.as_deref().expect("it has an engine"))?;
    Ok(engine.timing_for(key, Size::Bits128).expect("it has every key size").latency + 3)
}

fn a_64_byte_packet_takes_6_cycles_in_any_mix(rig: &mut Rig) -> Result<()> {
    // Every order of three directions is among these.
    const MIX: [usize; 10] = [0, 0, 0, 1, 0, 1, 1, 1, 0, 0];
    for size in Size::ALL {
        rig.load_key(size)?;
        MIX.iter().try_for_each(|&way| rig.send(Direction::ALL[way], [0, 64, 16]))?;
        let mut headers = rig.drain()?;
        assert_eq!(verdicts(&headers), [false; MIX.len()]);
        headers.retain(|passage| passage.result.kind == Kind::Header);
        for pair in headers.windows(2) {
            let gaps = (pair[1].entered - pair[0].entered, pair[1].left - pair[0].left);
            assert_eq!(gaps, (6, 6), "{size}");
        }
    }
    Ok(())
}

fn every_beat_has_the_same_latency_whatever_its_packet(rig: &mut Rig) -> Result<()> {
    for size in Size::ALL {
        rig.load_key(size)?;
        for count in 0..12 {
            rig.send(Direction::ALL[count % 2], [0, 0, 16])?;
            let mut beats = sample::sound(&mut rig.random, &rig.newest)?;
            if count % 3 == 0 {
                sample::damage(&mut rig.random, &mut beats);
            }
            rig.link.send(beats);
        }
        let (passages, latency) = (rig.drain()?, latency(rig.core, size)?);
        for (passage, edge) in passages.iter().zip(passages[0].entered..) {
            assert_eq!((passage.entered, passage.left), (edge, edge + latency), "{size}");
        }
    }
    Ok(())
}

fn a_new_key_costs_at_most_40_idle_cycles_beyond_the_drain(rig: &mut Rig) -> Result<()> {
    for (old, new) in Size::ALL.into_iter().flat_map(|old| Size::ALL.map(|new| (old, new))) {
        rig.load_key(old)?;
        rig.send(Encrypt, [0, 64, 16])?;
        rig.until(|rig| rig.link.unsent() == 1)?;
        rig.send_key(Some(new))?;
        rig.send(Decrypt, [0, 64, 16])?;
        let passages = rig.drain()?;
        assert_eq!(verdicts(&passages), [false, false]);
        let idle = passages[6].entered.saturating_sub(passages[5].left + 1);
        println!("from {old} to {new} bits: {idle} idle cycles beyond the drain");
        assert!(idle <= 40, "from {old} to {new} bits: {idle} cycles");
    }
    Ok(())
}

#[test]
fn measure_finds_a_beat_a_cycle_and_the_latency() {
    each_within(Reach::Sampled, takes_packets, |core| {
        let figures = measure::simulate(core, &sim::Options::default())?;
        assert_eq!(Vec::from_iter(figures.cycles.iter().map(|row| row.key_bits)), Size::ALL);
        for row in &figures.cycles {
            assert_eq!(measure::bits_a_cycle(row), 128.0);
            assert_eq!(row.latency, latency(core, row.key_bits)?);
            assert!(row.key_setup.is_some_and(|edges| (2..=41).contains(&edges)), "{row:?}");
        }
        Ok(())
    });
}
