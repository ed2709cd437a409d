//! Well-formed messages, one after another with no reset, under stalls and with junk in masked lanes.

use bluedael::refmodel::Scheme;
use bluedael::{Direction, Result};

use super::map::*;
use super::message::{Message, bytes};
use super::rig::Rig;
use crate::peripherals::same;

fn random_messages_match_the_model(rig: &mut Rig) -> Result<()> {
    for _ in 0..rig.rounds(300) {
        rig.shake();
        let mut message = rig.any_message();
        message.forged = (rig.dice.u8(..4) == 0).then_some(0);
        rig.run(&message)?;
    }
    Ok(())
}

fn every_part_may_end_at_any_byte(rig: &mut Rig) -> Result<()> {
    for length in (0..=33).step_by(if rig.is_quick() { 1 } else { 11 }) {
        for (scheme, nonce, text) in [
            (Scheme::Gcm, length + 1, length),
            (Scheme::Gmac, 34 - length, 0),
            (Scheme::Ccm, 7 + length % 7, 33 - length),
            (Scheme::Cmac, 0, 0),
            (Scheme::Xts, 16, 16 + length),
        ] {
            let message = Message::sized(scheme, [nonce, length, text], &mut rig.dice);
            rig.load(&message)?;
            for direction in Direction::ALL {
                rig.again(&Message { direction, ..message.clone() })?;
            }
        }
    }
    Ok(())
}

fn a_tag_of_every_length_is_made_passed_and_failed(rig: &mut Rig) -> Result<()> {
    for scheme in Scheme::ALL.into_iter().filter(|scheme| scheme.has_tag()) {
        let message = Message::plain(scheme, 5, 3, &mut rig.dice);
        rig.load(&message)?;
        for tag_bytes in (1..=16).filter(|&bytes| scheme.allows_tag(bytes)) {
            rig.again(&Message { tag_bytes, ..message.clone() })?;
            // The last byte, and as many others as there is time for.
            let wrong = (0..tag_bytes).rev().take(rig.rounds(10) + tag_bytes / 16 * rig.rounds(6));
            let wrong = Vec::from_iter(wrong.map(|byte| Some(8 * byte + rig.dice.usize(..8))));
            for forged in wrong.into_iter().chain([None]) {
                let direction = Direction::Decrypt;
                rig.again(&Message { direction, tag_bytes, forged, ..message.clone() })?;
            }
        }
    }
    Ok(())
}

fn a_wrong_tag_takes_as_long_as_the_right_one_and_leaves_nothing_to_read(
    rig: &mut Rig,
) -> Result<()> {
    for scheme in Scheme::ALL.into_iter().filter(|scheme| scheme.has_tag()) {
        let message = Message::plain(scheme, 20, 20, &mut rig.dice);
        let message = Message { direction: Direction::Decrypt, tag_bytes: 16, ..message };
        rig.run(&message)?;
        let mut times = Vec::new();
        for forged in [None, Some(0), Some(127)] {
            rig.dice.seed(1);
            let start = rig.host.bench.cycles();
            rig.again(&Message { forged, ..message.clone() })?;
            times.push(rig.host.bench.cycles() - start);
        }
        same(&times[1..], &[times[0]; 2])?;
        same(&rig.save()?[2..], &[0; 10])?;
    }
    Ok(())
}

/// The engine's key and GCM's hash subkey are both kept between messages, and must not go stale.
fn messages_may_change_slot_scheme_and_direction_under_keys_that_stay(rig: &mut Rig) -> Result<()> {
    for length in [16, 32] {
        let mut keys = [(); 2].map(|()| bytes(&mut rig.dice, length));
        let xts = Message::plain(Scheme::Xts, 0, 16, &mut rig.dice);
        rig.load(&Message { key: keys.concat(), ..xts })?;
        for _ in 0..rig.rounds(60) {
            rig.shake();
            let mut message = rig.any_message();
            let (own, other) = (message.slot, 1 - message.slot);
            message.key = [&keys[own][..], &keys[other]][..message.scheme.keys()].concat();
            rig.again(&message)?;
            if rig.dice.u8(..6) == 0 {
                keys[own] = bytes(&mut rig.dice, length);
                rig.write_bytes(KEY, &keys[own])?;
            }
        }
    }
    Ok(())
}

fn messages_may_follow_each_other_with_no_access_between(rig: &mut Rig) -> Result<()> {
    for _ in 0..rig.rounds(30) {
        rig.shake();
        let first = rig.any_message();
        let mut script = first.script();
        for _ in 0..3 {
            let [nonce, aad, plain] = [&first.nonce, &first.aad, &first.plain]
                .map(|part| bytes(&mut rig.dice, part.len()));
            script.steps.extend(Message { nonce, aad, plain, ..first.clone() }.script().steps);
        }
        rig.load(&first)?;
        rig.play(&first, &script)?;
    }
    Ok(())
}

/// After a wipe nothing of a message or a key is left, and the next message is right.
fn is_wiped(rig: &mut Rig) -> Result<()> {
    rig.wait(10)?;
    rig.forget_results()?;
    rig.reads(STATUS, !0, STATUS_IDLE)?;
    rig.reads(OUTCOME, !0, 0)?;
    same(rig.save()?, [0; 12])?;
    for slot in [0, CTRL_SLOT] {
        rig.control(slot)?;
        rig.reads(STATUS, !0, STATUS_IDLE)?;
    }
    let message = rig.any_message();
    rig.run(&message)
}

fn a_zeroize_or_a_reset_after_any_beat_leaves_the_next_message_right(rig: &mut Rig) -> Result<()> {
    for scheme in Scheme::ALL.into_iter().cycle().take(5 * rig.rounds(10)) {
        let message = Message::random(scheme, &mut rig.dice);
        let script = message.script();
        for count in 1..=script.steps.len() {
            rig.host.noise = Default::default();
            rig.begin(&message, &script, count)?;
            let delay = rig.dice.usize(..40);
            rig.wait(delay)?;
            match rig.dice.u8(..5) {
                0 => rig.reset()?,
                1 | 2 => rig.pulse_zeroize()?,
                _ => rig.host.write(COMMAND, COMMAND_ZEROIZE)?,
            }
            is_wiped(rig).map_err(|error| error.within(format_args!("{scheme}, beat {count}")))?;
        }
    }
    Ok(())
}

co_simulate! {
    random_messages_match_the_model,
    every_part_may_end_at_any_byte,
    a_tag_of_every_length_is_made_passed_and_failed,
    a_wrong_tag_takes_as_long_as_the_right_one_and_leaves_nothing_to_read,
    messages_may_change_slot_scheme_and_direction_under_keys_that_stay,
    messages_may_follow_each_other_with_no_access_between,
    a_zeroize_or_a_reset_after_any_beat_leaves_the_next_message_right,
}
