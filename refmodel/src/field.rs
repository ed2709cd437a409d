//! GF(2^8) modulo x^8 + x^4 + x^3 + x + 1, and the S-box built on it (FIPS-197, 4 and 5.1.1).
//!
//! ```
//! use bluedael_refmodel::field;
//!
//! assert_eq!(field::multiply(0x57, 0x13), 0xfe);
//! assert_eq!(field::sbox(0x53), 0xed);
//! ```

/// The product of `a` and x.
pub const fn xtime(a: u8) -> u8 {
    (a << 1) ^ if a & 0x80 == 0 { 0 } else { 0x1b }
}

/// The product of two elements.
pub const fn multiply(mut a: u8, mut b: u8) -> u8 {
    let mut product = 0;
    while b != 0 {
        if b & 1 == 1 {
            product ^= a;
        }
        a = xtime(a);
        b >>= 1;
    }
    product
}

/// `a` to the power `exponent`.
pub const fn power(mut a: u8, mut exponent: usize) -> u8 {
    let mut result = 1;
    while exponent != 0 {
        if exponent & 1 == 1 {
            result = multiply(result, a);
        }
        a = multiply(a, a);
        exponent >>= 1;
    }
    result
}

/// The multiplicative inverse, with 0 taken to 0.
pub const fn inverse(a: u8) -> u8 {
    power(a, 254)
}

/// The S-box's affine transformation.
pub const fn affine(b: u8) -> u8 {
    b ^ b.rotate_left(1) ^ b.rotate_left(2) ^ b.rotate_left(3) ^ b.rotate_left(4) ^ 0x63
}

/// The S-box and its inverse, tabulated at compile time.
static TABLES: ([u8; 256], [u8; 256]) = {
    let (mut forward, mut backward) = ([0; 256], [0; 256]);
    let mut x = 0;
    while x < 256 {
        forward[x] = affine(inverse(x as u8));
        backward[forward[x] as usize] = x as u8;
        x += 1;
    }
    (forward, backward)
};

/// The S-box: [`inverse`], then [`affine`].
pub fn sbox(x: u8) -> u8 {
    TABLES.0[usize::from(x)]
}

/// The inverse of [`sbox`].
pub fn inv_sbox(y: u8) -> u8 {
    TABLES.1[usize::from(y)]
}
