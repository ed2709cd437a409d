//! Records a core's pins while it runs known answers, for the testbench and the timing diagrams.

use super::packet_scenes::packet_scenes;
use super::scheme_scenes::scheme_scenes;
use crate::catalogue::Core;
use crate::cipher::{self, BlockCipher, Cipher, Message};
use crate::drivers::engine::{Driver, PATIENCE, Ports};
use crate::drivers::host::Suite;
use crate::rtl::Rtl;
use crate::sim::{self, Bench, Layout, Recording};
use crate::vectors::nist_name;
use crate::vectors::suites::{Reference, noise};
use crate::{Direction, Mode, Result, Size, failed};

/// Blocks in a scene that shows a stream.
const BURST: usize = 3;
/// Enough blocks to fill every loop of interleaved blocks and to go round again.
const LONG_BURST: usize = 20;

pub struct Scene {
    pub title: String,
    /// The key, the texts and so on, as names and hex.
    pub values: Vec<(&'static str, String)>,
    /// One for each cycle.
    pub frames: Vec<Vec<u32>>,
    /// Whether the datasheet draws it.
    pub drawn: bool,
}

/// It begins with a cycle of reset. Every result in it has been held to the reference model.
pub struct Trace {
    pub layout: Layout,
    pub scenes: Vec<Scene>,
    /// How many of the first scenes are single blocks or packets, one for each size and direction.
    pub known_answers: usize,
}

struct Job {
    mode: Mode,
    direction: Direction,
    block: Size,
    key: Vec<u8>,
    iv: Vec<u8>,
    input: Vec<u8>,
}

impl Job {
    /// For 128-bit blocks, the example of FIPS-197's appendix C.
    fn known_answer(direction: Direction, key: Size, block: Size) -> Result<Self> {
        let key = (0..key.bytes() as u8).collect();
        let input = (0..block.bytes() as u8).map(|index| index.wrapping_mul(0x11)).collect();
        let job = Self {
            mode: Mode::Ecb,
            direction: Direction::Encrypt,
            block,
            key,
            iv: Vec::new(),
            input,
        };
        Ok(if direction == Direction::Encrypt {
            job
        } else {
            Self { direction, input: job.run(&mut Reference::default())?, ..job }
        })
    }

    fn random(mode: Mode, direction: Direction, key: Size, bytes: usize) -> Self {
        let part =
            |what: &str, length| noise(&format!("{what} {mode} {direction} {key} {bytes}"), length);
        let block = Size::Bits128;
        let iv = part("iv", if mode == Mode::Ecb { 0 } else { block.bytes() });
        Self {
            mode,
            direction,
            block,
            key: part("key", key.bytes()),
            iv,
            input: part("text", bytes),
        }
    }

    fn run(&self, cipher: &mut dyn Cipher) -> Result<Vec<u8>> {
        let &Self { mode, direction, block, ref key, ref iv, .. } = self;
        let mut text = self.input.clone();
        cipher.start(&Message { mode, direction, key, iv, block })?;
        cipher.process(&mut text).map(|()| text)
    }

    fn on_engine(&self, driver: &mut Driver, stalls: bool) -> Result<Vec<u8>> {
        let mut text = self.input.clone();
        driver.load_key(&self.key, self.block)?;
        if stalls {
            return self.with_stalls(driver.bench());
        }
        driver.transform(self.direction, &mut text).map(|()| text)
    }

    /// Offers beats late, and takes results late where the engine allows it.
    fn with_stalls(&self, bench: &mut Bench) -> Result<Vec<u8>> {
        let ports @ Ports { input, output, in_decrypt, .. } = Ports::find(bench)?;
        let length = input.beat(self.block.bytes());
        let mut beats = self.input.chunks(length).enumerate();
        let (mut result, mut waited) = (Vec::new(), 0_usize);
        bench.set_optional(in_decrypt, self.direction == Direction::Decrypt);
        for dice in noise("stalls", PATIENCE as usize) {
            if let Some((index, beat)) =
                (!bench.is_high(input.valid) && dice % 2 == 0).then(|| beats.next()).flatten()
            {
                bench.set_bytes(input.data, beat);
                ports.offer_key(bench, &self.key, index);
                bench.set(input.valid, true);
            }
            bench.set_optional(output.ready, waited >= 2);
            bench.cycle()?;
            waited += usize::from(bench.is_high(output.valid));
            if input.moved(bench) {
                bench.set(input.valid, false);
            }
            if output.moved(bench) {
                let received = result.len();
                result.resize(received + length, 0);
                bench.get_bytes(output.data, &mut result[received..]);
                waited = 0;
            }
            if result.len() == self.input.len() {
                break;
            }
        }
        bench.set_optional(output.ready, true);
        Ok(result)
    }

    fn scene(
        &self,
        what: &str,
        output: Vec<u8>,
        recording: &Recording,
        drawn: bool,
    ) -> Result<Scene> {
        let wide = if self.block == Size::Bits128 {
            String::new()
        } else {
            format!(", {}-bit blocks", self.block)
        };
        let title = format!(
            "{what}: {} {}, {}-bit key{wide}",
            nist_name(self.mode),
            self.direction,
            8 * self.key.len()
        );
        if output != self.run(&mut Reference::default())? {
            return Err(failed!("the core disagrees with the reference model ({title})"));
        }
        let values =
            [("key", &self.key), ("iv", &self.iv), ("input", &self.input), ("output", &output)];
        let values = values
            .into_iter()
            .filter(|(_, bytes)| !bytes.is_empty())
            .map(|(name, bytes)| (name, hex::encode(bytes)));
        Ok(Scene { title, values: values.collect(), frames: recording.take(), drawn })
    }
}

impl Trace {
    pub fn record(core: &Core, rtl: &Rtl) -> Result<Self> {
        let mut bench =
            sim::open(core, &sim::Options { rtl: Some(rtl.clone()), ..Default::default() })?;
        let recording = bench.record();
        bench.reset()?;
        if core.takes_packets() {
            let (scenes, known_answers) = packet_scenes(core, bench, &recording)?;
            return Ok(Self { layout: recording.layout, scenes, known_answers });
        }
        let mut known = Vec::new();
        for &block in &core.block_bits {
            for &key in &core.key_bits {
                known.extend(
                    core.directions
                        .iter()
                        .map(|&direction| Job::known_answer(direction, key, block)),
                );
            }
        }
        let known = known.into_iter().collect::<Result<Vec<_>>>()?;
        let play = if core.is_engine() { engine_scenes } else { peripheral_scenes };
        let scenes = play(core, bench, &known, &recording)?;
        Ok(Self { layout: recording.layout, scenes, known_answers: known.len() })
    }
}

fn engine_scenes(
    core: &Core,
    bench: Bench,
    known: &[Job],
    recording: &Recording,
) -> Result<Vec<Scene>> {
    let zeroize = Ports::find(&bench)?.zeroize;
    let mut driver = Driver::new(bench)?;
    let play = |driver: &mut Driver, what, job: &Job, stalls, drawn| {
        job.scene(what, job.on_engine(driver, stalls)?, recording, drawn)
    };
    let mut scenes = Vec::new();
    for job in known {
        scenes.push(play(&mut driver, "One block", job, false, scenes.is_empty())?);
    }
    let burst = |direction, key, blocks| {
        Job::random(Mode::Ecb, direction, key, blocks * Size::Bits128.bytes())
    };
    let short = burst(core.directions[0], core.key_bits[0], BURST);
    scenes.push(play(&mut driver, "Blocks at full rate", &short, false, true)?);
    scenes.push(play(&mut driver, "Blocks with stalls", &short, true, core.backpressure)?);
    for (&direction, &key) in core.directions.iter().zip(core.key_bits.iter().rev().cycle()) {
        scenes.push(play(
            &mut driver,
            "A long burst",
            &burst(direction, key, LONG_BURST),
            false,
            false,
        )?);
    }
    if let Some(zeroize) = zeroize {
        let bench = driver.bench();
        for level in [false, true, false] {
            bench.set(zeroize, level);
            bench.cycle()?;
        }
        scenes.push(play(&mut driver, "Zeroize, then a new key", &known[0], false, true)?);
    }
    Ok(scenes)
}

fn peripheral_scenes(
    core: &Core,
    bench: Bench,
    known: &[Job],
    recording: &Recording,
) -> Result<Vec<Scene>> {
    if core.schemes().is_empty() {
        return chained_scenes(core, cipher::attach(core, bench)?.as_mut(), known, recording);
    }
    let mut suite = Suite::attach(core, bench)?;
    let mut scenes = chained_scenes(core, &mut suite.host, known, recording)?;
    scenes.extend(scheme_scenes(core, &mut suite, recording)?);
    Ok(scenes)
}

fn chained_scenes(
    core: &Core,
    cipher: &mut dyn Cipher,
    known: &[Job],
    recording: &Recording,
) -> Result<Vec<Scene>> {
    let mut scenes = Vec::new();
    for job in known {
        scenes.push(job.scene("One block", job.run(cipher)?, recording, scenes.is_empty())?);
    }
    let cases =
        core.modes.iter().flat_map(|&mode| Direction::ALL.map(|direction| (mode, direction)));
    for ((mode, direction), &key) in cases.zip(core.key_bits.iter().cycle()) {
        if core.supports(mode, direction, key, Size::Bits128).is_ok() {
            let short_by = if mode.is_stream() { 5 } else { 0 };
            let job = Job::random(mode, direction, key, BURST * Size::Bits128.bytes() - short_by);
            scenes.push(job.scene("A message", job.run(cipher)?, recording, false)?);
        }
    }
    Ok(scenes)
}
