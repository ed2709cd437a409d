//! Simulates mutants, all in one model: on NIST's vectors, and beside the original.

use std::fmt::{self, Display};
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::memo::Memo;
use super::mutants::{Mutant, Netlist, SELECT};
use super::traffic;
use crate::catalogue::Core;
use crate::cipher::{self, Cipher, Message};
use crate::drivers::packets::IV_BYTES;
use crate::refmodel::Scheme;
use crate::sim::{self, Bench, Layout, Simulator};
use crate::vectors::suites::{self, Reference, noise};
use crate::vectors::{self, Reading, SchemeCase, Sheet};
use crate::{Context, Mode, Result, Size, cache, failed, refused};

/// NIST's vectors: the examples of FIPS-197 and SP 800-38A, then any files.
pub struct Vectors {
    examples: Vec<Sheet>,
    files: Vec<Sheet>,
    key: String,
}

impl Vectors {
    /// Cases that the core does not support are left out.
    pub fn read(core: &Core, paths: &[PathBuf]) -> Result<Self> {
        let (mut files, mut parts) = (Vec::new(), Vec::new());
        for path in paths {
            let reading = Reading { mode: None, block: Size::Bits128, core: Some(core) };
            let mut sheet = Sheet::read_as(reading, path, None)?;
            sheet.check_algorithms()?;
            if sheet.is_request() {
                return Err(refused!("{} has no answers; give .rsp files", path.display()));
            }
            sheet.name = path.file_name().unwrap_or_default().display().to_string();
            parts.extend([sheet.name.clone().into_bytes(), fs::read(path).cannot("read", path)?]);
            files.push(sheet);
        }
        let mut examples = suites::for_core(core)?;
        examples.retain(|sheet| sheet.name.starts_with("FIPS") || sheet.name.starts_with("SP800"));
        Ok(Self { examples, files, key: cache::key(parts) })
    }
}

/// What simulation shows of a mutant.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Symptoms {
    /// The first of NIST's files on which it gives a wrong answer, or hangs.
    pub vectors: Option<String>,
    /// The first sizes and direction in which it gets random blocks wrong, as a job's name has them.
    pub wrong_case: Option<String>,
    /// Failing that, the first output that differs from the original's under random traffic.
    pub differing_pin: Option<String>,
}

impl Symptoms {
    pub fn any(&self) -> bool {
        *self != Self::default()
    }
}

impl Display for Symptoms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self { vectors: Some(file), .. } => write!(f, "fails {file}"),
            Self { wrong_case: Some(case), .. } => write!(f, "is wrong in {case}"),
            Self { differing_pin: Some(pin), .. } => write!(f, "differs at {pin}"),
            _ => f.write_str("shows nothing in simulation"),
        }
    }
}

/// A simulation that holds [`SELECT`] at one value.
struct Selected {
    simulator: Box<dyn Simulator>,
    word: usize,
    index: u32,
}

impl Simulator for Selected {
    fn cycle(&mut self, frame: &mut [u32]) -> Result<()> {
        frame[self.word] = self.index;
        self.simulator.cycle(frame)
    }
}

pub struct Simulation<'a> {
    core: &'a Core,
    memo: &'a Memo,
    vectors: &'a Vectors,
    options: sim::Options,
    /// The original's inputs and outputs under random traffic.
    traffic: Vec<Vec<u32>>,
    key: String,
    /// How many of NIST's cases the core can run.
    pub cases: usize,
}

impl<'a> Simulation<'a> {
    /// Builds the model, and checks that it shows no symptom while no mutant is selected.
    pub fn new(
        core: &'a Core,
        netlist: &Netlist,
        vectors: &'a Vectors,
        memo: &'a Memo,
    ) -> Result<Self> {
        let rtl = netlist.behind_a_port(&netlist.mutants)?;
        let model = rtl.cache_key();
        let options = sim::Options { rtl: Some(rtl), ..sim::Options::default() };
        let mut this = Self {
            core,
            memo,
            vectors,
            options,
            traffic: Vec::new(),
            key: String::new(),
            cases: 0,
        };
        memo.value(&model, || this.start(0).map(drop))?;
        this.traffic = traffic::record(core, this.bench(0)?)?;
        let mut traffic = DefaultHasher::new();
        this.traffic.hash(&mut traffic);
        this.key = cache::key([&netlist.key, &vectors.key, &traffic.finish().to_string()]);

        this.cases = memo.value(&cache::key([&this.key, &model]), || {
            let mut cases = 0;
            for sheets in [&vectors.examples, &vectors.files] {
                cases += this.answer(0, sheets)?.map_err(|file| {
                    refused!("{} disagrees with {file} before any mutation", core.name)
                })?;
            }
            match this.wrong_case(0)?.or(this.differing_pin(0)?) {
                Some(place) => Err(failed!("{} is wrong before any mutation: {place}", core.name)),
                None => Ok(cases),
            }
        })?;
        Ok(this)
    }

    pub fn symptoms(&self, mutant: &Mutant) -> Result<Symptoms> {
        self.memo.value(&cache::key([&self.key, &mutant.command]), || {
            let index = mutant.index;
            let mut vectors = self.answer(index, &self.vectors.examples)?.err();
            if vectors.is_none() {
                vectors = self.answer(index, &self.vectors.files)?.err();
            }
            let wrong_case = self.wrong_case(index)?;
            let differing_pin =
                if wrong_case.is_none() { self.differing_pin(index)? } else { None };
            Ok(Symptoms { vectors, wrong_case, differing_pin })
        })
    }

    fn start(&self, index: usize) -> Result<(Selected, Layout)> {
        let (simulator, layout) = sim::start(self.core, &self.options)?;
        let select = layout.find(SELECT).ok_or_else(|| failed!("the model has no {SELECT}"))?;
        Ok((Selected { simulator, word: select.offset, index: index as u32 }, layout))
    }

    fn bench(&self, index: usize) -> Result<Bench> {
        let (simulator, layout) = self.start(index)?;
        Bench::new(Box::new(simulator), layout)
    }

    /// The number of cases answered, or the first sheet to fail. Once the simulation has started,
    /// an error is the driver's complaint about the core.
    fn answer(&self, index: usize, sheets: &[Sheet]) -> Result<Result<usize, String>> {
        let open = || cipher::attach(self.core, self.bench(index)?);
        let open_sealer = || cipher::attach_sealer(self.core, self.bench(index)?);
        self.start(index)?;
        let answers = match vectors::run_on(self.core, sheets, 1, open, open_sealer) {
            Ok(answers) => answers,
            Err(complaint) => return Ok(Err(complaint.to_string())),
        };
        let reports =
            sheets.iter().zip(&answers).map(|(sheet, rows)| sheet.report(self.core, rows));
        Ok(reports.map(|one| if one.failed == 0 { Ok(one.passed) } else { Err(one.file) }).sum())
    }

    fn wrong_case(&self, index: usize) -> Result<Option<String>> {
        if self.core.takes_packets() {
            return self.wrong_packet(index);
        }
        let mut cipher = cipher::attach(self.core, self.bench(index)?);
        for &key_bits in &self.core.key_bits {
            for &block in &self.core.block_bits {
                for &direction in &self.core.directions {
                    let case = format!("key{key_bits}-block{block}-{direction}");
                    for trial in 0..8 {
                        let key = noise(&format!("{case} key {trial}"), key_bits.bytes());
                        let message =
                            Message { mode: Mode::Ecb, direction, key: &key, iv: &[], block };
                        let run = |cipher: &mut dyn Cipher| {
                            let mut text = noise(&format!("{case} {trial}"), 2 * block.bytes());
                            cipher.start(&message)?;
                            cipher.process(&mut text).map(|()| text)
                        };
                        let expected = run(&mut Reference::default())?;
                        if !cipher.as_mut().is_ok_and(|cipher| run(cipher.as_mut()) == Ok(expected))
                        {
                            return Ok(Some(case));
                        }
                    }
                }
            }
        }
        Ok(None)
    }

    /// As [`wrong_case`](Self::wrong_case), for a core that has no ECB but GCM.
    fn wrong_packet(&self, index: usize) -> Result<Option<String>> {
        let mut sealer = cipher::attach_sealer(self.core, self.bench(index)?)?;
        for &key_bits in &self.core.key_bits {
            for trial in 0..8 {
                let lengths = [IV_BYTES, 5 * trial, 64 - 7 * trial, 16];
                let case = SchemeCase::random(Scheme::Gcm, key_bits, trial, lengths);
                for case in [&case, &case.undone()?] {
                    if case.run(sealer.as_mut()) != Ok(case.reference()?) {
                        return Ok(Some(format!("key{key_bits}-block128-{}", case.direction)));
                    }
                }
            }
        }
        Ok(None)
    }

    /// Up to the first difference, the original's traffic keeps the protocol with the mutant too.
    fn differing_pin(&self, index: usize) -> Result<Option<String>> {
        let (mut simulator, layout) = self.start(index)?;
        let mut frame = vec![0; layout.words];
        simulator.cycle(&mut frame)?;
        for original in &self.traffic {
            frame.copy_from_slice(original);
            simulator.cycle(&mut frame)?;
            // A bus's outputs mean nothing during its reset.
            let counts = self.core.is_engine() || frame[layout.reset.offset] == 1;
            if counts && frame[layout.input_words..] != original[layout.input_words..] {
                let mut outputs = layout.ports.iter().filter(|(port, _)| !port.is_input);
                let found = outputs.find(|(_, pin)| frame[pin.words()] != original[pin.words()]);
                return Ok(found.map(|(port, _)| port.name.clone()));
            }
        }
        Ok(None)
    }
}
