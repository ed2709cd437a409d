//! One test, whatever file it came from, and how a core runs it.

use crate::catalogue::Core;
use crate::cipher::{Cipher, Message};
use crate::{Direction, Mode, Result, Size};

/// Bytes in a block of AES. The methods that end in `_as` take Rijndael's wider ones too.
pub const BLOCK: usize = 16;
pub const MONTE_CARLO_ROWS: usize = 100;
const OPERATIONS_IN_A_ROW: usize = 1000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Procedure {
    Message,
    /// A message of whose last byte only the `last_bits` most significant count.
    Ragged {
        last_bits: u8,
    },
    MonteCarlo {
        rows: usize,
    },
}

#[derive(Clone)]
pub struct Case {
    pub mode: Mode,
    pub direction: Direction,
    pub key: Vec<u8>,
    /// Empty for ECB.
    pub iv: Vec<u8>,
    pub input: Vec<u8>,
    pub procedure: Procedure,
}

/// A question with its answer. A message gives one row, and Monte Carlo as many as were asked for.
#[derive(Clone)]
pub struct Row {
    pub key: Vec<u8>,
    pub iv: Vec<u8>,
    pub input: Vec<u8>,
    pub output: Vec<u8>,
    /// Monte Carlo's next row.
    pub next: Option<Case>,
}

impl Case {
    pub fn key_bits(&self) -> usize {
        8 * self.key.len()
    }

    /// Whether the two start from the same values.
    pub fn asks_as(&self, other: &Self) -> bool {
        (self.mode, self.direction, &self.key, &self.iv, &self.input)
            == (other.mode, other.direction, &other.key, &other.iv, &other.input)
    }

    fn message(&self, block: Size) -> Message<'_> {
        let Self { mode, direction, key, iv, .. } = self;
        Message { mode: *mode, direction: *direction, key, iv, block }
    }

    /// Refuses a case that no core could run.
    pub fn validate(&self) -> Result<(), String> {
        self.validate_as(Size::Bits128)
    }

    pub(super) fn validate_as(&self, block: Size) -> Result<(), String> {
        let Some(problem) = self.problem(block) else { return Ok(()) };
        Err(match Size::ALL.into_iter().find(|&other| self.problem(other).is_none()) {
            Some(other) => {
                format!("{problem}; for blocks of {other} bits, pass --block-bits {other}")
            }
            None => problem,
        })
    }

    fn problem(&self, block: Size) -> Option<String> {
        let (mode, bits) = (self.mode, 8 * self.input.len());
        let is_monte_carlo = matches!(self.procedure, Procedure::MonteCarlo { .. });
        if let Err(error) = self.message(block).key_size() {
            Some(error.to_string())
        } else if mode == Mode::Ecb && !self.iv.is_empty() {
            Some("an ecb test has no IV; is the mode right?".into())
        } else if mode != Mode::Ecb && self.iv.len() != block.bytes() {
            Some(format!("the IV has {} bits, not {block}", 8 * self.iv.len()))
        } else if is_monte_carlo && mode == Mode::Ctr {
            Some("ctr mode has no Monte Carlo test".into())
        } else if is_monte_carlo && bits != block.bits() {
            Some(format!("a Monte Carlo text has {block} bits, not {bits}"))
        } else if mode != Mode::Ctr && !bits.is_multiple_of(block.bits()) {
            Some(format!("the text has {bits} bits, which is not a whole number of blocks"))
        } else {
            None
        }
    }

    /// Refuses, by name, a mode, direction or size that the core lacks.
    pub fn check(&self, core: &Core) -> Result<()> {
        self.check_as(Size::Bits128, core)
    }

    pub(super) fn check_as(&self, block: Size, core: &Core) -> Result<()> {
        self.message(block).check(core)
    }

    /// The number of block operations.
    pub fn blocks(&self) -> u64 {
        self.blocks_as(Size::Bits128)
    }

    pub(super) fn blocks_as(&self, block: Size) -> u64 {
        match self.procedure {
            Procedure::MonteCarlo { rows } => (rows * OPERATIONS_IN_A_ROW) as u64,
            _ => self.input.len().div_ceil(block.bytes()) as u64,
        }
    }

    /// `advance` is told of the block operations as they are done.
    pub fn run(&self, cipher: &mut dyn Cipher, advance: &dyn Fn(u64)) -> Result<Vec<Row>> {
        self.run_as(Size::Bits128, cipher, advance)
    }

    pub(super) fn run_as(
        &self,
        block: Size,
        cipher: &mut dyn Cipher,
        advance: &dyn Fn(u64),
    ) -> Result<Vec<Row>> {
        if let Procedure::MonteCarlo { rows: count } = self.procedure {
            let mut rows: Vec<Row> = Vec::new();
            while rows.len() < count {
                let case = rows.last().and_then(|row| row.next.as_ref()).unwrap_or(self);
                rows.push(case.monte_carlo_row(block, cipher)?);
                advance(OPERATIONS_IN_A_ROW as u64);
            }
            return Ok(rows);
        }
        let mut output = self.input.clone();
        cipher.start(&self.message(block))?;
        cipher.process(&mut output)?;
        if let (Procedure::Ragged { last_bits }, Some(last)) = (self.procedure, output.last_mut()) {
            *last &= !(0xff >> last_bits);
        }
        advance(self.blocks_as(block));
        Ok(vec![self.row(output, None)])
    }

    fn row(&self, output: Vec<u8>, next: Option<Case>) -> Row {
        Row { key: self.key.clone(), iv: self.iv.clone(), input: self.input.clone(), output, next }
    }

    /// AESAVS's procedures for all four modes are one rule. Write down the first input, the IV, and
    /// then each output as it comes: that stream, read from its start, is also the inputs. Its tail
    /// changes the key, and its last block is the next IV.
    fn monte_carlo_row(&self, block: Size, cipher: &mut dyn Cipher) -> Result<Row> {
        let mut stream = [&self.input[..], &self.iv].concat();
        let known_ahead = stream.len();
        let row_bytes = OPERATIONS_IN_A_ROW * block.bytes();
        cipher.start(&self.message(block))?;
        for start in (0..row_bytes).step_by(known_ahead) {
            stream.extend_from_within(start..);
            cipher.process(&mut stream[start + known_ahead..])?;
        }
        let tail = |bytes: usize| &stream[stream.len() - bytes..];
        let next = Case {
            key: self.key.iter().zip(tail(self.key.len())).map(|(a, b)| a ^ b).collect(),
            iv: tail(self.iv.len()).to_vec(),
            input: stream[row_bytes..][..block.bytes()].to_vec(),
            ..*self
        };
        Ok(self.row(tail(block.bytes()).to_vec(), Some(next)))
    }
}
