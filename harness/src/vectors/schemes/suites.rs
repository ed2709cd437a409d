//! A delivery's vectors for the schemes: files in NIST's formats, answered by the reference model.

use super::format::{COUNT, Format};
use super::record::answer_lines;
use super::{File, SchemeCase};
use crate::catalogue::Core;
use crate::drivers::iv_bytes;
use crate::refmodel::Scheme;
use crate::vectors::{BLOCK, Sheet};
use crate::{Direction, Result, Size, failed};

/// Lengths on either side of the ends of the first blocks.
const EDGES: [usize; 8] = [0, 1, 15, 16, 17, 32, 33, 51];
/// The least associated data whose length CCM writes in six bytes, not two.
const LONG_AAD: usize = 0xff00;
/// Text whose counter carries out of its last byte.
const LONG_TEXT: usize = 257 * BLOCK + 1;

/// The bytes of a nonce, the associated data, the text and the tag.
type Shape = [usize; 4];

/// Every pair of lengths of data and text among the edges, every tag, and each kind of nonce.
fn shapes(scheme: Scheme) -> Vec<Shape> {
    let nonces: &[usize] = match scheme {
        Scheme::Gcm | Scheme::Gmac => &[12, 1, 8, 12, 13, 16, 12, 17, 128],
        Scheme::Ccm => &[7, 8, 9, 10, 11, 12, 13],
        Scheme::Cmac => &[0],
        Scheme::Xts => &[BLOCK],
    };
    // A GCM file's records with no text are GMAC's.
    let texts = &EDGES[usize::from(scheme == Scheme::Gcm)..];
    let pairs = EDGES.into_iter().flat_map(|aad| texts.iter().map(move |&text| [aad, text]));
    let bodies: Vec<_> = match scheme {
        Scheme::Gcm => pairs.chain([[20, LONG_TEXT]]).collect(),
        Scheme::Ccm => pairs.chain([[20, LONG_TEXT], [LONG_AAD - 1, 1], [LONG_AAD, 1]]).collect(),
        Scheme::Gmac | Scheme::Cmac => (0..=4 * BLOCK).map(|aad| [aad, 0]).collect(),
        Scheme::Xts => (BLOCK..=4 * BLOCK).chain([512, 520]).map(|text| [0, text]).collect(),
    };
    let tags = (0..=BLOCK).rev().filter(|&bytes| scheme.allows_tag(bytes));
    // One more of the longest tag keeps the tags out of step with the nonces and the texts.
    let tags = tags.clone().take(1).chain(tags).cycle();
    let others = nonces.iter().cycle().zip(tags);
    bodies
        .into_iter()
        .zip(others)
        .map(|([aad, text], (&nonce, tag))| [nonce, aad, text, tag])
        .collect()
}

/// The decryption, followed by one with a wrong bit: in the tag, the data or the text, in turn.
fn decryptions(count: usize, case: &SchemeCase) -> Result<Vec<SchemeCase>> {
    let sound = case.undone()?;
    let mut forged = sound.clone();
    let mut parts = vec![&mut forged.tag, &mut forged.aad, &mut forged.text];
    parts.retain(|part| case.scheme.has_tag() && !part.is_empty());
    let turn = count % parts.len().max(1);
    let Some(part) = parts.get_mut(turn) else { return Ok(vec![sound]) };
    let place = part.len() - 1 - count / 3 % part.len();
    part[place] ^= 1 << (count % 8);
    Ok(vec![sound, forged])
}

/// A record, after a section of its own in the formats that state their lengths so.
fn record(count: usize, case: &SchemeCase) -> Result<String> {
    let format = Format::of(case.scheme);
    let input = format.texts(case.direction)[0];
    let unit = if format.counts_bits { 8 } else { 1 };
    let lengths = [
        (format.key, case.key.len()),
        (format.nonce, case.nonce.len()),
        (format.plaintext, case.text.len()),
        (format.aad, case.aad.len()),
        (format.tag, case.tag_bytes),
    ];
    let lengths = lengths.iter().filter(|(part, _)| !part.length.is_empty());
    let lengths: Vec<_> =
        lengths.map(|(part, bytes)| format!("{} = {}", part.length, unit * bytes)).collect();
    let count = format!("{COUNT} = {count}");
    let key = format.line(format.key.value, &case.key);
    let mut lines = match format.scheme {
        Scheme::Gcm => vec![format!("[{}]\n", lengths.join("]\n[")), count, key],
        Scheme::Ccm => vec![format!("[{}]\n\n{key}\n", lengths.join(", ")), count],
        Scheme::Xts => [vec![count.to_uppercase()], lengths, vec![key]].concat(),
        _ => [vec![count], lengths, vec![key]].concat(),
    };
    let (nonce, aad) = ((format.nonce.value, &case.nonce), (format.aad.value, &case.aad));
    let tagged = [&case.text[..], &case.tag].concat();
    let values = match format.scheme {
        Scheme::Ccm => vec![nonce, aad, (input, &tagged)],
        _ => vec![nonce, (input, &case.text), aad, (format.tag.value, &case.tag)],
    };
    let is_asked = |name: &str| !name.is_empty() && !format.answers(case.direction, name);
    let values = values.into_iter().filter(|(name, _)| is_asked(name));
    lines.extend(values.map(|(name, bytes)| format.line(name, bytes)));
    lines.extend(answer_lines(case, case.reference()?.as_deref()));
    Ok(lines.join("\n") + "\n\n")
}

fn sheet(core: &Core, scheme: Scheme, key: Size, direction: Direction) -> Result<Sheet> {
    let mut cases = Vec::new();
    for (count, mut shape) in shapes(scheme).into_iter().enumerate() {
        shape[0] = iv_bytes(core).unwrap_or(shape[0]);
        let case = SchemeCase::random(scheme, key, count, shape);
        match direction {
            Direction::Encrypt => cases.push(case),
            Direction::Decrypt => cases.extend(decryptions(count, &case)?),
        }
    }
    let test = match (scheme.has_text(), direction) {
        (true, _) => format!("{direction:?}"),
        (false, Direction::Encrypt) => "Gen".into(),
        (false, Direction::Decrypt) => "Ver".into(),
    };
    let title = scheme.name().to_uppercase();
    let mut text =
        format!("# Generated test data, answered by the reference model, for {title}\n\n");
    if scheme == Scheme::Xts {
        text += &format!("[{}]\n\n", test.to_uppercase());
    }
    for (count, case) in cases.iter().enumerate() {
        text += &record(count, case)?;
    }
    let name = format!("{title}{test}{key}.rsp");
    let file = File::parse(Format::of(scheme), core, None, (&name, &text));
    Ok(Sheet::from_scheme_file(name.clone(), file.map_err(|problem| failed!("{name}: {problem}"))?))
}

/// A file for each scheme, key size and direction that the core has.
pub(crate) fn for_core(core: &Core) -> Result<Vec<Sheet>> {
    let mut sheets = Vec::new();
    for &scheme in core.schemes() {
        for &key in core.key_bits.iter().filter(|&&key| scheme.allows_key(key)) {
            for direction in Direction::ALL {
                sheets.push(sheet(core, scheme, key, direction)?);
            }
        }
    }
    Ok(sheets)
}
