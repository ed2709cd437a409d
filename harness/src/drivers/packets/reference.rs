//! What comes out for any beats, by the reference model's GCM.

use super::beat::LANES;
use super::{Beat, IV_BYTES, Kind};
use crate::refmodel::{Envelope, Scheme};
use crate::{Context, Result};

/// The beat that comes out for each of `beats`, under one key. They are any number of packets,
/// well formed or not, and the last may be unfinished.
pub fn reference(key: &[u8], beats: &[Beat]) -> Result<Vec<Beat>> {
    let mut results = Vec::new();
    for packet in beats.split_inclusive(|beat| beat.last) {
        let (sound, spoiled) = packet.split_at(sound_beats(packet));
        results.extend(answer(key, sound)?);
        results.extend(spoiled.iter().map(|&beat| Beat { data: 0, flagged: beat.last, ..beat }));
    }
    Ok(results)
}

/// How many beats of a packet come before the first that offends.
fn sound_beats(packet: &[Beat]) -> usize {
    use Kind::{AssociatedData, Header, Tag, Text};
    let (mut before, mut text_bytes) = (None, 0);
    let is_sound = |beat: &&Beat| {
        let lanes = beat.keep.trailing_ones() as usize;
        text_bytes += if beat.kind == Text { lanes as u64 } else { 0 };
        let is_in_place = match (before.replace((beat.kind, lanes)), beat.kind) {
            (None, Header) => lanes > IV_BYTES && (beat.data & beat.mask()) >> (8 * IV_BYTES) <= 1,
            (None, _) | (Some((Tag, _)), _) | (_, Header) => false,
            (_, Tag) => Scheme::Gcm.allows_tag(lanes),
            (Some((Text, _)), AssociatedData) => false,
            (Some((earlier, its_lanes)), kind) => earlier != kind || its_lanes == LANES,
        };
        is_in_place
            && lanes == beat.keep.count_ones() as usize
            && beat.last == (beat.kind == Tag)
            && Scheme::Gcm.text_bytes(IV_BYTES as u64).contains(&text_bytes)
    };
    packet.iter().take_while(is_sound).count()
}

/// The results of a well-formed packet, or of the start of one.
fn answer(key: &[u8], beats: &[Beat]) -> Result<Vec<Beat>> {
    let Some(header) = beats.first().map(|beat| beat.data.to_le_bytes()) else {
        return Ok(Vec::new());
    };
    let bytes_of = |kind| -> Vec<u8> {
        beats.iter().filter(|beat| beat.kind == kind).flat_map(|beat| beat.bytes()).collect()
    };
    let (aad, mut text) = (bytes_of(Kind::AssociatedData), bytes_of(Kind::Text));
    let envelope = Envelope { scheme: Scheme::Gcm, key, nonce: &header[..IV_BYTES], aad: &aad };
    let (decrypts, mut tag) = (header[IV_BYTES] == 1, [0; LANES]);
    // `open` withholds the plaintext of a forgery, which the hardware does not. Sealing ciphertext
    // gives its plaintext, and sealing that gives the right tag.
    envelope.seal(&mut text, &mut tag).context("the reference model")?;
    if decrypts {
        envelope.seal(&mut text.clone(), &mut tag).context("the reference model")?;
    }
    let (tag, mut texts) = (u128::from_le_bytes(tag), Beat::segment(Kind::Text, &text));
    let result = |&beat: &Beat| {
        let (data, flagged) = match beat.kind {
            Kind::Header | Kind::AssociatedData => (beat.data, false),
            Kind::Text => (texts.next().map_or(0, |text| text.data), false),
            Kind::Tag if decrypts => (0, (beat.data ^ tag) & beat.mask() != 0),
            Kind::Tag => (tag, false),
        };
        Beat { data: data & beat.mask(), flagged, ..beat }
    };
    Ok(beats.iter().map(result).collect())
}
