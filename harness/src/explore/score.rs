//! Builds one candidate, and measures its throughput per area.

use serde::Serialize;

use crate::catalogue::Timing;
use crate::generate::{self, Configuration, Sbox};
use crate::measure::{self, Design, Figures, Flow, Library, Resources};
use crate::{Result, failed, refused, tools};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum AreaUnit {
    Ge,
    /// An FPGA's LUT with its flop. A register level costs area once the flops outnumber the LUTs.
    LogicCell,
}

/// With a 128-bit key.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Score {
    pub area: u64,
    pub area_unit: AreaUnit,
    pub mhz: f64,
    pub gbit_s: f64,
    /// Gbit/s per 1,000 units of area.
    pub efficiency: f64,
    /// From simulation.
    pub cycles: Timing,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fpga: Option<Resources>,
}

impl Score {
    /// `None` if the figures lack the flow, its clock rate or the cycles.
    pub fn new(figures: &Figures, flow: Flow) -> Option<Self> {
        let (cycles, fpga) = (*figures.base_cycles()?, figures.fpga.get(&flow).cloned());
        let (area, area_unit, mhz) = match &fpga {
            Some(used) => (used.luts.max(used.flops), AreaUnit::LogicCell, used.mhz?),
            None => {
                let mapping = figures.asic.get(&flow)?;
                (mapping.ge, AreaUnit::Ge, 1e6 / mapping.period_ps? as f64)
            }
        };
        let mbit_s = mhz * measure::bits_a_cycle(&cycles);
        let (gbit_s, efficiency) = (mbit_s / 1000.0, mbit_s / area as f64);
        Some(Self { area, area_unit, mhz, gbit_s, efficiency, cycles, fpga })
    }
}

/// What candidates are measured on: a flow that gives both an area and a clock rate.
pub struct Target {
    flow: Flow,
    library: Library,
}

impl Target {
    pub const STANDARD_CELLS: [Flow; 3] = [Flow::Area, Flow::Speed, Flow::Fast];
    pub const ROUTED: [Flow; 2] = [Flow::Ecp5Routed, Flow::Ecp5LogicRouted];

    pub fn new(flow: Flow, library: Library) -> Result<Self> {
        if Self::STANDARD_CELLS.contains(&flow) || Self::ROUTED.contains(&flow) {
            Ok(Self { flow, library })
        } else {
            Err(refused!(
                "the flow {flow} gives no clock rate: use area, speed, fast, ecp5-routed or ecp5-logic-routed"
            ))
        }
    }

    pub fn is_fpga(&self) -> bool {
        Self::ROUTED.contains(&self.flow)
    }

    /// The S-box that was designed for it.
    pub fn sbox(&self) -> Sbox {
        if self.is_fpga() { Sbox::Composite } else { Sbox::Balanced }
    }

    /// Refuses at once, and not after the first build, if a tool is missing.
    pub fn find_tools(&self) -> Result<()> {
        let timer = if self.is_fpga() { measure::ROUTER } else { "sta" };
        ["bsc", "yosys", "verilator", timer].iter().try_for_each(|tool| tools::find(tool).map(drop))
    }

    /// Measures the very Verilog that `generate` delivers under the default name.
    pub fn score(&self, configuration: Configuration) -> Result<Score> {
        let core = configuration.core(&configuration.default_name())?;
        let rtl = generate::build(core)?;
        let cycles = generate::confirmed_timing(core, &rtl)?;
        let design = Design::from_rtl(core, &rtl)?;
        let figures = measure::synthesize(&design, &self.library, &[self.flow], 1)?;
        Score::new(&Figures { cycles, ..figures }, self.flow)
            .ok_or_else(|| failed!("the flow {} gave no clock rate", self.flow))
    }
}
