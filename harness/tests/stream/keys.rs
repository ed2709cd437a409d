//! Keys that change or go at every point of a packet, zeroize and reset.

use bluedael::Direction::{Decrypt, Encrypt};
use bluedael::{Result, Size};

use super::rig::{Rig, verdicts};

co_simulate! {
    a_packet_keeps_the_key_of_its_header,
    no_header_is_taken_without_a_key,
    zeroize_drops_all_but_the_beat_on_offer,
    reset_drops_everything,
}

/// Longer than a wipe, a key's expansion and the latency together.
const LONG: u64 = 120;

/// Loads a key and runs a packet, after which the core is idle and ready.
fn warm_up(rig: &mut Rig, size: Size) -> Result<()> {
    rig.load_key(size)?;
    rig.send(Decrypt, [1, 1, 16])?;
    assert_eq!(verdicts(&rig.drain()?), [false]);
    Ok(())
}

/// The first key comes on the header's own edge, and the last on the tag's.
fn a_packet_keeps_the_key_of_its_header(rig: &mut Rig) -> Result<()> {
    warm_up(rig, Size::Bits256)?;
    for (delay, size) in (0..6).zip(Size::ALL.into_iter().cycle()) {
        rig.send(Decrypt, [16, 48, 16])?;
        rig.wait(delay)?;
        rig.send_key(Some(size))?;
        rig.send(Decrypt, [16, 48, 16])?;
        let edge = rig.tick()?;
        assert!(edge.took_key && edge.input.is_some(), "after {delay} beats");
        assert_eq!(verdicts(&rig.drain()?), [false, false], "after {delay} beats");
    }
    Ok(())
}

fn no_header_is_taken_without_a_key(rig: &mut Rig) -> Result<()> {
    rig.send_key(Some(Size::Bits128))?;
    rig.send(Decrypt, [0, 64, 16])?;
    rig.until(Rig::is_within_a_packet)?;
    rig.send_key(None)?;
    rig.send(Encrypt, [0, 64, 16])?;
    rig.wait(LONG)?;
    assert_eq!((verdicts(&rig.passed), rig.link.unsent()), (vec![false], 6));
    rig.load_key(Size::Bits192)?;
    assert_eq!(verdicts(&rig.drain()?), [false, false]);
    Ok(())
}

fn zeroize_drops_all_but_the_beat_on_offer(rig: &mut Rig) -> Result<()> {
    let wipe = rig.core.wipe_cycles.expect("it has a zeroize");
    for (delay, blocked, kept) in [(8, false, 0), (20, true, 0), (60, true, 1)] {
        warm_up(rig, Size::Bits128)?;
        rig.link.blocked = blocked;
        rig.send(Decrypt, [0, 64, 16])?;
        rig.wait(delay)?;
        let start = rig.zeroize().map(|_| rig.now())?;
        rig.send_key(None)?;
        while !rig.tick()?.took_key {
            assert!(rig.now() - start <= wipe, "key_ready is low for over {wipe} cycles");
        }
        rig.send(Encrypt, [0, 0, 16])?;
        assert_eq!(usize::from(rig.tick()?.offered.is_some()), kept, "after {delay} cycles");
        rig.link.blocked = false;
        rig.wait(LONG)?;
        assert_eq!((rig.passed.len(), rig.link.unsent()), (kept, 2), "after {delay} cycles");
        rig.load_key(Size::Bits256)?;
        assert_eq!(verdicts(&rig.drain()?), [false]);
    }
    Ok(())
}

fn reset_drops_everything(rig: &mut Rig) -> Result<()> {
    for delay in [3, 60] {
        warm_up(rig, Size::Bits192)?;
        rig.link.blocked = true;
        rig.send(Encrypt, [0, 640, 16])?;
        rig.wait(delay)?;
        rig.reset()?;
        rig.link.blocked = false;
        rig.send(Encrypt, [0, 0, 16])?;
        rig.wait(LONG)?;
        assert_eq!((rig.passed.len(), rig.link.unsent()), (0, 2), "after {delay} cycles");
        rig.load_key(Size::Bits128)?;
        assert_eq!(verdicts(&rig.drain()?), [false]);
    }
    Ok(())
}
