//! The scenes of a trace in which a core runs those that it has of GCM, GMAC, CCM, CMAC and XTS.

use super::trace::Scene;
use crate::catalogue::Core;
use crate::drivers::{Sealer, iv_bytes};
use crate::refmodel::Scheme;
use crate::sim::Recording;
use crate::vectors::SchemeCase;
use crate::{Result, Size, failed};

/// The bytes of a nonce, the associated data, the text and the tag. Each ends within a block if it may.
fn shape(scheme: Scheme) -> [usize; 4] {
    match scheme {
        Scheme::Gcm => [12, 5, 21, 16],
        Scheme::Gmac => [17, 37, 0, 12],
        Scheme::Ccm => [13, 20, 21, 8],
        Scheme::Cmac => [0, 37, 0, 16],
        Scheme::Xts => [16, 0, 37, 0],
    }
}

/// One message, whose verdict is held to the reference model's.
pub fn play(
    what: &str,
    case: &SchemeCase,
    sealer: &mut dyn Sealer,
    recording: &Recording,
) -> Result<Scene> {
    let (name, bits) = (case.scheme.name().to_uppercase(), 8 * case.key.len() / case.scheme.keys());
    let title = format!("{what}: {name} {}, {bits}-bit key", case.direction);
    let verdict = case.run(sealer)?;
    if verdict != case.reference()? {
        return Err(failed!("the core disagrees with the reference model ({title})"));
    }
    let SchemeCase { key, nonce, aad, text, tag, .. } = case;
    let output = verdict.unwrap_or_default();
    let values = [
        ("key", key),
        ("iv", nonce),
        ("data", aad),
        ("input", text),
        ("tag", tag),
        ("output", &output),
    ];
    let values = values.into_iter().filter(|(_, bytes)| !bytes.is_empty());
    let values = values.map(|(name, bytes)| (name, hex::encode(bytes))).collect();
    Ok(Scene { title, values, frames: recording.take(), drawn: false })
}

/// Each scheme in both directions, and with a wrong tag. The first is drawn.
pub fn scheme_scenes(
    core: &Core,
    sealer: &mut dyn Sealer,
    recording: &Recording,
) -> Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    for (&scheme, &key) in core.schemes().iter().zip(core.key_bits.iter().cycle()) {
        let key = if scheme.allows_key(key) { key } else { Size::Bits256 };
        let mut shape = shape(scheme);
        shape[0] = iv_bytes(core).unwrap_or(shape[0]);
        let case = SchemeCase::random(scheme, key, 0, shape);
        let drawn = scenes.is_empty();
        scenes.push(Scene { drawn, ..play("A message", &case, sealer, recording)? });
        let mut undone = case.undone()?;
        scenes.push(play("A message", &undone, sealer, recording)?);
        if let Some(last) = undone.tag.last_mut() {
            *last ^= 1;
            scenes.push(play("A wrong tag", &undone, sealer, recording)?);
        }
    }
    Ok(scenes)
}
