// Written by regs/generate.py from regs/bluedael.rdl. Do not edit.

pub const ID: u8 = 0x00;
pub const ID_MINOR: u32 = 0xff;
pub const ID_MAJOR: u32 = 0xff00;
pub const ID_MAGIC: u32 = 0xffff0000;

pub const CAPS: u8 = 0x04;
pub const CAPS_MODES: u32 = 0xff;
pub const CAPS_KEY_LENS: u32 = 0x700;
pub const CAPS_DEPTH: u32 = 0x3000;
pub const CAPS_STREAM: u32 = 0x10000;
pub const CAPS_IRQ: u32 = 0x20000;
pub const CAPS_SIDELOAD: u32 = 0x40000;
pub const CAPS_IV_OUT: u32 = 0x80000;
pub const CAPS_SUITE: u32 = 0x100000;

pub const CTRL: u8 = 0x08;
pub const CTRL_MODE: u32 = 0x7;
pub const CTRL_DECRYPT: u32 = 0x10;
pub const CTRL_KEY_LEN: u32 = 0x300;
pub const CTRL_CHAIN: u32 = 0x1000;
pub const CTRL_SWAP: u32 = 0x2000;
pub const CTRL_SLOT: u32 = 0x4000;
pub const CTRL_SCHEME: u32 = 0x70000;
pub const CTRL_TAG_BYTES: u32 = 0x1f000000;

pub const STATUS: u8 = 0x0c;
pub const STATUS_IDLE: u32 = 0x1;
pub const STATUS_KEY_VALID: u32 = 0x2;
pub const STATUS_IV_VALID: u32 = 0x4;
pub const STATUS_OUT_VALID: u32 = 0x8;
pub const STATUS_SIDELOADED: u32 = 0x10;
pub const STATUS_BUSY: u32 = 0x20;
pub const STATUS_READY: u32 = 0x40;
pub const STATUS_SUSPENDED: u32 = 0x80;

pub const COMMAND: u8 = 0x10;
pub const COMMAND_ZEROIZE: u32 = 0x1;
pub const COMMAND_SIDELOAD: u32 = 0x2;
pub const COMMAND_SUSPEND: u32 = 0x4;
pub const COMMAND_RESUME: u32 = 0x8;
pub const COMMAND_ABORT: u32 = 0x10;

pub const KEY: u8 = 0x14;
pub const KEY_WORD: u32 = 0xffffffff;

pub const IV: u8 = 0x18;
pub const IV_WORD: u32 = 0xffffffff;

pub const DATA_IN: u8 = 0x1c;
pub const DATA_IN_WORD: u32 = 0xffffffff;

pub const DATA_OUT: u8 = 0x20;
pub const DATA_OUT_WORD: u32 = 0xffffffff;

pub const IRQ_ENABLE: u8 = 0x24;
pub const IRQ_ENABLE_DONE: u32 = 0x1;
pub const IRQ_ENABLE_RAGGED: u32 = 0x2;
pub const IRQ_ENABLE_ZEROIZED: u32 = 0x4;

pub const IRQ_STATUS: u8 = 0x28;
pub const IRQ_STATUS_DONE: u32 = 0x1;
pub const IRQ_STATUS_RAGGED: u32 = 0x2;
pub const IRQ_STATUS_ZEROIZED: u32 = 0x4;

pub const IV_OUT: u8 = 0x30;
pub const IV_OUT_WORD: u32 = 0xffffffff;

pub const OUTCOME: u8 = 0x40;
pub const OUTCOME_PASSED: u32 = 0x1;
pub const OUTCOME_MALFORMED: u32 = 0x2;
pub const OUTCOME_TAG_WRONG: u32 = 0x4;
pub const OUTCOME_EQUAL_KEYS: u32 = 0x8;

pub const LOCK: u8 = 0x44;
pub const LOCK_KEY: u32 = 0x1;
pub const LOCK_SUSPEND: u32 = 0x2;
pub const LOCK_ENCRYPT: u32 = 0x4;
pub const LOCK_DECRYPT: u32 = 0x8;
pub const LOCK_MODES: u32 = 0x3ff00;

pub const ACCESS: u8 = 0x48;
pub const ACCESS_SECURE: u32 = 0x1;
pub const ACCESS_PRIVILEGED: u32 = 0x2;
pub const ACCESS_NO_SIDELOAD: u32 = 0x4;

pub const LAST: u8 = 0x4c;
pub const LAST_BYTES: u32 = 0x1f;

pub const AAD_BYTES: u8 = 0x50;
pub const AAD_BYTES_BYTES: u32 = 0xffffffff;

pub const TEXT_BYTES: u8 = 0x54;
pub const TEXT_BYTES_BYTES: u32 = 0xffffffff;

pub const COUNT: u8 = 0x58;
pub const COUNT_LOW: u32 = 0xffffffff;

pub const POSITION: u8 = 0x5c;
pub const POSITION_HIGH: u32 = 0x1fffffff;
pub const POSITION_FAILED: u32 = 0x20000000;
pub const POSITION_SEGMENT: u32 = 0xc0000000;

pub const CONTEXT: u8 = 0x60;
pub const CONTEXT_WORD: u32 = 0xffffffff;
