//! The Cipher and the Inverse Cipher (FIPS-197, 5.1 and 5.3).

use super::schedule::Schedule;
use super::{Direction, Error, Size, steps};

/// What has just been done to the state. When decrypting, it is that step's inverse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// The S-box layer.
    SubBytes,
    /// The row rotations.
    ShiftRows,
    /// The column mixing.
    MixColumns,
    /// The key addition.
    AddRoundKey,
}

/// One line of a trace.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Step<'a> {
    /// Counts up from 0, the first key addition, in both directions.
    pub round: usize,
    /// The step that was taken.
    pub stage: Stage,
    /// The state after it.
    pub state: &'a [u8],
    /// The key that this round adds.
    pub round_key: &'a [u8],
}

/// Rijndael under one key, in any of its nine sizes.
///
/// ```
/// use bluedael_refmodel::{Rijndael, Size};
///
/// let cipher = Rijndael::new(&[7; 24], Size::Bits256)?;
/// let mut block = *b"thirty-two bytes make this block";
/// cipher.encrypt(&mut block);
/// cipher.decrypt(&mut block);
/// assert_eq!(&block, b"thirty-two bytes make this block");
/// # Ok::<(), bluedael_refmodel::Error>(())
/// ```
///
/// # Panics
/// Every method that takes a block panics if it is not of the cipher's block size.
#[derive(Clone)]
pub struct Rijndael {
    schedule: Schedule,
}

impl Rijndael {
    /// The cipher for blocks of the given size.
    pub fn new(key: &[u8], block: Size) -> Result<Self, Error> {
        Schedule::forward(key, block).map(|schedule| Self { schedule })
    }

    /// AES: Rijndael with 128-bit blocks.
    pub fn aes(key: &[u8]) -> Result<Self, Error> {
        Self::new(key, Size::Bits128)
    }

    /// The expanded key.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Encrypts one block in place.
    pub fn encrypt(&self, block: &mut [u8]) {
        self.apply(Direction::Encrypt, block);
    }

    /// Decrypts one block in place.
    pub fn decrypt(&self, block: &mut [u8]) {
        self.apply(Direction::Decrypt, block);
    }

    /// Encrypts or decrypts one block in place.
    pub fn apply(&self, direction: Direction, block: &mut [u8]) {
        self.trace(direction, block, |_| ());
    }

    /// As [`apply`](Self::apply), showing `observe` the state after every step.
    ///
    /// ```
    /// use bluedael_refmodel::{Direction, Rijndael, Stage};
    ///
    /// let mut round_outputs = Vec::new();
    /// Rijndael::aes(&[0; 16])?.trace(Direction::Encrypt, &mut [0; 16], |step| {
    ///     if step.stage == Stage::AddRoundKey {
    ///         round_outputs.push(step.state.to_vec());
    ///     }
    /// });
    /// assert_eq!(round_outputs.len(), 11);
    /// # Ok::<(), bluedael_refmodel::Error>(())
    /// ```
    pub fn trace(&self, direction: Direction, state: &mut [u8], mut observe: impl FnMut(Step)) {
        use Direction::{Decrypt, Encrypt};
        use Stage::{AddRoundKey, MixColumns, ShiftRows, SubBytes};

        assert_eq!(state.len(), self.schedule.block_size().bytes(), "wrong block length");
        let last = self.schedule.rounds();
        for round in 0..=last {
            let (stages, round_key) = match direction {
                Encrypt => ([SubBytes, ShiftRows, MixColumns, AddRoundKey], round),
                Decrypt => ([ShiftRows, SubBytes, AddRoundKey, MixColumns], last - round),
            };
            let round_key = self.schedule.round_key(round_key);
            for stage in stages {
                if (round == 0 && stage != AddRoundKey) || (round == last && stage == MixColumns) {
                    continue;
                }
                match (stage, direction) {
                    (SubBytes, Encrypt) => steps::sub_bytes(state),
                    (SubBytes, Decrypt) => steps::inv_sub_bytes(state),
                    (ShiftRows, Encrypt) => steps::shift_rows(state),
                    (ShiftRows, Decrypt) => steps::inv_shift_rows(state),
                    (MixColumns, Encrypt) => steps::mix_columns(state),
                    (MixColumns, Decrypt) => steps::inv_mix_columns(state),
                    (AddRoundKey, _) => steps::add_round_key(state, round_key),
                }
                observe(Step { round, stage, state, round_key });
            }
        }
    }
}
