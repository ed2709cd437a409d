//! AES and Rijndael, written to be read beside FIPS-197 and to check hardware against.
//!
//! ```
//! use bluedael_refmodel::Rijndael;
//!
//! // FIPS-197, appendix C.1.
//! let key = 0x000102030405060708090a0b0c0d0e0f_u128.to_be_bytes();
//! let mut block = 0x00112233445566778899aabbccddeeff_u128.to_be_bytes();
//! Rijndael::aes(&key)?.encrypt(&mut block);
//! assert_eq!(block, 0x69c4e0d86a7b0430d8cdb78070b4c55a_u128.to_be_bytes());
//! # Ok::<(), bluedael_refmodel::Error>(())
//! ```
//!
//! Keys, blocks and states are byte slices in FIPS-197's input order: byte `4c + r` is row `r` of
//! column `c`. Nothing allocates. The code is neither fast nor constant-time, so do not protect
//! real data with it.
#![no_std]
#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod cipher;
pub mod field;
mod modes;
pub mod schedule;
mod schemes;
pub mod steps;
mod types;

pub use cipher::{Rijndael, Stage, Step};
pub use modes::Chain;
pub use schemes::{Envelope, Ghash, Lengths, Scheme, SchemeError};
pub use types::{Direction, Error, Mode, Size};
