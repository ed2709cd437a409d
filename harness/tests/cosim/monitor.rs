//! Watches an engine's pins, and holds it to the reference model and to every rule of its ports.

use std::collections::VecDeque;

use bluedael::catalogue::Core;
use bluedael::engine::Ports;
use bluedael::refmodel::Rijndael;
use bluedael::sim::{Bench, Pin};
use bluedael::{Direction, Result, Size, failed};

#[derive(Default)]
pub struct Monitor {
    cipher: Option<Rijndael>,
    /// The beats so far of a key and of a block.
    key: Vec<u8>,
    block: Vec<u8>,
    /// The output beats still to come, each as wide as the port.
    owed: VecDeque<Vec<u8>>,
    /// The last edge was one of reset or zeroize.
    cleared: bool,
    /// The last edge left an output beat untaken.
    held: bool,
}

fn bytes(bench: &Bench, pin: Pin, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    bench.get_bytes(pin, &mut bytes);
    bytes
}

/// The size on a port that may be absent; `None` for the code 3.
fn size(bench: &Bench, pin: Option<Pin>) -> Option<Size> {
    Size::ALL.get(pin.map_or(0, |pin| bench.get(pin) as usize)).copied()
}

fn rule(holds: bool, otherwise: &str) -> Result<()> {
    if holds { Ok(()) } else { Err(failed!("{otherwise}")) }
}

impl Monitor {
    pub fn after_reset() -> Self {
        Self { cleared: true, ..Self::default() }
    }

    pub fn has_key(&self) -> bool {
        self.cipher.is_some()
    }

    pub fn is_owed(&self) -> bool {
        !self.owed.is_empty()
    }

    /// Takes in the edge just made.
    pub fn observe(&mut self, core: &Core, bench: &Bench, ports: &Ports) -> Result<()> {
        self.check_output(bench, ports)?;
        let is_ready = |ready: Option<Pin>| ready.is_some_and(|ready| bench.is_high(ready));
        if let Some(key) = ports.key {
            let in_ready = is_ready(ports.input.ready);
            rule(!in_ready || self.key.is_empty(), "in_ready is high in the middle of a key")?;
            rule(!in_ready || self.has_key(), "in_ready is high with no key")?;
            rule(
                !is_ready(key.ready) || self.block.is_empty(),
                "key_ready is high in the middle of a block",
            )?;
        }
        if !bench.is_high(bench.layout().reset)
            || ports.zeroize.is_some_and(|pin| bench.is_high(pin))
        {
            *self = Self::after_reset();
            return Ok(());
        }
        self.cleared = false;
        self.held = bench.is_high(ports.output.valid) && !ports.output.moved(bench);
        if ports.output.moved(bench) {
            self.owed.pop_front();
        }
        // A block taken on the same edge as a key is under the key before.
        if ports.input.moved(bench) {
            self.take_block_beat(core, bench, ports);
        }
        if ports.key.is_some_and(|key| key.moved(bench)) {
            rule(self.block.is_empty(), "a key and a block began on one edge")?;
            self.take_key_beat(bench, ports);
        }
        Ok(())
    }

    fn check_output(&self, bench: &Bench, ports: &Ports) -> Result<()> {
        let data = bytes(bench, ports.output.data, ports.output.data.width / 8);
        if !bench.is_high(ports.output.valid) {
            rule(!self.held, "out_valid fell before its beat was taken")?;
            return rule(
                data.iter().all(|&byte| byte == 0),
                "out_data is not zero while out_valid is low",
            );
        }
        rule(!self.cleared, "out_valid is high after reset or zeroize")?;
        match self.owed.front() {
            None => Err(failed!("out_valid is high with no block in flight")),
            Some(owed) if *owed != data => {
                Err(failed!("out_data is {}, not {}", hex::encode(data), hex::encode(owed)))
            }
            Some(_) => Ok(()),
        }
    }

    fn take_block_beat(&mut self, core: &Core, bench: &Bench, ports: &Ports) {
        if let Some(in_key) = ports.in_key {
            self.key.extend(bytes(bench, in_key, in_key.width / 8));
            if self.key.len() == Size::Bits128.bytes() {
                self.cipher = Rijndael::aes(&std::mem::take(&mut self.key)).ok();
            }
        }
        let size = self.cipher.as_ref().map(|cipher| cipher.schedule().block_size());
        let length = size.unwrap_or(Size::Bits128).bytes();
        let beat = ports.input.beat(length);
        self.block.extend(bytes(bench, ports.input.data, beat));
        if self.block.len() == length {
            let direction = ports
                .in_decrypt
                .map_or(core.directions[0], |pin| Direction::ALL[bench.get(pin) as usize]);
            let cipher = self.cipher.as_ref().expect("in_ready has been checked");
            cipher.apply(direction, &mut self.block);
            for result in self.block.chunks(beat) {
                let mut result = result.to_vec();
                result.resize(ports.output.data.width / 8, 0);
                self.owed.push_back(result);
            }
            self.block.clear();
        }
    }

    fn take_key_beat(&mut self, bench: &Bench, ports: &Ports) {
        self.cipher = None;
        if let (Some(channel), Some(key), Some(block)) =
            (ports.key, size(bench, ports.key_len), size(bench, ports.block_len))
        {
            self.key.extend(bytes(bench, channel.data, channel.beat(key.bytes())));
            if self.key.len() == key.bytes() {
                self.cipher = Rijndael::new(&std::mem::take(&mut self.key), block).ok();
            }
        }
    }
}
