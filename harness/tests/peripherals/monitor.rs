//! Reads a peripheral's pins cycle by cycle, and holds all that it does to the model.

use std::collections::{HashMap, VecDeque};

use bluedael::catalogue::Core;
use bluedael::host::registers::*;
use bluedael::host::{Access, Beat, Reply};
use bluedael::sim::{Pin, Recording};
use bluedael::{Result, Size, failed};

use super::model::{Expected, Model};

/// The pins in one cycle. One that the peripheral lacks reads zero.
struct Pins<'a> {
    names: &'a HashMap<String, Pin>,
    frame: &'a [u32],
}

impl Pins<'_> {
    fn words(&self, name: &str) -> &[u32] {
        self.names.get(name).map_or(&[], |pin| &self.frame[pin.words()])
    }

    fn wide(&self, name: &str) -> u128 {
        self.words(name).iter().rev().fold(0, |value, &word| value << 32 | u128::from(word))
    }

    fn get(&self, name: &str) -> u32 {
        self.words(name).first().copied().unwrap_or(0)
    }

    fn high(&self, names: &[&str]) -> bool {
        names.iter().all(|name| self.get(name) == 1)
    }

    fn beat(&self, channel: &str) -> Beat {
        let get = |signal| self.wide(&format!("{channel}_{signal}"));
        let (last, ragged) = (get("tlast") == 1, get("tuser") == 1);
        Beat { data: get("tdata"), keep: get("tkeep") as u16, last, ragged }
    }

    fn write(&self, [address, data, strobes]: [&str; 3]) -> Access {
        let (address, strobes) = (self.get(address) as u8, self.get(strobes) as u8);
        Access { address, data: Some(self.get(data)), strobes }
    }

    fn sideload(&self) -> Option<Vec<u8>> {
        let size = Size::ALL.get(self.get("sideload_len") as usize)?;
        let words = self.words("sideload_key").iter().rev().take(size.words());
        self.high(&["sideload_valid"]).then(|| words.flat_map(|word| word.to_be_bytes()).collect())
    }
}

/// How much has been checked, so that a test can tell that it did something.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub blocks: u32,
    pub refusals: u32,
}

pub struct Monitor {
    pub model: Model,
    pub tally: Tally,
    core: &'static Core,
    recording: Recording,
    names: HashMap<String, Pin>,
    /// Replies that are due: to reads, then to writes.
    due: [VecDeque<(Access, Expected)>; 2],
    words_out: u32,
    cycle: u64,
    /// Software has used what only the suite peripherals have. Nothing is checked from then until a reset.
    is_beyond_model: bool,
}

impl Monitor {
    pub fn new(core: &'static Core, recording: Recording) -> Self {
        let names = recording.layout.ports.iter().map(|(port, pin)| (port.name.clone(), *pin));
        Self {
            model: Model::new(core),
            tally: Tally::default(),
            core,
            names: names.collect(),
            recording,
            due: Default::default(),
            words_out: 0,
            cycle: 0,
            is_beyond_model: false,
        }
    }

    /// Checks the cycles since the last call.
    pub fn catch_up(&mut self) -> Result<()> {
        let names = std::mem::take(&mut self.names);
        let checked = self.recording.take().iter().try_for_each(|frame| {
            self.cycle += 1;
            if frame[self.recording.layout.reset.offset] == 0 {
                (self.model, self.due) = (Model::new(self.core), Default::default());
                self.is_beyond_model = false;
                return Ok(());
            } else if self.is_beyond_model {
                return Ok(());
            }
            self.check(&Pins { names: &names, frame })
        });
        self.names = names;
        checked.map_err(|error| error.within(format_args!("cycle {}", self.cycle)))
    }

    /// The steps are in the order in which things that share an edge take effect.
    fn check(&mut self, pins: &Pins) -> Result<()> {
        if !self.model.allows_irq(pins.high(&["irq"])) {
            return Err(failed!("irq is {}", pins.get("irq")));
        }
        let offered = pins.high(&["m_axis_tvalid"]).then(|| pins.beat("m_axis"));
        if offered.is_some() && offered != self.model.next_beat() {
            return Err(failed!("m_axis has {offered:x?}, not {:x?}", self.model.next_beat()));
        }

        let apb_ends = pins.high(&["psel", "penable", "pready"]);
        if offered.is_none() && pins.wide("m_axis_tdata") != 0
            || !apb_ends && pins.get("prdata") != 0
        {
            return Err(failed!("data shows on an idle output"));
        }
        let (read, write) = match (apb_ends, pins.high(&["pwrite"])) {
            (true, false) => (Some("paddr"), None),
            (true, true) => (None, Some(["paddr", "pwdata", "pstrb"])),
            (false, _) => (
                pins.high(&["s_axil_arvalid", "s_axil_arready"]).then_some("s_axil_araddr"),
                pins.high(&["s_axil_awvalid", "s_axil_awready"]).then_some([
                    "s_axil_awaddr",
                    "s_axil_wdata",
                    "s_axil_wstrb",
                ]),
            ),
        };
        if let Some(address) = read.map(|pin| pins.get(pin) as u8) {
            self.due[0].push_back((Access::read(address), self.model.read(address)));
        }
        let mut events = 0;
        if pins.high(&["s_axis_tvalid", "s_axis_tready"]) {
            events |= self.model.beat_in(pins.beat("s_axis"))?;
        }
        let mut zeroize = pins.high(&["zeroize"]);
        if let Some(access) = write.map(|names| pins.write(names)) {
            if !self.model.knows(access) {
                self.is_beyond_model = true;
                return Ok(());
            }
            let accepted = self.model.write(access, pins.sideload().as_deref());
            self.due[1].push_back((access, Expected { reply: accepted.then_some(0), unsure: 0 }));
            let wipes = access.data.is_some_and(|data| data & COMMAND_ZEROIZE != 0);
            zeroize |= accepted && access.address == COMMAND && wipes;
        }
        let taken = offered.is_some() && pins.high(&["m_axis_tready"]);
        if taken {
            events |= self.model.beat_out();
            self.tally.blocks += 1;
        }

        if apb_ends {
            self.replied(write.is_some(), 2 * pins.get("pslverr"), pins.get("prdata"))?;
        }
        if pins.high(&["s_axil_rvalid", "s_axil_rready"]) {
            self.replied(false, pins.get("s_axil_rresp"), pins.get("s_axil_rdata"))?;
        }
        if pins.high(&["s_axil_bvalid", "s_axil_bready"]) {
            self.replied(true, pins.get("s_axil_bresp"), 0)?;
        }

        self.model.raise(events | if pins.high(&["zeroize"]) { IRQ_ZEROIZED } else { 0 });
        if zeroize {
            self.model.zeroize(offered.is_some() && !taken);
        }
        Ok(())
    }

    /// `response` is in AXI's code: 0 for OKAY and 2 for SLVERR.
    fn replied(&mut self, write: bool, response: u32, data: u32) -> Result<()> {
        let due = self.due[usize::from(write)].pop_front();
        let (access, expected) = due.ok_or_else(|| failed!("a reply came to no access"))?;
        let reply: Reply = match (response, data) {
            (0, _) => Some(data),
            (2, 0) => None,
            _ => return Err(failed!("{access:x?} got response {response} with data {data:x}")),
        };
        if reply.map(|data| data & !expected.unsure) != expected.reply {
            return Err(failed!("{access:x?} got {reply:x?}, not {expected:x?}"));
        }
        match (access.address, reply) {
            (_, None) => self.tally.refusals += 1,
            (STATUS, Some(data)) if data & STATUS_OUT_VALID != 0 => self.model.result_is_ready(),
            (DATA_OUT, _) => {
                self.words_out += 1;
                self.tally.blocks += u32::from(self.words_out.is_multiple_of(4));
            }
            _ => {}
        }
        Ok(())
    }
}
