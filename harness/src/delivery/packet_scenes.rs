//! The scenes of a trace of a core that takes packets.

use fastrand::Rng;

use super::scheme_scenes::{play, scheme_scenes};
use super::trace::Scene;
use crate::catalogue::Core;
use crate::drivers::host::Noise;
use crate::drivers::packets::{Beat, Framer, IV_BYTES, Link, reference, sample};
use crate::refmodel::Scheme;
use crate::sim::{Bench, Recording};
use crate::vectors::SchemeCase;
use crate::{Direction, Result, failed};

/// The scenes, and how many of the first are single packets: one for each key size and direction.
pub fn packet_scenes(
    core: &Core,
    bench: Bench,
    recording: &Recording,
) -> Result<(Vec<Scene>, usize)> {
    let (mut framer, mut scenes) = (Framer::attach(core, bench)?, Vec::new());
    for &key in &core.key_bits {
        let case = SchemeCase::random(Scheme::Gcm, key, 1, [IV_BYTES, 5, 16, 16]);
        for case in [&case, &case.undone()?] {
            let drawn = scenes.is_empty();
            scenes.push(Scene { drawn, ..play("One packet", case, &mut framer, recording)? });
        }
    }
    let known_answers = scenes.len();
    let messages = scheme_scenes(core, &mut framer, recording)?;
    scenes.extend(messages.into_iter().map(|scene| Scene { drawn: false, ..scene }));
    scenes.extend(traffic(core, &mut framer.link, recording)?);
    Ok((scenes, known_answers))
}

/// Packets that follow each other with no wait for their results.
fn traffic(core: &Core, link: &mut Link, recording: &Recording) -> Result<Vec<Scene>> {
    let random = &mut Rng::with_seed(38);
    let key = &sample::bytes(random, core.key_bits[0].bytes());
    let mut pair = |lengths| -> Result<Vec<Beat>> {
        let packets = Direction::ALL.map(|way| sample::of_shape(random, key, way, lengths));
        Ok(packets.into_iter().collect::<Result<Vec<_>>>()?.concat())
    };
    let (small, uneven) = (pair([0, 64, 16])?, pair([5, 21, 12])?);
    let mut malformed = small.clone();
    malformed[1].keep >>= 8;
    let mut mixed = Vec::new();
    for count in 0..12 {
        let mut beats = sample::sound(random, key)?;
        if count % 3 == 1 {
            sample::damage(random, &mut beats);
        }
        mixed.extend(beats);
    }

    let scene = |link: &mut Link, title: &str, beats: &[Beat], drawn| {
        if link.exchange(beats)? != reference(key, beats)? {
            return Err(failed!("the core disagrees with the reference model ({title})"));
        }
        let values = vec![("key", hex::encode(key))];
        Ok(Scene { title: title.into(), values, frames: recording.take(), drawn })
    };
    link.load_key(key)?;
    let mut scenes = vec![
        scene(link, "A new key, then packets of every shape", &mixed, false)?,
        scene(link, "Two 64-byte packets at full rate: encrypt, then decrypt", &small, true)?,
        scene(
            link,
            "A malformed packet, with a short beat in its text, then a sound one",
            &malformed,
            true,
        )?,
    ];
    (link.source, link.sink) = (Noise::new(1, 30), Noise::new(2, 30));
    scenes.push(scene(link, "Packets with stalls on both sides", &uneven, true)?);
    (link.source, link.sink) = Default::default();
    link.zeroize()?;
    link.load_key(key)?;
    scenes.push(scene(link, "Zeroize, then a new key", &small, false)?);
    Ok(scenes)
}
