//! The key schedule (FIPS-197, 5.2), forward from the cipher key or backward from its end.
//!
//! ```
//! use bluedael_refmodel::{Size, schedule::Schedule};
//!
//! let key = 0x2b7e151628aed2a6abf7158809cf4f3c_u128.to_be_bytes();
//! let forward = Schedule::forward(&key, Size::Bits128)?;
//! assert_eq!(forward.words()[43], [0xb6, 0x63, 0x0c, 0xa6]);
//!
//! // Hardware that decrypts with keys made on the fly starts from the other end.
//! let backward = Schedule::backward(forward.last_words(), Size::Bits128)?;
//! assert_eq!(backward.round_key(0), key);
//! # Ok::<(), bluedael_refmodel::Error>(())
//! ```

use super::field::power;
use super::steps::{add_round_key, sub_bytes};
use super::{Error, Size};

/// Four bytes of a key schedule.
pub type Word = [u8; 4];

/// Fifteen round keys of eight words.
const MOST_WORDS: usize = 120;

/// The number of rounds, Nr.
pub fn rounds(key: Size, block: Size) -> usize {
    key.max(block).words() + 6
}

/// Every word that a key expands to.
#[derive(Clone)]
pub struct Schedule {
    key: Size,
    block: Size,
    words: [Word; MOST_WORDS],
}

impl Schedule {
    /// Expands a cipher key.
    pub fn forward(key: &[u8], block: Size) -> Result<Self, Error> {
        let mut schedule = Self::blank(key, block)?;
        let (nk, total) = (schedule.key.words(), schedule.words().len());
        let w = &mut schedule.words;
        w[..nk].as_flattened_mut().copy_from_slice(key);
        for i in nk..total {
            w[i] = other_end(w[i - nk], w[i - 1], i, nk);
        }
        Ok(schedule)
    }

    /// Recovers the whole schedule from its [`last_words`](Self::last_words).
    pub fn backward(last_words: &[u8], block: Size) -> Result<Self, Error> {
        let mut schedule = Self::blank(last_words, block)?;
        let (nk, total) = (schedule.key.words(), schedule.words().len());
        let w = &mut schedule.words;
        w[total - nk..total].as_flattened_mut().copy_from_slice(last_words);
        for i in (nk..total).rev() {
            w[i - nk] = other_end(w[i], w[i - 1], i, nk);
        }
        Ok(schedule)
    }

    fn blank(key: &[u8], block: Size) -> Result<Self, Error> {
        let key = Size::from_bytes(key.len()).ok_or(Error::KeyLength)?;
        Ok(Self { key, block, words: [[0; 4]; MOST_WORDS] })
    }

    /// The size of the blocks that this schedule is for.
    pub fn block_size(&self) -> Size {
        self.block
    }

    /// The number of rounds, Nr.
    pub fn rounds(&self) -> usize {
        rounds(self.key, self.block)
    }

    /// The Nb (Nr + 1) words, FIPS-197's `w`.
    pub fn words(&self) -> &[Word] {
        &self.words[..self.block.words() * (self.rounds() + 1)]
    }

    /// The last Nk words, which determine all the others.
    pub fn last_words(&self) -> &[u8] {
        let words = self.words();
        words[words.len() - self.key.words()..].as_flattened()
    }

    /// The key of a round. Round 0 is the first key addition.
    ///
    /// # Panics
    /// If `round` is beyond [`rounds`](Self::rounds).
    pub fn round_key(&self, round: usize) -> &[u8] {
        let nb = self.block.words();
        self.words()[nb * round..nb * (round + 1)].as_flattened()
    }
}

/// Words `i` and `i - nk` differ by a function of word `i - 1`. Given one, returns the other.
fn other_end(mut end: Word, mut temp: Word, i: usize, nk: usize) -> Word {
    if i.is_multiple_of(nk) {
        temp.rotate_left(1);
        sub_bytes(&mut temp);
        temp[0] ^= power(2, i / nk - 1);
    } else if nk == 8 && i % nk == 4 {
        sub_bytes(&mut temp);
    }
    add_round_key(&mut end, &temp);
    end
}
