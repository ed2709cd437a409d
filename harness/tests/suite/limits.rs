//! The far ends of counters and lengths, most of them reached by restoring a context.

use bluedael::Result;
use bluedael::refmodel::{Ghash, Rijndael, Scheme};

use super::map::*;
use super::message::{Message, Script, Segment};
use super::rig::Rig;
use super::rig::Saved;
use crate::peripherals::same;

fn encrypt(message: &Message, block: u128) -> u128 {
    let mut bytes = block.to_be_bytes();
    Rijndael::aes(&message.key).unwrap().encrypt(&mut bytes);
    u128::from_be_bytes(bytes)
}

fn block(bytes: &[u8]) -> u128 {
    u128::from_be_bytes(std::array::from_fn(|index| bytes.get(index).copied().unwrap_or(0)))
}

fn joined(words: &[u32]) -> u128 {
    words.iter().fold(0, |block, &word| block << 32 | u128::from(word))
}

/// The plaintext XORed with the encryptions of a series of counter blocks.
fn counted(message: &Message, counter: impl Fn(u128) -> u128) -> Vec<u8> {
    let stream = (1..).flat_map(|index| encrypt(message, counter(index)).to_be_bytes());
    message.plain.iter().zip(stream).map(|(byte, mask)| byte ^ mask).collect()
}

/// GHASH of two strings, and of the lengths that they are said to have.
fn hash(message: &Message, parts: [&[u8]; 2], lengths: [u64; 2]) -> u128 {
    let mut hash = Ghash::new(encrypt(message, 0).to_be_bytes());
    parts.into_iter().for_each(|part| hash.absorb(part));
    hash.absorb(&lengths.map(|bytes| (8 * bytes).to_be_bytes()).concat());
    u128::from_be_bytes(hash.sum())
}

/// GCM from a first counter block, as if so many bytes of data and of text had left no trace in GHASH.
fn gcm(message: &Message, first: u128, [aad, text]: [u64; 2]) -> Script {
    let counter = |index| first >> 32 << 32 | (first + u128::from(text / 16) + index) & 0xffff_ffff;
    let cipher = counted(message, counter);
    let lengths = [aad + message.aad.len() as u64, text + cipher.len() as u64];
    let tag = hash(message, [&message.aad, &cipher], lengths) ^ encrypt(message, first);
    message.script_for(&cipher, &tag.to_be_bytes()[..message.tag_bytes])
}

fn add_to_count(saved: &mut Saved, bytes: u64) {
    let count = u64::from(saved[2]) + bytes;
    (saved[2], saved[3]) = (count as u32, saved[3] | (count >> 32) as u32);
}

/// Runs a script, with an edit to its context before the beat at `index`.
fn edited(
    rig: &mut Rig,
    message: &Message,
    script: &Script,
    index: usize,
    edit: impl FnOnce(&mut Saved),
) -> Result<()> {
    rig.begin(message, script, index)?;
    let mut saved = rig.save()?;
    edit(&mut saved);
    rig.restore(message, &saved)?;
    rig.finish(&script.steps[index..], script.outcome)
}

fn the_counter_of_gcm_wraps_at_32_bits_and_carries_no_further(rig: &mut Rig) -> Result<()> {
    for low in [0xffff_fffd, 0xffff_ffff, 0x00ff_fffe, 0x7fff_fffe] {
        let message = Message::plain(Scheme::Gcm, 7, 70, &mut rig.dice);
        let script = gcm(&message, block(&message.nonce) | u128::from(low), [0, 0]);
        edited(rig, &message, &script, 1, |saved| {
            assert_eq!(joined(&saved[8..]), block(&message.nonce) | 1);
            saved[11] = low;
        })?;
    }
    Ok(())
}

fn gcm_takes_text_up_to_its_limit_and_not_a_byte_more(rig: &mut Rig) -> Result<()> {
    const SKIPPED: u64 = (1 << 36) - 64;
    for length in [32, 33] {
        let message = Message::plain(Scheme::Gcm, 7, length, &mut rig.dice);
        let script = gcm(&message, block(&message.nonce) | 1, [0, SKIPPED]);
        let start = script.start_of(Segment::Text);
        let script = if length > 32 { script.failing_at(start + 2) } else { script };
        edited(rig, &message, &script, start, |saved| add_to_count(saved, SKIPPED))?;
    }
    Ok(())
}

fn an_iv_associated_data_and_a_mac_stop_short_of_2_to_the_61_bytes(rig: &mut Rig) -> Result<()> {
    const SKIPPED: u64 = (1 << 61) - 32;
    for length in [31, 32] {
        let mut run = |message: &Message, script: Script, segment| {
            let last = script.start_of(segment) + 1;
            let script = if length > 31 { script.failing_at(last) } else { script };
            edited(rig, message, &script, last, |saved| add_to_count(saved, SKIPPED))
        };
        let dice = &mut fastrand::Rng::with_seed(61);
        // A message that is too long has no tag, so the lengths are those of one that fits.
        let skipped = SKIPPED + 31 - length as u64;
        for scheme in [Scheme::Gcm, Scheme::Gmac] {
            let message = Message::plain(scheme, length, 20, dice);
            run(&message, gcm(&message, block(&message.nonce) | 1, [skipped, 0]), Segment::Aad)?;
            let message = Message { nonce: message.aad.clone(), ..message };
            let first = hash(&message, [&[], &message.nonce], [0, SKIPPED + 31]);
            run(&message, gcm(&message, first, [0, 0]), Segment::Nonce)?;
        }
        let message = Message::plain(Scheme::Cmac, length, 0, dice);
        run(&message, message.script(), Segment::Aad)?;
    }
    Ok(())
}

fn xts_takes_a_unit_of_2_to_the_24_bytes(rig: &mut Rig) -> Result<()> {
    const SKIPPED: u32 = (1 << 24) - 48;
    for length in [41, 48] {
        let message = Message::plain(Scheme::Xts, 0, length, &mut rig.dice);
        let mut script = message.script();
        script.declared[1] += SKIPPED;
        edited(rig, &message, &script, 1, |saved| add_to_count(saved, SKIPPED.into()))?;
    }
    Ok(())
}

fn ccm_counts_to_the_end_of_the_longest_text_that_its_nonce_allows(rig: &mut Rig) -> Result<()> {
    for (nonce, most) in [(13, 0xffff), (12, 0xff_ffff), (11, u32::MAX), (7, u32::MAX)] {
        let mut message = Message::plain(Scheme::Ccm, 0, 47, &mut rig.dice);
        message.nonce.resize(nonce, 0xff);
        let first = (14 - nonce as u128) << 120 | block(&message.nonce) >> 8;
        let skipped = most - 47;
        let cipher = counted(&message, |index| first + u128::from(skipped / 16) + index);
        let header = first | (message.tag_bytes as u128 / 2 - 1) << 123 | u128::from(most);
        let mac = message
            .plain
            .chunks(16)
            .fold(encrypt(&message, header), |mac, bytes| encrypt(&message, mac ^ block(bytes)));
        let tag = (mac ^ encrypt(&message, first)).to_be_bytes();
        let mut script = message.script_for(&cipher, &tag[..message.tag_bytes]);
        script.declared[1] = most;
        edited(rig, &message, &script, 2, |saved| add_to_count(saved, skipped.into()))?;
        same(rig.host.read(TEXT_BYTES)?, most)?;
    }
    Ok(())
}

/// From 65,280 bytes on, their number takes six bytes in place of two.
fn ccm_codes_the_length_of_long_associated_data(rig: &mut Rig) -> Result<()> {
    for length in [0xfeff, 0xff00, 0xff0a, 0xff0b] {
        let message = Message::plain(Scheme::Ccm, length % 16 + 32, 5, &mut rig.dice);
        let skipped = length - message.aad.len();
        let code = if length < 0xff00 { vec![] } else { vec![0xff, 0xfe, 0, 0] };
        let data = [&code[..], &(length as u16).to_be_bytes(), &message.aad].concat();
        let first = 2 << 120 | block(&message.nonce) >> 8;
        let header = first | (8 + message.tag_bytes as u128 / 2 - 1) << 123 | 5;
        let blocks = data.chunks(16).chain([&message.plain[..]]);
        let mac = blocks
            .fold(encrypt(&message, header), |mac, bytes| encrypt(&message, mac ^ block(bytes)));
        let tag = (mac ^ encrypt(&message, first)).to_be_bytes();
        let mut script = message.script_for(&message.sealed().0, &tag[..message.tag_bytes]);
        script.declared[0] = length as u32;
        edited(rig, &message, &script, 2, |saved| add_to_count(saved, skipped as u64))?;
    }
    Ok(())
}

co_simulate! {
    the_counter_of_gcm_wraps_at_32_bits_and_carries_no_further,
    gcm_takes_text_up_to_its_limit_and_not_a_byte_more,
    an_iv_associated_data_and_a_mac_stop_short_of_2_to_the_61_bytes,
    xts_takes_a_unit_of_2_to_the_24_bytes,
    ccm_counts_to_the_end_of_the_longest_text_that_its_nonce_allows,
    ccm_codes_the_length_of_long_associated_data,
}
