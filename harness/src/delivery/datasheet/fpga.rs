//! A datasheet's figures on FPGAs: the delivery's own, and those stored for the same Verilog.

use clap::ValueEnum;
use minijinja::{Value, context};

use crate::catalogue::Core;
use crate::measure::Figures;
use crate::rtl::Rtl;
use crate::{Result, results};

/// `measured`, with each FPGA flow that it lacks and `results/` has of these very bytes.
pub fn with_stored(core: &Core, rtl: &Rtl, measured: &Figures) -> Result<Figures> {
    let mut figures = measured.clone();
    figures.fpga = results::figures_of(core, rtl)?.map(|stored| stored.fpga).unwrap_or_default();
    figures.fpga.extend(measured.fpga.clone());
    Ok(figures)
}

/// A row for each FPGA flow of `figures`, which came from [`with_stored`].
pub fn rows(figures: &Figures, measured: &Figures) -> Vec<Value> {
    let mut rows = Vec::new();
    for (&flow, used) in &figures.fpga {
        let title = flow.to_possible_value().and_then(|value| Some(value.get_help()?.to_string()));
        let (mbit_s, is_stored) = (figures.routed_mbit_s(flow), !measured.has(flow));
        rows.push(context! { flow, title, used, mbit_s, is_stored });
    }
    rows
}
