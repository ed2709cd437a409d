//! What is particular to the Rijndael cores: the nine published vectors, and the processor under a
//! host with a clock of its own. The engine's co-simulation is with the other engines'.

use std::fs;

use bluedael::catalogue::{self, Bus, Core};
use bluedael::cipher::{self, BlockCipher, Message};
use bluedael::kuo::{FEEDBACK_PASSES, Host, Link, Opcode, Pace, Prompt};
use bluedael::refmodel::Rijndael;
use bluedael::sim::{self, Backend, Bench};
use bluedael::testing::{each_core, have, shared};
use bluedael::vectors::cavp;
use bluedael::{Context, Direction, Mode, Result, Size, failed};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

use crate::common::{Noise, check};

// Table 1 of the paper, spelled out again so that the model shares nothing with the host.
const RESET: u8 = 0b0000;
const KEY_128: u8 = 0b0010;
const KEY_256: u8 = 0b0100;
const BLOCK_128: u8 = 0b1010;
const BLOCK_256: u8 = 0b1100;
const INPUT_KEY: u8 = 0b0001;
const INPUT_DATA: u8 = 0b1001;
const ENCRYPT: u8 = 0b1101;
const DECRYPT: u8 = 0b0101;
const ENCRYPT_FEEDBACK: u8 = 0b1110;
const DECRYPT_FEEDBACK: u8 = 0b0110;
const OUTPUT_DATA: u8 = 0b0111;
const UNDEFINED: [u8; 2] = [0b1000, 0b1111];

fn is_processor(core: &Core) -> bool {
    core.bus == Some(Bus::Kuo)
}

fn expect<T: PartialEq + std::fmt::Debug>(what: &str, found: T, wanted: T) -> Result<()> {
    if found == wanted { Ok(()) } else { Err(failed!("{what} is {found:x?}, not {wanted:x?}")) }
}

#[test]
fn nine_sizes_pass_their_vectors() {
    let Some(path) = shared("vectors/rijndael-nine.tsv") else { return };
    let table = fs::read_to_string(path).unwrap();
    let hex_fields = |line: &str| -> [Vec<u8>; 3] {
        let fields: Vec<_> =
            line.split('\t').skip(2).map(|text| hex::decode(text).unwrap()).collect();
        fields.try_into().unwrap()
    };
    let rows: Vec<_> = table.lines().skip(1).map(hex_fields).collect();
    assert_eq!(rows.len(), 9);
    let backends = [Some(Backend::Verilator), have("bsc").then_some(Backend::Bluesim)];

    each_core(
        |core| core.block_bits == Size::ALL,
        |core| {
            for backend in backends.into_iter().flatten() {
                let mut cipher = cipher::open(core, &backend.into())?;
                for [key, plain, secret] in &rows {
                    let block = Size::from_bytes(plain.len()).unwrap();
                    let mut text = plain.clone();
                    for (direction, wanted) in Direction::ALL.into_iter().zip([secret, plain]) {
                        cipher.start(&Message {
                            mode: Mode::Ecb,
                            direction,
                            key,
                            iv: &[],
                            block,
                        })?;
                        cipher.process(&mut text)?;
                        expect(&format!("{backend:?}'s result"), &text, wanted)?;
                    }
                }
            }
            Ok(())
        },
    );
}

/// A host with its own clock, on which it takes from one to four ticks for each move. Its data pins
/// carry noise whenever the protocol allows.
struct OwnClock {
    /// In periods of the core's clock.
    tick: f64,
    noise: Noise,
}

impl OwnClock {
    /// From twenty times as fast as the core to three times as slow.
    fn new(seed: u64) -> Self {
        let mut noise = Noise(seed);
        let place = noise.next() as f64 / u64::MAX as f64;
        Self { tick: 0.05 * 60f64.powf(place), noise }
    }
}

impl Pace for OwnClock {
    fn delay(&mut self) -> f64 {
        self.tick * (1 + self.noise.next() % 4) as f64
    }

    fn unsettled(&mut self, _: u16) -> u16 {
        self.noise.next() as u16
    }
}

/// The processor as its manual describes it.
#[derive(Default)]
struct Model {
    /// Indices into `Size::ALL`.
    key_size: usize,
    block_size: usize,
    key: Option<Vec<u8>>,
    /// Whether an open input is a key, and its bytes so far.
    receiving: Option<(bool, Vec<u8>)>,
    block: Option<Vec<u8>>,
    result: Option<Vec<u8>>,
    unsent: Vec<u8>,
}

impl Model {
    fn in_order(&self, opcode: u8) -> bool {
        let input_empty = self.receiving.is_none() && self.block.is_none();
        let output_empty = self.result.is_none() && self.unsent.is_empty();
        match opcode {
            RESET => true,
            KEY_128..=KEY_256 | BLOCK_128..=BLOCK_256 => input_empty && output_empty,
            INPUT_KEY => input_empty,
            INPUT_DATA => input_empty && self.key.is_some(),
            ENCRYPT | DECRYPT | ENCRYPT_FEEDBACK | DECRYPT_FEEDBACK => {
                self.block.is_some() && output_empty
            }
            OUTPUT_DATA => self.result.is_some(),
            _ => false,
        }
    }

    fn execute(&mut self, opcode: u8) {
        match opcode {
            RESET => *self = Self::default(),
            KEY_128..=KEY_256 => (self.key_size, self.key) = (usize::from(opcode - KEY_128), None),
            BLOCK_128..=BLOCK_256 => {
                (self.block_size, self.key) = (usize::from(opcode - BLOCK_128), None)
            }
            INPUT_KEY => (self.receiving, self.key) = (Some((true, Vec::new())), None),
            INPUT_DATA => self.receiving = Some((false, Vec::new())),
            OUTPUT_DATA => self.unsent = self.result.take().unwrap(),
            _ => {
                let cipher = Rijndael::new(self.key.as_ref().unwrap(), Size::ALL[self.block_size]);
                let (cipher, mut block) = (cipher.unwrap(), self.block.take().unwrap());
                let forward = matches!(opcode, ENCRYPT | ENCRYPT_FEEDBACK);
                let feedback = matches!(opcode, ENCRYPT_FEEDBACK | DECRYPT_FEEDBACK);
                let direction = if forward { Direction::Encrypt } else { Direction::Decrypt };
                for _ in 0..if feedback { FEEDBACK_PASSES } else { 1 } {
                    cipher.apply(direction, &mut block);
                }
                self.result = Some(block);
            }
        }
    }

    fn bytes_awaited(&self) -> usize {
        self.receiving.as_ref().map_or(0, |(is_key, bytes)| {
            Size::ALL[if *is_key { self.key_size } else { self.block_size }].bytes() - bytes.len()
        })
    }

    fn receive(&mut self, more: &[u8]) {
        self.receiving.iter_mut().for_each(|(_, bytes)| bytes.extend(more));
        if self.bytes_awaited() == 0
            && let Some((is_key, bytes)) = self.receiving.take()
        {
            *(if is_key { &mut self.key } else { &mut self.block }) = Some(bytes);
        }
    }

    /// An instruction that takes a block further on its way, if the transfers are finished.
    fn useful(&self, cipher: u8) -> u8 {
        [OUTPUT_DATA, cipher, INPUT_DATA]
            .into_iter()
            .find(|&opcode| self.in_order(opcode))
            .unwrap_or(INPUT_KEY)
    }
}

#[derive(Clone, Debug)]
enum Step {
    /// Any opcode, in order or not.
    Instruct(u8),
    /// Up to this many words in and out.
    Move(usize, usize),
    /// Finishes the transfers, and gives the next instruction on the way to or from this cipher.
    Proceed(u8),
}

/// Sizes to begin with, the seed of the data and the host's clock, and steps.
type Program = (u8, u8, u64, Vec<Step>);

fn programs() -> impl Strategy<Value = Program> {
    let cipher = prop_oneof![
        12 => select(&[ENCRYPT, DECRYPT][..]),
        1 => select(&[ENCRYPT_FEEDBACK, DECRYPT_FEEDBACK][..]),
    ];
    let step = prop_oneof![
        3 => (0..16u8).prop_map(Step::Instruct),
        2 => (0..16usize, 0..16usize).prop_map(|(given, taken)| Step::Move(given, taken)),
        6 => cipher.prop_map(Step::Proceed),
    ];
    (KEY_128..=KEY_256, BLOCK_128..=BLOCK_256, any::<u64>(), vec(step, 1..40))
}

struct Session {
    link: Link<OwnClock>,
    model: Model,
    noise: Noise,
    /// How often each opcode was refused and accepted.
    verdicts: [[u32; 2]; 16],
}

impl Session {
    fn instruct(&mut self, opcode: u8) -> Result<()> {
        let accepted = self.link.instruct(Opcode(opcode))?;
        expect(&format!("the verdict on {opcode:04b}"), accepted, self.model.in_order(opcode))?;
        self.verdicts[usize::from(opcode)][usize::from(accepted)] += 1;
        if accepted {
            self.model.execute(opcode);
        }
        Ok(())
    }

    fn transfer(&mut self, words_in: usize, words_out: usize) -> Result<()> {
        let input = self.noise.bytes(self.model.bytes_awaited().min(2 * words_in));
        let mut output = vec![0; self.model.unsent.len().min(2 * words_out)];
        self.link.exchange(&input, &mut output)?;
        self.model.receive(&input);
        let wanted: Vec<_> = self.model.unsent.drain(..output.len()).collect();
        expect("the output", output, wanted)
    }

    fn run(&mut self, (key_length, block_length, seed, steps): &Program) -> Result<()> {
        *self.link.pace() = OwnClock::new(*seed);
        self.noise = Noise(!seed);
        [RESET, *key_length, *block_length]
            .into_iter()
            .try_for_each(|opcode| self.instruct(opcode))?;
        steps.iter().try_for_each(|step| match *step {
            Step::Instruct(opcode) => self.instruct(opcode),
            Step::Move(given, taken) => self.transfer(given, taken),
            Step::Proceed(cipher) => {
                self.transfer(16, 16)?;
                self.instruct(self.model.useful(cipher))
            }
        })
    }
}

/// Returns how often each opcode was refused and accepted.
fn cosimulate(bench: Bench, cases: u32) -> Result<[[u32; 2]; 16]> {
    let link = Link::new(bench, OwnClock::new(0))?;
    let mut session =
        Session { link, model: Model::default(), noise: Noise(0), verdicts: [[0; 2]; 16] };
    check(cases, programs(), |program| session.run(program))?;
    Ok(session.verdicts)
}

#[test]
fn processor_follows_its_manual_in_verilator() {
    each_core(is_processor, |core| {
        let verdicts = cosimulate(sim::open(core, &Backend::Verilator.into())?, 64)?;
        for (opcode, [refused, accepted]) in (0..).zip(verdicts) {
            let possible = (opcode != RESET, !UNDEFINED.contains(&opcode));
            expect(&format!("what {opcode:04b} met"), (refused > 0, accepted > 0), possible)?;
        }
        Ok(())
    });
}

#[test]
fn processor_follows_its_manual_in_bluesim() {
    if have("bsc") {
        each_core(is_processor, |core| {
            cosimulate(sim::open(core, &Backend::Bluesim.into())?, 12).map(drop)
        });
    }
}

#[test]
fn feedback_runs_the_engine_at_its_full_rate() {
    each_core(is_processor, |core| {
        let mut host = Host::new(sim::open(core, &Backend::Verilator.into())?, Prompt)?;
        for row in &catalogue::find("rijndael_round")?.timing {
            let mut block = vec![0; row.block_bits.bytes()];
            host.load_key(&vec![0; row.key_bits.bytes()], row.block_bits)?;
            let start = host.cycles();
            host.transform(Direction::Encrypt, &mut block)?;
            let once = host.cycles() - start;
            host.feed_back(Direction::Encrypt, &mut block)?;
            let extra = host.cycles() - start - 2 * once;
            expect("the time of the further passes", extra, (FEEDBACK_PASSES - 1) * row.cycles)?;
        }
        Ok(())
    });
}

#[test]
fn feedback_is_a_row_of_the_monte_carlo_test() {
    let Some(folder) = shared("vectors/cavp") else { return };
    each_core(is_processor, |core| {
        let mut host = Host::new(sim::open(core, &Backend::Verilator.into())?, OwnClock::new(5))?;
        for size in Size::ALL {
            let name = format!("ECBMCT{size}.rsp");
            let path = folder.join(&name);
            let text = fs::read_to_string(&path).cannot("read", &path)?;
            let file = cavp::File::parse(&text, &name, None).unwrap();
            let first_rows: Vec<_> = file.records.iter().filter(|row| row.count == 0).collect();
            expect("the number of directions", first_rows.len(), 2)?;
            for record in first_rows {
                let mut block = record.case.input.clone();
                host.load_key(&record.case.key, Size::Bits128)?;
                host.feed_back(record.case.direction, &mut block)?;
                expect(&record.place(), Some(block), record.answer.clone())?;
            }
        }
        Ok(())
    });
}
