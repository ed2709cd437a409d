//! GF(2^8) as FIPS-197 defines it, and its subfield GF(2^4).

/// The powers of 3, which generates the multiplicative group, and their logarithms.
static TABLES: ([u8; 255], [u8; 256]) = {
    let (mut powers, mut logs) = ([0; 255], [0; 256]);
    let (mut i, mut a) = (0, 1u8);
    while i < 255 {
        powers[i] = a;
        logs[a as usize] = i as u8;
        a ^= (a << 1) ^ ((a >> 7) * 0x1b);
        i += 1;
    }
    (powers, logs)
};

/// The constant of the S-box's affine map.
pub const OFFSET: u8 = 0x63;

fn log(a: u8) -> usize {
    TABLES.1[usize::from(a)].into()
}

/// 3^exponent.
pub fn unit(exponent: usize) -> u8 {
    TABLES.0[exponent % 255]
}

/// A power of the subfield's generator. Every fifth one is in GF(4).
pub fn subfield_unit(exponent: usize) -> u8 {
    unit(17 * exponent)
}

pub fn times(a: u8, b: u8) -> u8 {
    if a == 0 || b == 0 { 0 } else { unit(log(a) + log(b)) }
}

pub fn power(a: u8, exponent: usize) -> u8 {
    if a == 0 { 0 } else { unit(log(a) * exponent) }
}

/// The inverse, and 0 for 0.
pub fn reciprocal(a: u8) -> u8 {
    power(a, 254)
}

/// The trace from GF(2^4) to GF(2), of an element of the subfield.
pub fn trace(a: u8) -> bool {
    a ^ power(a, 2) ^ power(a, 4) ^ power(a, 8) == 1
}

/// The linear part of the S-box's affine map.
pub fn blend(a: u8) -> u8 {
    (0..5).fold(0, |sum, by| sum ^ a.rotate_left(by))
}

pub fn unblend(a: u8) -> u8 {
    a.rotate_left(1) ^ a.rotate_left(3) ^ a.rotate_left(6)
}

pub fn sbox(x: u8) -> u8 {
    blend(reciprocal(x)) ^ OFFSET
}

pub fn inverse_sbox(x: u8) -> u8 {
    reciprocal(unblend(x ^ OFFSET))
}

/// The coordinates of x = h * u + l * v over the subfield.
#[derive(Clone, Copy)]
pub struct Plane {
    u: u8,
    v: u8,
    /// 1 / (u * v^16 + v * u^16).
    scale: u8,
}

impl Plane {
    /// None if `u` and `v` are dependent over the subfield.
    pub fn new(u: u8, v: u8) -> Option<Self> {
        let scale = reciprocal(times(u, power(v, 16)) ^ times(v, power(u, 16)));
        (scale != 0).then_some(Self { u, v, scale })
    }

    pub fn split(&self, x: u8) -> [u8; 2] {
        [self.v, self.u].map(|other| {
            let cross = times(x, power(other, 16));
            times(cross ^ power(cross, 16), self.scale)
        })
    }

    /// p and q such that the norm of x, up to a constant factor, is n = h * l + p * h^2 + q * l^2.
    pub fn square_factors(&self) -> [u8; 2] {
        [self.u, self.v].map(|axis| times(power(axis, 17), self.scale))
    }

    /// 1 / x, from h / n and l / n.
    pub fn join(&self, [h, l]: [u8; 2]) -> u8 {
        times(times(h, power(self.u, 16)) ^ times(l, power(self.v, 16)), self.scale)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sbox_agrees_with_fips_197() {
        assert_eq!([0x00, 0x53, 0xff].map(sbox), [0x63, 0xed, 0x16]);
        assert!((0..=255).all(|x| inverse_sbox(sbox(x)) == x));
    }
}
