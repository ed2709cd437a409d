//! Feeds an engine as fast as it goes, never stalling either side.

use super::{PATIENCE, Ports, size_code};
use crate::drivers::BlockCipher;
use crate::sim::Bench;
use crate::{Direction, Result, Size, failed, refused};

pub struct Driver {
    bench: Bench,
    ports: Ports,
    block: Size,
    /// The key, if its parts go with a block's beats. A whole one just stays on its pins.
    key_in_beats: Option<Vec<u8>>,
}

impl Driver {
    pub fn new(mut bench: Bench) -> Result<Self> {
        let ports = Ports::find(&bench)?;
        bench.set_optional(ports.output.ready, true);
        Ok(Self { bench, ports, block: Size::Bits128, key_in_beats: None })
    }

    pub fn bench(&mut self) -> &mut Bench {
        &mut self.bench
    }
}

impl BlockCipher for Driver {
    fn load_key(&mut self, key: &[u8], block: Size) -> Result<()> {
        let Self { bench, ports, .. } = self;
        let size = Size::from_bytes(key.len())
            .ok_or_else(|| refused!("a key has 128, 192 or 256 bits"))?;
        self.block = block;
        ports.offer_key(bench, key, 0);
        self.key_in_beats = ports.in_key.filter(|pin| pin.width < size.bits()).map(|_| key.into());
        if let Some(channel) = ports.key {
            let ready = bench.pin("key_ready")?;
            bench.set_optional(ports.key_len, size_code(size));
            bench.set_optional(ports.block_len, size_code(block));
            bench.set(channel.valid, true);
            for beat in key.chunks(channel.beat(key.len())) {
                bench.set_bytes(channel.data, beat);
                bench.cycle_until(ready, PATIENCE)?;
            }
            bench.set(channel.valid, false);
        }
        Ok(())
    }

    fn transform(&mut self, direction: Direction, blocks: &mut [u8]) -> Result<()> {
        let Self { bench, ports, key_in_beats, .. } = self;
        let Ports { input, output, in_decrypt, .. } = &*ports;
        let beat = input.beat(self.block.bytes());
        let offer = |bench: &mut Bench, blocks: &[u8], sent| match blocks.get(sent..sent + beat) {
            Some(next) => {
                bench.set_bytes(input.data, next);
                if let Some(key) = key_in_beats.as_deref() {
                    ports.offer_key(bench, key, sent / beat);
                }
            }
            None => bench.set(input.valid, false),
        };
        bench.set_optional(*in_decrypt, direction == Direction::Decrypt);
        bench.set(input.valid, true);
        offer(bench, blocks, 0);

        let (mut sent, mut received, mut idle) = (0, 0, 0);
        while received < blocks.len() {
            bench.cycle()?;
            idle += 1;
            if input.moved(bench) {
                sent += beat;
                offer(bench, blocks, sent);
            }
            if bench.is_high(output.valid) {
                if received == sent {
                    return Err(failed!("the core gave a result for no block"));
                }
                bench.get_bytes(output.data, &mut blocks[received..received + beat]);
                received += beat;
                idle = 0;
            } else if idle == PATIENCE {
                let stuck = if received == sent { "in_ready" } else { "out_valid" };
                return Err(failed!("the core hangs: {stuck} stayed low for {PATIENCE} cycles"));
            }
        }
        Ok(())
    }

    fn cycles(&self) -> u64 {
        self.bench.cycles()
    }
}
