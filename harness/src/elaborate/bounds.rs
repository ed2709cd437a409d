//! The values that an expression can take: enough to unroll a loop and to bound an index.

use std::collections::BTreeMap;

use super::tree::{Bounds, Node, integer};

/// What is known of parameters, loop counters and arguments, by their addresses.
#[derive(Default)]
pub struct Known(pub BTreeMap<u64, Bounds>);

impl Known {
    pub fn value(&self, expression: Node) -> Option<i128> {
        self.bounds(expression).filter(|(low, high)| low == high).map(|(value, _)| value)
    }

    /// `None` if the expression is too wide to say.
    pub fn bounds(&self, expression: Node) -> Option<Bounds> {
        let shape = expression.shape()?;
        let span = 1 << shape.width().min(62);
        let all = if shape.signed { (-span / 2, span / 2 - 1) } else { (0, span - 1) };
        let exact = self.unwrapped(expression).filter(|&(low, high)| all.0 <= low && high <= all.1);
        exact.or((shape.width() <= 62).then_some(all))
    }

    /// As if the result had any number of bits.
    fn unwrapped(&self, expression: Node) -> Option<Bounds> {
        let of = |field| self.bounds(expression.at(field));
        if let Some(value) = integer(expression.text("constant")) {
            return Some((value, value));
        }
        match expression.kind() {
            "IntegerLiteral" => integer(expression.text("value")).map(|value| (value, value)),
            "NamedValue" => self.0.get(&expression.link("symbol")?.0).copied(),
            "Conversion" => of("operand"),
            "UnaryOp" => match (expression.text("op"), of("operand")?) {
                ("Minus", (low, high)) => Some((-high, -low)),
                ("LogicalNot", (low, high)) if low == high => Some(truth(low == 0)),
                _ => None,
            },
            "BinaryOp" => binary(expression.text("op"), of("left")?, of("right")?),
            "ConditionalOp" => {
                let (left, right) = (of("left")?, of("right")?);
                Some((left.0.min(right.0), left.1.max(right.1)))
            }
            "Concatenation" => expression.list("operands").try_fold((0, 0), |above, part| {
                let shifted = binary("LogicalShiftLeft", above, point(part.width() as i128))?;
                let own = self.bounds(part).filter(|own| own.0 >= 0 && shifted.1 < 1 << 62)?;
                binary("Add", shifted, own)
            }),
            _ => None,
        }
    }
}

fn point(value: i128) -> Bounds {
    (value, value)
}

fn truth(holds: bool) -> Bounds {
    point(holds.into())
}

fn binary(operator: &str, (a, b): Bounds, (c, d): Bounds) -> Option<Bounds> {
    let (positive, fixed) = (a >= 0 && c >= 0, a == b && c == d);
    Some(match operator {
        "Add" => (a + c, b + d),
        "Subtract" => (a - d, b - c),
        "Multiply" if positive || fixed => (a * c, b * d),
        "Divide" if positive && c > 0 => (a / d, b / c),
        "Mod" if positive && c > 0 && fixed => point(a % c),
        "Mod" if positive && c > 0 => (0, d - 1),
        "BinaryAnd" if positive && fixed => point(a & c),
        "BinaryAnd" if positive => (0, b.min(d)),
        "BinaryOr" if positive && fixed => point(a | c),
        "BinaryXor" if positive && fixed => point(a ^ c),
        "LogicalShiftLeft" if positive && d <= 62 => (a << c, b << d),
        "LogicalShiftRight" if positive && d <= 62 => (a >> d, b >> c),
        "LessThan" if fixed => truth(a < c),
        "LessThanEqual" if fixed => truth(a <= c),
        "GreaterThan" if fixed => truth(a > c),
        "GreaterThanEqual" if fixed => truth(a >= c),
        "Equality" if fixed => truth(a == c),
        "Inequality" if fixed => truth(a != c),
        "LogicalAnd" if fixed || (a, b) == (0, 0) || (c, d) == (0, 0) => truth(a != 0 && c != 0),
        "LogicalOr" if fixed || a > 0 || c > 0 => truth(a != 0 || c != 0),
        _ => return None,
    })
}
