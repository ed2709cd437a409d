//! Seeded random traffic. The rig checks each beat; these tests make sure that there was much to check.

use bluedael::host::Noise;
use bluedael::packets::sample;
use bluedael::sim::Backend;
use bluedael::{Result, Size};

use super::rig::{Rig, verdicts};

co_simulate! {
    sound_packets_pass_whichever_side_stalls,
    any_traffic_matches_the_reference,
}

fn sound_packets_pass_whichever_side_stalls(rig: &mut Rig) -> Result<()> {
    let stalls = [(0, 0), (50, 0), (0, 50), (30, 30), (10, 80), (80, 10)];
    let count = if rig.backend == Backend::Verilator { 40 } else { 4 };
    for ((source, sink), size) in stalls.into_iter().zip(Size::ALL.into_iter().cycle()) {
        (rig.link.source, rig.link.sink) = (Noise::new(1, source), Noise::new(2, sink));
        rig.load_key(size)?;
        for _ in 0..count {
            rig.link.send(sample::sound(&mut rig.random, &rig.newest)?);
        }
        assert_eq!(verdicts(&rig.drain()?), vec![false; count], "stalls of {source} and {sink}");
    }
    Ok(())
}

/// Damaged packets, keys that come and go at any time, zeroize and reset.
fn any_traffic_matches_the_reference(rig: &mut Rig) -> Result<()> {
    let rounds = if rig.backend == Backend::Verilator { 600 } else { 80 };
    let (mut keys_within, mut wipes_within) = (0, 0);
    for _ in 0..rounds {
        let mut noise = || Noise::new(rig.random.u64(..), [0, 0, 20, 70][rig.random.usize(..4)]);
        (rig.link.source, rig.link.sink) = (noise(), noise());
        let event = rig.random.u8(..20);
        wipes_within += usize::from(event < 3 && rig.is_within_a_packet());
        match event {
            0 => rig.reset()?,
            1 | 2 => drop(rig.zeroize()?),
            3 => rig.send_key(None)?,
            _ => {}
        }
        let delay = rig.random.u64(..8);
        rig.wait(delay)?;
        if event < 8 || !rig.expects_a_key() {
            keys_within += usize::from(rig.is_within_a_packet());
            let size = Size::ALL[rig.random.usize(..3)];
            rig.send_key(Some(size))?;
        }
        while rig.link.unsent() < 40 {
            let mut beats = sample::sound(&mut rig.random, &rig.newest)?;
            while !beats.is_empty() && rig.random.u8(..3) == 0 {
                sample::damage(&mut rig.random, &mut beats);
            }
            rig.link.send(beats);
        }
        let cycles = rig.random.u64(..70);
        rig.wait(cycles)?;
    }
    rig.load_key(Size::Bits128)?;
    let verdicts = verdicts(&rig.drain()?);
    let flagged = verdicts.iter().filter(|&&flagged| flagged).count();
    let counts = [flagged, verdicts.len() - flagged, keys_within, wipes_within];
    assert!(counts.iter().all(|&count| count >= rounds / 40), "{counts:?}");
    Ok(())
}
