use crate::catalogue::{self, Core, joined};
use crate::{Result, Size, output};

/// List the catalogue of cores
///
/// The rate is for 128-bit keys and blocks. With --json, every size's timing is given, with the
/// port widths and the modes.
#[derive(clap::Args)]
pub struct Args {}

pub fn run(_: Args, json: bool) -> Result<()> {
    let cores = catalogue::listed()?;
    if json {
        return output::json(&cores);
    }
    let heading = ["CORE", "KIND", "KEY BITS", "DIRECTION", "BLOCKS/CYCLES", "SUMMARY"]
        .map(String::from)
        .to_vec();
    let rows: Vec<_> = [heading].into_iter().chain(cores.into_iter().map(row)).collect();
    output::line(output::table(&rows))
}

fn row(core: &Core) -> Vec<String> {
    let rate = core.timing_for(Size::Bits128, Size::Bits128);
    vec![
        core.name.clone(),
        if core.is_engine() { "engine" } else { "peripheral" }.to_owned(),
        joined(&core.key_bits, ","),
        match core.directions[..] {
            [only] => only.to_string(),
            _ => "both".to_owned(),
        },
        rate.map_or("-".to_owned(), |rate| format!("{}/{}", rate.blocks, rate.cycles)),
        core.summary.clone(),
    ]
}
