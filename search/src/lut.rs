//! The tower for FPGAs: one whose two basis changes take a single four-input LUT for each bit.
//!
//! A nibble is a1 * z + a0 over GF(4), with z^2 = z + w; a digit is d1 * w + d0, with w^2 = w + 1.

use crate::emit::NOTICE;
use crate::field::{Plane, blend, power, subfield_unit, times, unit};
use crate::linear::{combine, index_of, mask};

pub const PACKAGE: &str = "LutTower";

struct LutTower {
    /// The rows of the map into the tower, and of the map out of it.
    maps: [[u32; 8]; 2],
    square_factors: [usize; 2],
}

/// The element of GF(2^8) that each nibble stands for.
fn nibbles() -> Vec<u8> {
    let w = subfield_unit(5);
    let z =
        (0..15).map(subfield_unit).find(|&z| power(z, 2) == z ^ w).expect("GF(2^4) extends GF(4)");
    let basis = [1, w, z, times(w, z)].map(u32::from);
    (0..16).map(|nibble| combine(&basis, nibble) as u8).collect()
}

fn rows(f: impl Fn(usize) -> usize) -> [u32; 8] {
    let columns: [usize; 8] = std::array::from_fn(|bit| f(1 << bit));
    std::array::from_fn(|row| mask(8, |bit| columns[bit] >> row & 1 == 1))
}

/// Tries every basis. The widest row counts first, then the LUTs, then their inputs.
fn best() -> LutTower {
    let nibbles = nibbles();
    let code = |element: u8| index_of(&nibbles, &element);
    let tower = |plane: Plane| {
        let into =
            rows(|x| plane.split(x as u8).into_iter().fold(0, |pair, half| pair << 4 | code(half)));
        let out = rows(|pair| blend(plane.join([nibbles[pair >> 4], nibbles[pair & 15]])).into());
        LutTower { maps: [into, out], square_factors: plane.square_factors().map(code) }
    };
    let cost = |tower: &LutTower| {
        let widths = || tower.maps.iter().flatten().map(|row| row.count_ones());
        (
            widths().max().max(Some(4)),
            widths().filter(|&width| width > 1).count(),
            widths().sum::<u32>(),
        )
    };
    let planes = (0..255 * 255).filter_map(|i| Plane::new(unit(i / 255), unit(i % 255)));
    planes.map(tower).min_by_key(cost).expect("there is a basis")
}

pub fn bluespec() -> String {
    let LutTower { maps, square_factors: [high, low] } = best();
    let [into, out] = maps.map(|rows| rows.map(|row| format!("'h{row:02x}")).join(", "));
    format!(
        "{NOTICE}
package {PACKAGE};

import BuildVector :: *;
import Vector :: *;

export intoTower, outOfTower, highSquareFactor, lowSquareFactor;

// Row i selects the bits that sum to bit i. The way out includes the S-box's linear map.
Vector#(8, Bit#(8)) intoTower = vec({into});
Vector#(8, Bit#(8)) outOfTower = vec({out});

// The norm of (h, l) is h * l + highSquareFactor * h^2 + lowSquareFactor * l^2.
Bit#(4) highSquareFactor = 'h{high:x};
Bit#(4) lowSquareFactor = 'h{low:x};

endpackage
"
    )
}
