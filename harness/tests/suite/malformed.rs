//! Each way to break the rules of a message. A good message follows each, with no reset between.

use bluedael::host::{Access, Beat};
use bluedael::refmodel::Scheme::{self, Ccm, Cmac, Gcm, Gmac, Xts};
use bluedael::{Direction, Result};

use super::map::*;
use super::message::Segment::{Aad, Nonce, Tag, Text};
use super::message::{EMPTY, Message, Script, Segment, Step, field};
use super::rig::Rig;

/// Spoils a script, and gives the index of the first beat that is malformed.
type Fault<'a> = &'a dyn Fn(&mut Script) -> usize;

fn lanes(bytes: u32) -> u16 {
    ((1u32 << bytes) - 1) as u16
}

/// Gives the first beat of a segment other lanes.
fn reshaped(segment: Segment, keep: u16) -> impl Fn(&mut Script) -> usize {
    move |script| {
        let index = script.start_of(segment);
        script.steps[index].beat.keep = keep;
        index
    }
}

/// Puts a whole beat before the first of a segment.
fn lengthened(segment: Segment) -> impl Fn(&mut Script) -> usize {
    move |script| {
        let index = script.start_of(segment);
        let beat = Beat { keep: u16::MAX, last: false, ..script.steps[index].beat };
        script.steps.insert(index, Step { segment, beat, results: Vec::new() });
        index
    }
}

/// Declares another length of associated data or text, which shows at the beat at `index`.
fn declared(segment: Segment, bytes: u32, index: usize) -> impl Fn(&mut Script) -> usize {
    move |script| {
        script.declared[usize::from(segment == Text)] = bytes;
        index
    }
}

/// Ends a segment of whole blocks on an empty beat.
fn trailing(segment: Segment) -> impl Fn(&mut Script) -> usize {
    move |script| {
        let index = script.steps.iter().rposition(|step| step.segment == segment).unwrap();
        let step = &mut script.steps[index];
        step.beat.last = false;
        step.results.iter_mut().for_each(|result| result.last = false);
        script.steps.insert(index + 1, Step { segment, beat: EMPTY, results: Vec::new() });
        // XTS knows its length, and so that the beat before should have been the last.
        if segment == Text { index } else { index + 1 }
    }
}

/// The message has a usual nonce, 32 bytes of associated data, 32 of text, and a tag of 12.
fn spoil(rig: &mut Rig, scheme: Scheme, fault: Fault) -> Result<()> {
    for direction in Direction::ALL.into_iter().take(rig.rounds(2)) {
        rig.shake();
        let message = Message::plain(scheme, 32, 32, &mut rig.dice);
        let message = Message { direction, tag_bytes: message.tag_bytes.min(1) * 12, ..message };
        let mut script = message.script();
        let index = fault(&mut script);
        rig.load(&message)?;
        rig.play(&message, &script.failing_at(index))
            .map_err(|error| error.within(format_args!("malformed at beat {index}")))?;
        rig.reads(IRQ_STATUS, IRQ_STATUS_RAGGED, IRQ_STATUS_RAGGED)?;
        rig.host.write(IRQ_STATUS, !0)?;
        rig.again(&message)?;
        rig.reads(IRQ_STATUS, !0, IRQ_STATUS_DONE)?;
    }
    Ok(())
}

fn a_length_that_the_mode_forbids_fails_its_message_and_no_other(rig: &mut Rig) -> Result<()> {
    let with_long_nonce = |script: &mut Script| {
        declared(Text, 1 << 16, 0)(script);
        reshaped(Nonce, lanes(13))(script)
    };
    let faults: &[(Scheme, Fault)] = &[
        (Gcm, &reshaped(Nonce, 0)),
        (Gmac, &reshaped(Nonce, 0)),
        (Ccm, &reshaped(Nonce, 0)),
        (Ccm, &reshaped(Nonce, lanes(6))),
        (Ccm, &reshaped(Nonce, lanes(14))),
        (Ccm, &lengthened(Nonce)),
        (Ccm, &declared(Text, 1 << 24, 0)),
        (Ccm, &with_long_nonce),
        (Ccm, &declared(Aad, 0, 1)),
        (Ccm, &declared(Aad, 31, 2)),
        (Ccm, &declared(Aad, 33, 2)),
        (Ccm, &declared(Text, 15, 3)),
        (Ccm, &declared(Text, 31, 4)),
        (Ccm, &declared(Text, 33, 4)),
        (Cmac, &trailing(Aad)),
        (Xts, &reshaped(Nonce, lanes(15))),
        (Xts, &lengthened(Nonce)),
        (Xts, &declared(Text, 15, 0)),
        (Xts, &declared(Text, (1 << 24) + 1, 0)),
        (Xts, &declared(Text, 16, 1)),
        (Xts, &declared(Text, 48, 2)),
        (Xts, &trailing(Text)),
    ];
    faults.iter().try_for_each(|&(scheme, fault)| spoil(rig, scheme, fault))?;
    for scheme in [Gcm, Gmac, Ccm, Cmac] {
        for bytes in [0, 8, 16] {
            spoil(rig, scheme, &reshaped(Tag, lanes(bytes)))?;
        }
        spoil(rig, scheme, &lengthened(Tag))?;
    }
    Ok(())
}

fn only_a_segments_last_beat_may_be_short_and_no_beat_has_a_gap(rig: &mut Rig) -> Result<()> {
    for (scheme, segment) in
        [(Gcm, Aad), (Gcm, Text), (Gmac, Aad), (Ccm, Aad), (Ccm, Text), (Cmac, Aad), (Xts, Text)]
    {
        for keep in [0, 0x7fff, 0xfffe] {
            spoil(rig, scheme, &reshaped(segment, keep))?;
        }
    }
    for (scheme, segment) in [(Gcm, Nonce), (Ccm, Nonce), (Gcm, Tag), (Cmac, Tag)] {
        spoil(rig, scheme, &reshaped(segment, 0x17ff))?;
    }
    Ok(())
}

fn xts_gives_nothing_under_two_equal_keys(rig: &mut Rig) -> Result<()> {
    for (size, length) in [(16, 32), (32, 37), (16, 17), (32, 16)] {
        let mut message = Message::sized(Xts, [16, 0, length], &mut rig.dice);
        message.key = [vec![0x5a; size], vec![0x5a; size]].concat();
        let mut script = message.script_for(&message.plain, &[]);
        for result in script.steps.iter_mut().flat_map(|step| &mut step.results) {
            *result = Beat { data: 0, ragged: true, ..*result };
        }
        rig.load(&message)?;
        rig.play(&message, &Script { outcome: OUTCOME_EQUAL_KEYS, ..script })?;
        // Keys that differ in one bit, at either end, are not equal.
        for byte in [size, 2 * size - 1] {
            let mut unequal = message.clone();
            unequal.key[byte] ^= 1;
            rig.run(&unequal)?;
        }
    }
    Ok(())
}

fn ctrl_takes_only_the_tags_that_a_scheme_allows_and_then_refuses_an_iv(
    rig: &mut Rig,
) -> Result<()> {
    for scheme in Scheme::ALL {
        for tag in 0..32 {
            let ctrl = field(CTRL_SCHEME, 1 + scheme as usize) | field(CTRL_TAG_BYTES, tag);
            match scheme == Xts || scheme.allows_tag(tag) {
                true => rig.control(ctrl)?,
                false => rig.refuses(Access::write(CTRL, ctrl))?,
            }
        }
        rig.refuses(Access::write(IV, 0))?;
    }
    let unknown = |scheme| field(CTRL_SCHEME, scheme) | field(CTRL_TAG_BYTES, 16);
    [6, 7].into_iter().try_for_each(|scheme| rig.refuses(Access::write(CTRL, unknown(scheme))))
}

co_simulate! {
    a_length_that_the_mode_forbids_fails_its_message_and_no_other,
    only_a_segments_last_beat_may_be_short_and_no_beat_has_a_gap if on_axi,
    xts_gives_nothing_under_two_equal_keys,
    ctrl_takes_only_the_tags_that_a_scheme_allows_and_then_refuses_an_iv,
}
