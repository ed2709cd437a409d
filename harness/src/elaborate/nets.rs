//! The rules on a module as a whole: nothing is open, and no logic feeds itself.

use std::collections::{BTreeMap, BTreeSet};

use super::body::{Bits, Body, Kind, Summary};
use super::fault::Rule;

/// The inputs that reach each process through no register; `None` while that is being worked out.
type Reached<'a> = BTreeMap<usize, Option<BTreeSet<&'a str>>>;

impl<'a> Body<'a> {
    /// The bits of a port, seen from inside.
    pub fn port_bits(&mut self, direction: &str) -> Vec<(&'a str, Bits<'a>)> {
        let mut found = Vec::new();
        for port in self.ports.clone() {
            let inside = port.link("internalSymbol").filter(|(_, name)| *name == port.name());
            let signal = inside.and_then(|(address, _)| self.indices.get(&address).copied());
            let is_vector = |&signal: &usize| self.signals[signal].shape.unpacked == 0;
            match (signal.filter(is_vector), port.text("direction")) {
                (Some(signal), "In" | "Out") if !port.at("initializer").exists() => {
                    if port.text("direction") == direction {
                        found.push((port.name(), self.whole(signal, self.site(port))));
                    }
                }
                _ => {
                    let detail = format!("the port {} is not a plain input or output", port.name());
                    self.fault(self.site(port), Rule::Construct, detail);
                }
            }
        }
        found
    }

    /// Judges the nets, once every process has been followed.
    pub fn finish(&mut self) -> Summary<'a> {
        let outputs = self.port_bits("Out");
        let reads = self.processes.iter().flat_map(|process| &process.reads);
        let mut open = Vec::new();
        for bits in reads.chain(outputs.iter().map(|(_, bits)| bits)) {
            let signal = &self.signals[bits.signal];
            if signal.drivers[bits.range.clone()].contains(&None) {
                let part = if signal.drivers.iter().any(Option::is_some) { "part of " } else { "" };
                open.push((bits.site, format!("nothing drives {part}{}", signal.path)));
            }
        }
        open.into_iter().for_each(|(site, detail)| self.fault(site, Rule::Open, detail));
        (0..self.signals.len()).for_each(|signal| self.judge_storage(signal));

        let mut reached = Reached::new();
        for process in 0..self.processes.len() {
            self.reach(process, &mut reached);
        }
        let paths = outputs.iter().map(|(name, bits)| (*name, self.sources(bits, &mut reached)));
        let paths = paths.collect();
        let is_rom = self.signals.iter().any(|signal| self.is_driven_by(signal, Kind::Initial));
        Summary { paths, is_rom }
    }

    fn judge_storage(&mut self, signal: usize) {
        let signal = &self.signals[signal];
        let (name, is_stored) = (&signal.path, self.is_driven_by(signal, Kind::Clocked));
        let words = signal.shape.words().len();
        let is_mixed =
            |word: &[Option<usize>]| word.contains(&None) && word.iter().any(Option::is_some);
        let (rule, detail) = if signal.counts_for.is_some()
            && signal.drivers.iter().any(Option::is_some)
        {
            (Rule::Driver, format!("{name} is a loop's counter, and is also assigned"))
        } else if is_stored && signal.node.attribute("rom_style").is_some() {
            (Rule::Pragma, format!("{name} is marked as a ROM, and is written"))
        } else if is_stored && signal.drivers.chunks(signal.drivers.len() / words).any(is_mixed) {
            (Rule::Open, format!("nothing drives part of {name}"))
        } else {
            return;
        };
        self.fault(self.site(signal.node), rule, detail);
    }

    /// The inputs that reach some bits through no register.
    fn sources(&mut self, bits: &Bits<'a>, reached: &mut Reached<'a>) -> BTreeSet<&'a str> {
        let mut drivers = self.signals[bits.signal].drivers[bits.range.clone()].to_vec();
        drivers.dedup();
        let mut inputs = BTreeSet::new();
        for driver in drivers.into_iter().flatten() {
            match self.reach(driver, reached) {
                Some(found) => inputs.extend(found),
                None => {
                    let name = &self.signals[bits.signal].path;
                    let detail = format!("{name} depends on itself through no register");
                    self.fault(bits.site, Rule::Loop, detail);
                }
            }
        }
        inputs
    }

    fn reach(&mut self, process: usize, reached: &mut Reached<'a>) -> Option<BTreeSet<&'a str>> {
        if let Some(known) = reached.get(&process) {
            return known.clone();
        }
        reached.insert(process, None);
        let inputs = match self.processes[process].kind {
            Kind::Input(name) => BTreeSet::from([name]),
            Kind::Clocked | Kind::Initial => BTreeSet::new(),
            Kind::Wire | Kind::Combinational => {
                let reads = self.processes[process].reads.clone();
                reads.iter().flat_map(|bits| self.sources(bits, reached)).collect()
            }
        };
        reached.insert(process, Some(inputs.clone()));
        Some(inputs)
    }
}
