//! A node of the elaborated design, as slang writes it in JSON.

use std::ptr;

use serde_json::Value;

#[derive(Clone, Copy)]
pub struct Node<'a>(pub &'a Value);

impl<'a> Node<'a> {
    /// A field, which may be absent.
    pub fn at(self, field: &str) -> Self {
        Self(&self.0[field])
    }

    pub fn exists(self) -> bool {
        !self.0.is_null()
    }

    pub fn text(self, field: &str) -> &'a str {
        self.0[field].as_str().unwrap_or_default()
    }

    pub fn flag(self, field: &str) -> bool {
        self.0[field] == true
    }

    pub fn list(self, field: &str) -> impl Iterator<Item = Self> + use<'a> {
        self.0[field].as_array().into_iter().flatten().map(Self)
    }

    pub fn kind(self) -> &'a str {
        self.text("kind")
    }

    pub fn name(self) -> &'a str {
        self.text("name")
    }

    /// What identifies a declaration.
    pub fn address(self) -> u64 {
        self.0["addr"].as_u64().unwrap_or_default()
    }

    /// The address and the name of the declaration that a field refers to.
    pub fn link(self, field: &str) -> Option<(u64, &'a str)> {
        let (address, name) = self.text(field).split_once(' ')?;
        Some((address.parse().ok()?, name))
    }

    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let found = self.list("attributes").find(|found| found.name().eq_ignore_ascii_case(name));
        found.map(|found| found.text("value"))
    }

    pub fn shape(self) -> Option<Shape> {
        Shape::of(self.text("type"))
    }

    pub fn width(self) -> usize {
        self.shape().map_or(0, |shape| shape.width())
    }

    /// An expression without the extension or truncation that its place gives it.
    pub fn unconverted(self) -> Self {
        if self.kind() == "Conversion" { self.at("operand").unconverted() } else { self }
    }

    /// Every name that is used under this node, in the order of the text.
    pub fn names(self) -> Vec<(Self, &'a str)> {
        let inner: Vec<_> = match self.0 {
            Value::Array(items) => items.iter().collect(),
            Value::Object(fields) => fields.values().collect(),
            _ => Vec::new(),
        };
        let own = self.link("symbol").map(|(_, name)| (self, name));
        own.into_iter().chain(inner.into_iter().flat_map(|inner| Self(inner).names())).collect()
    }

    pub fn is(self, other: Self) -> bool {
        ptr::eq(self.0, other.0)
    }
}

/// The lowest and the highest of some integers.
pub type Bounds = (i128, i128);

/// A type made of bits.
#[derive(Clone)]
pub struct Shape {
    /// An array's dimensions and then a vector's.
    pub dimensions: Vec<Bounds>,
    /// How many of them are an array's.
    pub unpacked: usize,
    pub signed: bool,
}

impl Shape {
    /// Reads a type such as `reg signed[7:0]$[0:3]`.
    fn of(text: &str) -> Option<Self> {
        let ranges = |text: &str| -> Option<Vec<Bounds>> {
            let range = |range: &str| {
                let (left, right) = range.strip_suffix(']')?.split_once(':')?;
                let (left, right): Bounds = (left.parse().ok()?, right.parse().ok()?);
                Some((left.min(right), left.max(right)))
            };
            text.split('[').skip(1).map(range).collect()
        };
        let (vector, array) = text.split_once('$').unwrap_or((text, ""));
        let mut dimensions = ranges(array)?;
        let unpacked = dimensions.len();
        let signed = match vector.split('[').next()? {
            "logic" | "reg" | "bit" => false,
            "logic signed" | "reg signed" | "bit signed" => true,
            "integer" | "int" => {
                dimensions.push((0, 31));
                true
            }
            _ => return None,
        };
        dimensions.extend(ranges(vector)?);
        Some(Self { dimensions, unpacked, signed })
    }

    pub fn width(&self) -> usize {
        let lengths = self.dimensions.iter().map(|(low, high)| (high - low + 1) as usize);
        lengths.fold(1, usize::saturating_mul)
    }

    /// The selects that name each word of an array, such as `[0]`; of anything else, the empty one.
    pub fn words(&self) -> Vec<String> {
        self.dimensions[..self.unpacked].iter().fold(vec![String::new()], |outer, &(low, high)| {
            let inner = |word| (low..=high).map(move |index| format!("{word}[{index}]"));
            outer.iter().flat_map(inner).collect()
        })
    }
}

/// The value of a constant such as `-3` or `8'h1b`, if it is known and not vast.
pub fn integer(text: &str) -> Option<i128> {
    let Some((size, based)) = text.split_once('\'') else { return text.parse().ok() };
    let (base, digits) = based.trim_start_matches('s').split_at_checked(1)?;
    let radix = [("b", 2), ("o", 8), ("d", 10), ("h", 16)].iter().find(|row| row.0 == base)?.1;
    let magnitude = i128::from(i64::from_str_radix(digits, radix).ok()?);
    Some(if size.starts_with('-') { -magnitude } else { magnitude })
}

/// Whether a constant has an `x` or a `z`.
pub fn is_undefined(text: &str) -> bool {
    text.split_once('\'').is_some_and(|(_, digits)| digits.contains(['x', 'X', 'z', 'Z']))
}
