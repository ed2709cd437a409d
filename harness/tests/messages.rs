//! Whole messages in every mode, through whichever driver a core has, against the reference model.

use bluedael::catalogue::Core;
use bluedael::cipher::{self, Message};
use bluedael::refmodel::{Chain, Rijndael};
use bluedael::sim::Options;
use bluedael::testing::{Reach, each_within};
use bluedael::{Context, Direction, Mode, Size, failed};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{Noise, check};

#[derive(Clone, Debug)]
struct Case {
    mode: Mode,
    direction: Direction,
    key: Size,
    block: Size,
    /// The whole blocks in each call, and the bytes that a stream mode has after them.
    parts: Vec<usize>,
    tail: usize,
    /// Starts the counter just short of wrapping.
    wraps: bool,
    seed: u8,
}

fn cases(core: &Core) -> impl Strategy<Value = Case> {
    let pairs =
        core.modes.iter().flat_map(|&mode| Direction::ALL.map(|direction| (mode, direction)));
    let pairs = pairs
        .filter(|&(mode, direction)| core.directions.contains(&mode.cipher_direction(direction)));
    let sizes = (select(core.key_bits.clone()), select(core.block_bits.clone()));
    (
        select(pairs.collect::<Vec<_>>()),
        sizes,
        vec(0..4usize, 0..4),
        0..16usize,
        any::<(bool, u8)>(),
    )
        .prop_map(|((mode, direction), (key, block), parts, tail, (wraps, seed))| Case {
            mode,
            direction,
            key,
            block,
            parts,
            tail,
            wraps,
            seed,
        })
}

#[test]
fn every_mode_matches_the_model() {
    each_within(
        Reach::Sampled,
        |core| !core.modes.is_empty(),
        |core| {
            let mut cipher = cipher::open(core, &Options::default())?;
            check(
                48,
                cases(core),
                |&Case { mode, direction, key, block, ref parts, tail, wraps, seed }| {
                    let mut noise = Noise(seed.into());
                    let key = noise.bytes(key.bytes());
                    let iv = match (mode, wraps) {
                        (Mode::Ecb, _) => Vec::new(),
                        (_, true) => vec![0xff; block.bytes()],
                        (_, false) => noise.bytes(block.bytes()),
                    };
                    let model = Rijndael::new(&key, block)
                        .and_then(|cipher| Chain::new(cipher, mode, direction, &iv));
                    let mut model = model.context("the model")?;
                    cipher.start(&Message { mode, direction, key: &key, iv: &iv, block })?;
                    for length in parts
                        .iter()
                        .map(|blocks| blocks * block.bytes())
                        .chain(mode.is_stream().then_some(tail))
                    {
                        let mut text = noise.bytes(length);
                        let mut expected = text.clone();
                        model.process(&mut expected).context("the model")?;
                        cipher.process(&mut text)?;
                        if text != expected {
                            return Err(failed!(
                                "got {}, not {}",
                                hex::encode(text),
                                hex::encode(expected)
                            ));
                        }
                    }
                    Ok(())
                },
            )
        },
    );
}
