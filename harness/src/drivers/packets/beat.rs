//! The beats of a packet.

use crate::Direction;

/// The only length of IV that a header has room for.
pub const IV_BYTES: usize = 12;

pub(super) const LANES: usize = 16;

/// `tuser[1:0]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text = 0,
    AssociatedData = 1,
    Header = 2,
    Tag = 3,
}

impl Kind {
    /// In the order of their codes.
    pub const ALL: [Self; 4] = [Self::Text, Self::AssociatedData, Self::Header, Self::Tag];
}

/// One transfer, in or out. Byte 0 is in the low bits of `data` and `keep`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Beat {
    pub kind: Kind,
    pub data: u128,
    pub keep: u16,
    pub last: bool,
    /// `m_axis_tuser[2]`: the packet's tag is wrong, or it is malformed. On the way out only.
    pub flagged: bool,
}

impl Beat {
    /// A beat of up to 16 bytes, which is the last of its packet if it is a tag.
    pub fn new(kind: Kind, bytes: &[u8]) -> Self {
        let mut lanes = [0; LANES];
        lanes[..bytes.len()].copy_from_slice(bytes);
        let (data, keep) = (u128::from_le_bytes(lanes), ((1_u32 << bytes.len()) - 1) as u16);
        Self { kind, data, keep, last: kind == Kind::Tag, flagged: false }
    }

    pub fn header(direction: Direction, iv: &[u8; IV_BYTES]) -> Self {
        let mut lanes = [0; LANES];
        lanes[..IV_BYTES].copy_from_slice(iv);
        lanes[IV_BYTES] = u8::from(direction == Direction::Decrypt);
        Self::new(Kind::Header, &lanes)
    }

    /// Bytes as beats of one kind. No bytes make no beat.
    pub fn segment(kind: Kind, bytes: &[u8]) -> impl Iterator<Item = Self> {
        bytes.chunks(LANES).map(move |bytes| Self::new(kind, bytes))
    }

    /// The bytes of the lanes that are kept.
    pub fn bytes(self) -> impl Iterator<Item = u8> {
        let lanes = self.data.to_le_bytes().into_iter().enumerate();
        lanes.filter(move |(lane, _)| self.keep >> lane & 1 == 1).map(|(_, byte)| byte)
    }

    /// The bits of `data` that are kept.
    pub fn mask(self) -> u128 {
        u128::from_le_bytes(std::array::from_fn(|lane| 0xff * (self.keep >> lane & 1) as u8))
    }
}

/// A well-formed packet. It has no `Debug`, which keeps text out of logs.
#[derive(Clone, Copy)]
pub struct Packet<'a> {
    pub direction: Direction,
    pub iv: &'a [u8; IV_BYTES],
    pub aad: &'a [u8],
    pub text: &'a [u8],
    /// The tag to check, of up to 16 bytes. In an encryption only its length counts.
    pub tag: &'a [u8],
}

impl Packet<'_> {
    pub fn beats(&self) -> Vec<Beat> {
        let mut beats = vec![Beat::header(self.direction, self.iv)];
        beats.extend(Beat::segment(Kind::AssociatedData, self.aad));
        beats.extend(Beat::segment(Kind::Text, self.text));
        beats.push(Beat::new(Kind::Tag, self.tag));
        beats
    }
}
