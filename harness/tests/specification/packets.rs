//! The specification of GCM on packets, on NIST's vectors and on malformed packets.

use std::fs;

use bluedael::packets::{Beat, Packet, reference, sample};
use bluedael::refmodel::Scheme;
use bluedael::testing::shared;
use bluedael::{Direction, Result};
use fastrand::Rng;

use super::suite::{Vector, assert_all_hold, list, sample as some_of, vector};

fn check(key: &[u8], given: &[Beat], expected: &[Beat]) -> String {
    let beats = |beats: &[Beat], out: bool| {
        let literal = |beat: &Beat| {
            let flag = if out { format!("1'b{}, ", u8::from(beat.flagged)) } else { String::new() };
            let (data, keep) = (beat.data.swap_bytes(), beat.keep.reverse_bits());
            let (kind, last) = (beat.kind as u8, u8::from(beat.last));
            format!("{{128'h{data:x}, {flag}2'd{kind}, 16'h{keep:x}, 1'b{last}}}")
        };
        format!("'{{{}}}", Vec::from_iter(beats.iter().map(literal)).join(", "))
    };
    format!(
        "whole_packets::gives({}, {}, {})",
        list(key),
        beats(given, false),
        beats(expected, true)
    )
}

#[test]
fn it_passes_nist_vectors() -> Result<()> {
    let Some(file) = shared("vectors/cavp-suite/GCM/gcmEncryptExtIV128.rsp") else { return Ok(()) };
    let records = some_of(&fs::read_to_string(file).unwrap(), 11, |it| it["IV"].len() == 24);
    let checks = records.iter().map(|fields| {
        let Vector { key, segments: [iv, aad, text, tag], ciphertext } =
            vector(Scheme::Gcm, fields);
        let (direction, iv) = (Direction::Encrypt, &iv.try_into().unwrap());
        let beats = |text, tag| Packet { direction, iv, aad: &aad, text, tag }.beats();
        check(&key, &beats(&text, &[0; 16][..tag.len()]), &beats(&ciphertext, &tag))
    });
    assert_all_hold(&Vec::from_iter(checks))
}

#[test]
fn it_agrees_with_the_reference_model_on_damaged_packets() -> Result<()> {
    let mut random = Rng::with_seed(96);
    let mut checks = Vec::new();
    for _ in 0..8 {
        let key = sample::key(&mut random);
        let mut beats = sample::sound(&mut random, &key)?;
        sample::damage(&mut random, &mut beats);
        beats.extend(sample::sound(&mut random, &key)?);
        checks.push(check(&key, &beats, &reference(&key, &beats)?));
    }
    assert_all_hold(&checks)
}
