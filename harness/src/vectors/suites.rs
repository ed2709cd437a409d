//! The vectors of a delivery, which need no file: the standards' examples, and suites generated in
//! AESAVS's manner with the reference model's answers.

use sha2::{Digest, Sha256};

use super::cavp::{File, Record};
use super::{BLOCK, Case, Procedure, Row, Sheet, examples, nist_name};
use crate::catalogue::Core;
use crate::cipher::{Cipher, Message};
use crate::refmodel::{Chain, Rijndael};
use crate::{Context, Direction, Mode, Result, Size, failed};

/// Rows of a generated Monte Carlo test: enough to change the key once.
const MONTE_CARLO_ROWS: usize = 2;
/// The longest generated message, in blocks.
const LONGEST_MESSAGE: usize = 10;

/// The reference model, standing where a core would.
#[derive(Default)]
pub struct Reference(Option<Chain>);

impl Cipher for Reference {
    fn start(&mut self, message: &Message) -> Result<()> {
        let cipher = Rijndael::new(message.key, message.block).context("the reference model")?;
        self.0 = Some(
            Chain::new(cipher, message.mode, message.direction, message.iv)
                .context("the reference model")?,
        );
        Ok(())
    }

    fn process(&mut self, text: &mut [u8]) -> Result<()> {
        self.0
            .as_mut()
            .ok_or(failed!("no message has started"))?
            .process(text)
            .context("the reference model")
    }

    fn cycles(&self) -> u64 {
        0
    }
}

/// Every suite, cut down to the cases that the core supports. Each is named as a `.rsp` file.
pub fn for_core(core: &Core) -> Result<Vec<Sheet>> {
    let mut suites =
        vec![("FIPS-197".to_owned(), "FIPS-197's examples".to_owned(), Mode::Ecb, fips_197())];
    for (mode, ciphertexts) in examples::CIPHERTEXTS {
        let name = format!("SP800-38A-{}", nist_name(mode));
        suites.push((
            name,
            "SP 800-38A's examples".to_owned(),
            mode,
            sp_800_38a(mode, ciphertexts),
        ));
    }
    for &mode in &core.modes {
        for test in Test::ALL.into_iter().filter(|test| test.applies_to(mode)) {
            for &key in &core.key_bits {
                let name = format!("{}{test:?}{key}", nist_name(mode));
                let title =
                    format!("Generated {test:?} test data, answered by the reference model,");
                suites.push((name, title, mode, generate(test, mode, key)?));
            }
        }
    }
    let sheet = |(name, title, mode, mut records): (String, String, Mode, Vec<Record>)| {
        records.retain(|record| record.case.check(core).is_ok());
        let header = vec![format!("# {title} for {}", nist_name(mode))];
        (!records.is_empty()).then(|| {
            Sheet::from_cavp(format!("{name}.rsp"), File { header, records, line_end: "\n" })
        })
    };
    Ok(suites.into_iter().filter_map(sheet).collect())
}

/// An `[ENCRYPT]` section of these key, IV, plaintext and ciphertext, and a `[DECRYPT]` section that undoes it.
fn both_ways(mode: Mode, rows: &[[Vec<u8>; 4]]) -> Vec<Record> {
    let section = |direction| {
        rows.iter().cloned().enumerate().map(move |(count, [key, iv, plain, cipher])| {
            let (input, answer) =
                if direction == Direction::Encrypt { (plain, cipher) } else { (cipher, plain) };
            let case = Case { mode, direction, key, iv, input, procedure: Procedure::Message };
            Record { line: 0, count, case, answer: Some(answer) }
        })
    };
    Direction::ALL.into_iter().flat_map(section).collect()
}

fn bytes(text: &str) -> Vec<u8> {
    hex::decode(text).expect("the examples are hex")
}

fn fips_197() -> Vec<Record> {
    both_ways(
        Mode::Ecb,
        &examples::FIPS_197.map(|[key, plain, cipher]| [key, "", plain, cipher].map(bytes)),
    )
}

fn sp_800_38a(mode: Mode, ciphertexts: [&str; 3]) -> Vec<Record> {
    let row = |(key, cipher)| [key, examples::iv(mode), examples::PLAINTEXT, cipher].map(bytes);
    both_ways(mode, &examples::KEYS.into_iter().zip(ciphertexts).map(row).collect::<Vec<_>>())
}

/// AESAVS's names, except for two tests of our own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(clippy::upper_case_acronyms)]
enum Test {
    /// Every byte value enters every first-round S-box, of the data and of the key schedule.
    Sbox,
    VarKey,
    VarTxt,
    MMT,
    MCT,
    /// The counter carries out of each of its words, and the message ends within a block.
    Carry,
}

impl Test {
    const ALL: [Self; 6] =
        [Self::Sbox, Self::VarKey, Self::VarTxt, Self::MMT, Self::MCT, Self::Carry];

    /// Tests of the block cipher alone are run in ECB mode only.
    fn applies_to(self, mode: Mode) -> bool {
        match self {
            Self::Sbox | Self::VarKey | Self::VarTxt => mode == Mode::Ecb,
            Self::MMT => true,
            Self::MCT => mode != Mode::Ctr,
            Self::Carry => mode == Mode::Ctr,
        }
    }
}

/// Bytes that look random and depend on nothing but `seed`.
pub fn noise(seed: &str, length: usize) -> Vec<u8> {
    (0..).flat_map(|part| Sha256::digest(format!("{seed} {part}"))).take(length).collect()
}

fn leading_ones(ones: usize, length: usize) -> Vec<u8> {
    (0..length).map(|byte| (0xff00_u16 >> ones.saturating_sub(8 * byte).min(8)) as u8).collect()
}

fn generate(test: Test, mode: Mode, key: Size) -> Result<Vec<Record>> {
    let iv_bytes = if mode == Mode::Ecb { 0 } else { BLOCK };
    let random = |count: usize, text_bytes| {
        [("key", key.bytes()), ("iv", iv_bytes), ("text", text_bytes)]
            .map(|(what, length)| noise(&format!("{test:?} {mode} {key} {count} {what}"), length))
    };
    let (zero_key, zero_text) = (vec![0; key.bytes()], vec![0; BLOCK]);
    let questions: Vec<[Vec<u8>; 3]> = match test {
        Test::Sbox => {
            (0..=255).map(|byte| [vec![byte; key.bytes()], vec![], zero_text.clone()]).collect()
        }
        Test::VarKey => (1..=key.bits())
            .map(|ones| [leading_ones(ones, key.bytes()), vec![], zero_text.clone()])
            .collect(),
        Test::VarTxt => (1..=8 * BLOCK)
            .map(|ones| [zero_key.clone(), vec![], leading_ones(ones, BLOCK)])
            .collect(),
        Test::MMT => (1..=LONGEST_MESSAGE).map(|blocks| random(blocks, blocks * BLOCK)).collect(),
        Test::MCT => vec![random(0, BLOCK)],
        Test::Carry => (1..=BLOCK / 4)
            .map(|words| {
                let [key, mut iv, text] = random(words, 2 * BLOCK + 3 * words);
                iv[BLOCK - 4 * words..].fill(0xff);
                [key, iv, text]
            })
            .collect(),
    };
    let answer = |[key, iv, input]: [Vec<u8>; 3], direction, procedure| {
        Case { mode, direction, key, iv, input, procedure }.run(&mut Reference::default(), &|_| ())
    };
    if test == Test::MCT {
        let mut records = Vec::new();
        for direction in Direction::ALL {
            let rows = answer(
                questions[0].clone(),
                direction,
                Procedure::MonteCarlo { rows: MONTE_CARLO_ROWS },
            )?;
            records.extend(rows.into_iter().enumerate().map(
                |(count, Row { key, iv, input, output, .. })| {
                    let case = Case {
                        mode,
                        direction,
                        key,
                        iv,
                        input,
                        procedure: Procedure::MonteCarlo { rows: 1 },
                    };
                    Record { line: 0, count, case, answer: Some(output) }
                },
            ));
        }
        return Ok(records);
    }
    let row = |question| {
        let Row { key, iv, input, output, .. } =
            answer(question, Direction::Encrypt, Procedure::Message)?.remove(0);
        Ok([key, iv, input, output])
    };
    Ok(both_ways(mode, &questions.into_iter().map(row).collect::<Result<Vec<_>>>()?))
}
