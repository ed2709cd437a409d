//! Messages that are suspended, set aside and taken up again.

use bluedael::host::{Access, Beat, registers};
use bluedael::refmodel::{Chain, Rijndael, Scheme};
use bluedael::{Direction, Mode, Result, Size};

use super::map::*;
use super::message::{Message, Segment, Step, bytes};
use super::rig::Rig;
use crate::peripherals::same;

/// Sets a message aside before each of its beats, and does other work each time.
fn interrupt_everywhere(rig: &mut Rig, message: &Message) -> Result<()> {
    let script = message.script();
    let (last, steps) = script.steps.split_last().expect("a message has beats");
    rig.begin(message, &script, 0)?;
    for step in [None].into_iter().chain(steps.iter().map(Some)) {
        rig.send(step.cloned().as_slice())?;
        let saved = rig.save()?;
        match rig.dice.u8(..4) {
            0 => rig.host.write(COMMAND, COMMAND_ZEROIZE)?,
            _ => {
                let other = rig.any_message();
                rig.run(&other)?;
            }
        }
        rig.restore(message, &saved)?;
    }
    rig.finish(std::slice::from_ref(last), script.outcome)
}

fn a_message_can_be_set_aside_after_every_beat_of_every_segment(rig: &mut Rig) -> Result<()> {
    let mut shapes = vec![
        (Scheme::Gcm, [12, 0, 0]),
        (Scheme::Gcm, [33, 17, 35]),
        (Scheme::Gmac, [12, 20, 0]),
        (Scheme::Ccm, [13, 31, 17]),
        (Scheme::Cmac, [0, 33, 0]),
        (Scheme::Xts, [16, 0, 37]),
    ];
    if rig.is_quick() {
        shapes.extend([[12, 0, 32], [16, 32, 0], [1, 1, 1]].map(|shape| (Scheme::Gcm, shape)));
        shapes.extend([[7, 0, 0], [8, 0, 32], [12, 32, 0]].map(|shape| (Scheme::Ccm, shape)));
        shapes.extend([(Scheme::Gmac, [32, 0, 0]), (Scheme::Cmac, [0; 3])]);
        shapes.extend([(Scheme::Cmac, [0, 32, 0]), (Scheme::Xts, [16, 0, 17])]);
        shapes.push((Scheme::Xts, [16, 0, 48]));
    }
    // Encrypting, then decrypting with a right tag and with a wrong one.
    let ways = [(1, None, true), (0, None, false), (0, None, true), (1, Some(3), false)];
    for (scheme, shape) in shapes {
        for (direction, forged, trails) in ways.into_iter().take(rig.rounds(4)) {
            rig.shake();
            let (direction, sized) =
                (Direction::ALL[direction], Message::sized(scheme, shape, &mut rig.dice));
            let message = Message { direction, forged, trails, ..sized };
            interrupt_everywhere(rig, &message)
                .map_err(|error| error.within(format_args!("{message:02x?}")))?;
        }
    }
    Ok(())
}

fn no_beat_is_taken_from_a_suspend_until_a_resume(rig: &mut Rig) -> Result<()> {
    for scheme in Scheme::ALL {
        let message = Message::plain(scheme, 20, 40, &mut rig.dice);
        let script = message.script();
        rig.begin(&message, &script, 2)?;
        rig.pause()?;
        rig.reads(STATUS, STATUS_READY | STATUS_IDLE, 0)?;
        let mut rest = &script.steps[2..];
        if rig.on_axi() {
            rig.send(rest)?;
            rig.wait(50)?;
            same(rig.host.streams.as_ref().map(|streams| streams.unsent()), Some(rest.len()))?;
            rest = &[];
        } else {
            rig.refuses(Access::write(DATA_IN, 0))?;
        }
        rig.host.write(COMMAND, COMMAND_RESUME)?;
        rig.finish(rest, script.outcome)?;
    }
    Ok(())
}

fn a_context_is_out_of_reach_unless_its_message_is_suspended(rig: &mut Rig) -> Result<()> {
    let message = Message::plain(Scheme::Gmac, 40, 0, &mut rig.dice);
    let script = message.script();
    rig.begin(&message, &script, 2)?;
    rig.wait(60)?;
    for address in (CONTEXT..CONTEXT + 32).chain(IV_OUT..IV_OUT + 16).step_by(4) {
        rig.refuses(Access::read(address))?;
    }
    for address in (AAD_BYTES..CONTEXT + 32).step_by(4).chain([CTRL, KEY, IV, LOCK]) {
        rig.refuses(Access::write(address, 0))?;
    }
    rig.reads(COUNT, !0, 16)?;
    rig.reads(POSITION, !0, 1 << 30)?;
    rig.refuses(Access::write(COMMAND, COMMAND_SUSPEND | COMMAND_ABORT))?;
    rig.pause()?;
    // GMAC has no text segment.
    rig.refuses(Access::write(POSITION, 2 << 30))?;
    rig.host.write(COMMAND, COMMAND_RESUME)?;
    rig.finish(&script.steps[2..], script.outcome)
}

fn a_malformed_message_stays_so_when_it_is_restored(rig: &mut Rig) -> Result<()> {
    let message = Message::plain(Scheme::Ccm, 20, 20, &mut rig.dice);
    let mut script = message.script().failing_at(1);
    script.declared[0] = 3;
    rig.begin(&message, &script, 3)?;
    let saved = rig.save()?;
    same(saved[3] & POSITION_FAILED, POSITION_FAILED)?;
    rig.run(&message)?;
    rig.restore(&message, &saved)?;
    rig.finish(&script.steps[3..], script.outcome)
}

fn an_old_mode_carries_on_from_the_first_four_words_of_its_context(rig: &mut Rig) -> Result<()> {
    for (mode, swap) in Mode::ALL[1..].iter().zip([0, CTRL_SWAP].into_iter().cycle()) {
        let [key, mut iv, plain] = [16, 16, 48].map(|length| bytes(&mut rig.dice, length));
        let mut cipher = plain.clone();
        let chain = Chain::new(Rijndael::aes(&key).unwrap(), *mode, Direction::Encrypt, &iv);
        chain.unwrap().process(&mut cipher).unwrap();
        for (beat, result) in Beat::packet(&plain).zip(Beat::packet(&cipher)) {
            rig.control(registers::ctrl(*mode, Direction::Encrypt, Size::Bits128) | swap)?;
            rig.write_bytes(KEY, &key)?;
            rig.write_bytes(IV, &iv)?;
            let [beat, result] = [beat, result].map(|beat| Beat { last: false, ..beat });
            rig.send(&[Step { segment: Segment::Text, beat, results: vec![result] }])?;
            let in_order = if swap == 0 { u32::to_be_bytes } else { u32::to_le_bytes };
            iv = rig.save()?[4..8].iter().copied().flat_map(in_order).collect();
            rig.host.write(OUTCOME, !0)?;
            let other = rig.any_message();
            rig.run(&other)?;
        }
    }
    Ok(())
}

co_simulate! {
    a_message_can_be_set_aside_after_every_beat_of_every_segment,
    no_beat_is_taken_from_a_suspend_until_a_resume,
    a_context_is_out_of_reach_unless_its_message_is_suspended,
    a_malformed_message_stays_so_when_it_is_restored,
    an_old_mode_carries_on_from_the_first_four_words_of_its_context,
}
