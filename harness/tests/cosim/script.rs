//! Random scripts for an engine's surroundings. They shrink to few steps with no waits.

use bluedael::catalogue::{Core, Keying};
use bluedael::{Direction, Size};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

#[derive(Clone, Debug)]
pub struct Script {
    pub sink: Sink,
    /// Seeds the junk on idle inputs and the random stalls.
    pub junk: u8,
    /// Each action, after a wait of so many cycles.
    pub steps: Vec<(u64, Action)>,
}

/// When `out_ready` is high.
#[derive(Clone, Copy, Debug)]
pub enum Sink {
    Always,
    OneCycleIn(u64),
    /// Only once `out_valid` has been seen, so a valid that waits for its ready hangs.
    AfterValid,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// Offers blocks once the earlier ones have been taken.
    Blocks {
        count: usize,
        directions: Directions,
        value: Value,
        pace: Pace,
    },
    /// Offers a key; if `early`, while blocks are still on offer. A size of `None` is the code 3.
    Key {
        size: Option<Size>,
        block: Option<Size>,
        value: Value,
        pace: Pace,
        early: bool,
    },
    /// Holds `out_ready` low for so many cycles, while the script goes on.
    Stall(u64),
    /// Waits until all that can move has moved.
    Drain,
    Zeroize,
    Reset,
}

#[derive(Clone, Copy, Debug)]
pub enum Directions {
    All(Direction),
    Random,
}

#[derive(Clone, Copy, Debug)]
pub enum Value {
    Zeros,
    Ones,
    Seeded(u32),
}

/// How a source spaces its beats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    BackToBack,
    Gaps,
    /// Stops after the first beat until every earlier result is out.
    Halting,
}

fn size(sizes: &[Size]) -> BoxedStrategy<Option<Size>> {
    match sizes {
        [only] => Just(Some(*only)).boxed(),
        _ => prop_oneof![9 => select(sizes.to_vec()).prop_map(Some), 1 => Just(None)].boxed(),
    }
}

pub fn scripts(core: &Core) -> impl Strategy<Value = Script> + use<> {
    // Waits reach every state of a block or a key's set-up.
    let slowest = |row: &bluedael::catalogue::Timing| row.latency.max(row.key_setup.unwrap_or(0));
    let long = core.timing.iter().map(slowest).max().unwrap_or(0).max(core.turnaround) + 4;
    // Bursts can fill a pipeline.
    let depth =
        core.timing.iter().map(|row| row.latency * row.blocks / row.cycles).max().unwrap_or(0)
            as usize;

    let value = prop_oneof![1 => Just(Value::Zeros), 1 => Just(Value::Ones), 14 => any::<u32>().prop_map(Value::Seeded)];
    let pace =
        prop_oneof![4 => Just(Pace::BackToBack), 2 => Just(Pace::Gaps), 1 => Just(Pace::Halting)];
    let directions = prop_oneof![
        select(core.directions.clone()).prop_map(Directions::All),
        Just(Directions::Random)
    ];
    let blocks =
        (prop_oneof![3 => 1..=3usize, 1 => 1..=depth + 4], directions, value.clone(), pace.clone())
            .prop_map(|(count, directions, value, pace)| Action::Blocks {
                count,
                directions,
                value,
                pace,
            });
    let key = (size(&core.key_bits), size(&core.block_bits), value, pace, any::<bool>()).prop_map(
        |(size, block, value, pace, early)| Action::Key { size, block, value, pace, early },
    );

    let loaded = core.keying == Keying::Loaded;
    let actions = [
        (8, true, blocks.boxed()),
        (6, loaded, key.boxed()),
        (2, core.backpressure, (1..3 * long).prop_map(Action::Stall).boxed()),
        (2, true, Just(Action::Drain).boxed()),
        (1, loaded, Just(Action::Zeroize).boxed()),
        (1, true, Just(Action::Reset).boxed()),
    ];
    let possible =
        actions.into_iter().filter(|action| action.1).map(|(weight, _, action)| (weight, action));
    let action = proptest::strategy::Union::new_weighted(possible.collect());
    let wait = prop_oneof![3 => Just(0), 1 => 0..4u64, 2 => 0..long];
    let sink = prop_oneof![
        Just(Sink::Always),
        (2..6u64).prop_map(Sink::OneCycleIn),
        Just(Sink::AfterValid)
    ];
    (vec((wait, action), 0..24), sink, any::<u8>()).prop_map(|(steps, sink, junk)| Script {
        sink,
        junk,
        steps,
    })
}
