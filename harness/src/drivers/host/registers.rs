//! The offsets and bits of `regs/bluedael.rdl`.

use crate::refmodel::Scheme;
use crate::{Direction, Mode, Size};

#[allow(dead_code, reason = "it has every field, used or not")]
pub(crate) mod map {
    include!(concat!(env!("CARGO_MANIFEST_DIR"), "/regs/register_map.rs"));
}

pub use map::{
    CAPS, COMMAND, COMMAND_SIDELOAD, COMMAND_ZEROIZE, CTRL, CTRL_CHAIN, CTRL_DECRYPT, DATA_IN,
    DATA_OUT, ID, IRQ_ENABLE, IRQ_STATUS, IRQ_STATUS_DONE as IRQ_DONE,
    IRQ_STATUS_RAGGED as IRQ_RAGGED, IRQ_STATUS_ZEROIZED as IRQ_ZEROIZED, IV, IV_OUT, KEY, STATUS,
    STATUS_IDLE, STATUS_IV_VALID, STATUS_KEY_VALID, STATUS_OUT_VALID, STATUS_SIDELOADED,
};

/// A value for CTRL, whose fields count modes and sizes in the order of their enums.
pub fn ctrl(mode: Mode, direction: Direction, key: Size) -> u32 {
    (mode as u32) << map::CTRL_MODE.trailing_zeros()
        | (direction as u32) << CTRL_DECRYPT.trailing_zeros()
        | (key as u32) << map::CTRL_KEY_LEN.trailing_zeros()
}

/// A value for the CTRL of a suite peripheral, whose SCHEME counts from 1 in the order of its enum.
pub(crate) fn suite_ctrl(scheme: Scheme, direction: Direction, key: Size, tag_bytes: usize) -> u32 {
    ctrl(Mode::Ecb, direction, key)
        | (scheme as u32 + 1) << map::CTRL_SCHEME.trailing_zeros()
        | (tag_bytes as u32) << map::CTRL_TAG_BYTES.trailing_zeros()
}

/// CAPS.DEPTH: how many blocks DATA_IN takes before one must be read.
pub fn depth(caps: u32) -> usize {
    ((caps & map::CAPS_DEPTH) >> map::CAPS_DEPTH.trailing_zeros()) as usize
}
