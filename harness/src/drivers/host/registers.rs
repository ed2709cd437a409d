//! The offsets and bits of `regs/bluedael.rdl`.

use crate::{Direction, Mode, Size};

pub const ID: u8 = 0x00;
pub const CAPS: u8 = 0x04;
pub const CTRL: u8 = 0x08;
pub const STATUS: u8 = 0x0c;
pub const COMMAND: u8 = 0x10;
pub const KEY: u8 = 0x14;
pub const IV: u8 = 0x18;
pub const DATA_IN: u8 = 0x1c;
pub const DATA_OUT: u8 = 0x20;
pub const IRQ_ENABLE: u8 = 0x24;
pub const IRQ_STATUS: u8 = 0x28;
pub const IV_OUT: u8 = 0x30;

pub const CTRL_DECRYPT: u32 = 1 << 4;
pub const CTRL_CHAIN: u32 = 1 << 12;

pub const STATUS_IDLE: u32 = 1 << 0;
pub const STATUS_KEY_VALID: u32 = 1 << 1;
pub const STATUS_IV_VALID: u32 = 1 << 2;
pub const STATUS_OUT_VALID: u32 = 1 << 3;
pub const STATUS_SIDELOADED: u32 = 1 << 4;

pub const COMMAND_ZEROIZE: u32 = 1 << 0;
pub const COMMAND_SIDELOAD: u32 = 1 << 1;

pub const IRQ_DONE: u32 = 1 << 0;
pub const IRQ_RAGGED: u32 = 1 << 1;
pub const IRQ_ZEROIZED: u32 = 1 << 2;

/// A value for CTRL, whose fields count modes and sizes in the order of their enums.
pub fn ctrl(mode: Mode, direction: Direction, key: Size) -> u32 {
    mode as u32 | (direction as u32) << 4 | (key as u32) << 8
}

/// CAPS.DEPTH: how many blocks DATA_IN takes before one must be read.
pub fn depth(caps: u32) -> usize {
    (caps >> 12 & 3) as usize
}
