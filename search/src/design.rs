//! The shipped S-boxes, and the recipe that makes each.

use crate::anneal::anneal;
use crate::cost::Goal;
use crate::draft::{Cut, DIRECTION, Draft, Ways, plain_inverter};
use crate::field::{inverse_sbox, sbox};
use crate::network::{Network, Wire};
use crate::tower::Tower;
use crate::truth::Truth;

#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    pub tower: u64,
    pub seed: u64,
    /// Annealing steps for each piece.
    pub steps: u32,
}

pub struct Design {
    /// The Bluespec package.
    pub name: &'static str,
    /// The Bluespec function of each piece: one more than there are cuts.
    pub pieces: &'static [&'static str],
    pub cuts: &'static [Cut],
    pub ways: Ways,
    pub goal: Goal,
    pub recipe: Recipe,
}

const fn whole(
    name: &'static str,
    pieces: &'static [&'static str],
    ways: Ways,
    goal: Goal,
    recipe: Recipe,
) -> Design {
    Design { name, pieces, cuts: &[], ways, goal, recipe }
}

const fn recipe(tower: u64, seed: u64, steps: u32) -> Recipe {
    Recipe { tower, seed, steps }
}

pub const DESIGNS: [Design; 9] = [
    whole(
        "GatesSmall",
        &["sboxSmall"],
        Ways::Forward,
        Goal::Small,
        recipe(0xb9b7da48f76ac08c, 1, 250_000),
    ),
    whole(
        "GatesSmallInverse",
        &["invSboxSmall"],
        Ways::Inverse,
        Goal::Small,
        recipe(0x54db2fd3eb0c95c2, 1, 250_000),
    ),
    whole(
        "GatesSmallShared",
        &["sharedSboxSmall"],
        Ways::Both,
        Goal::Small,
        recipe(0xc63c902f1c60bc28, 1, 250_000),
    ),
    whole(
        "GatesFast",
        &["sboxFast"],
        Ways::Forward,
        Goal::Fast,
        recipe(0x119b79a774c712d7, 7, 250_000),
    ),
    whole(
        "GatesFastInverse",
        &["invSboxFast"],
        Ways::Inverse,
        Goal::Fast,
        recipe(0xa6e5407043330eb3, 1, 250_000),
    ),
    whole(
        "GatesFastShared",
        &["sharedSboxFast"],
        Ways::Both,
        Goal::Fast,
        recipe(0x3cb4699cfa43c635, 1, 250_000),
    ),
    Design {
        name: "GatesSharedHalves",
        pieces: &["sharedFront", "sharedBack"],
        cuts: &[Cut::Norm],
        ways: Ways::Both,
        goal: Goal::Small,
        recipe: recipe(0x48b7ac6b1c6076a3, 5, 250_000),
    },
    Design {
        name: "GatesFastHalves",
        pieces: &["fastFront", "fastBack"],
        cuts: &[Cut::Reciprocal],
        ways: Ways::Forward,
        goal: Goal::Fast,
        recipe: recipe(0x825d6981fdc0dfea, 1, 250_000),
    },
    Design {
        name: "GatesFastThirds",
        pieces: &["fastNorm", "fastQuotient", "fastAffine"],
        cuts: &[Cut::Norm, Cut::Quotient],
        ways: Ways::Forward,
        goal: Goal::Fast,
        recipe: recipe(0xec0a277cb62f2e12, 1, 250_000),
    },
];

fn byte_values(f: impl Fn(bool, u8) -> u8) -> Vec<Truth> {
    (0..8).map(|bit| Truth::of(|inverse, x| f(inverse, x) >> bit & 1 == 1)).collect()
}

impl Design {
    /// One network for each piece. A two-way piece's last input is the direction.
    ///
    /// # Panics
    /// If the recipe names no tower, or the pieces in a row are not the S-box.
    pub fn build(&self, recipe: Recipe) -> Vec<Network> {
        let tower = Tower::new(recipe.tower).expect("the recipe names a tower");
        let mut values = byte_values(|_, x| x);
        let direction = (self.ways == Ways::Both).then(|| Truth::of(|inverse, _| inverse));
        let inverter =
            anneal(&plain_inverter(&tower), &values[..4], self.goal, recipe.steps / 2, recipe.seed);
        let draft = Draft::new(&tower, &inverter, self.goal, self.ways, self.cuts);

        let mut pieces = Vec::new();
        for borders in draft.borders.windows(2) {
            let mut from = borders[0].clone();
            from.extend(direction.map(|_| Wire::of(DIRECTION)));
            values.extend(direction);
            let mut piece = Network::new(from.len());
            let onto = piece.input_wires();
            piece.outputs = draft.network.copy(&from, &borders[1], &mut piece, &onto);
            let piece = anneal(&piece, &values, self.goal, recipe.steps, recipe.seed);
            piece.simulate(&mut values);
            values = piece.outputs.iter().map(|output| output.value(&values)).collect();
            pieces.push(piece);
        }

        let is_inverse = |asked| self.ways == Ways::Inverse || (self.ways == Ways::Both && asked);
        let expected =
            byte_values(|asked, x| if is_inverse(asked) { inverse_sbox(x) } else { sbox(x) });
        assert!(values == expected, "{} is not the S-box under {recipe:x?}", self.name);
        pieces
    }
}
