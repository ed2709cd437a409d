//! Feeds an engine as fast as it goes, never stalling either side.

use super::{PATIENCE, Ports, size_code};
use crate::drivers::BlockCipher;
use crate::sim::Bench;
use crate::{Direction, Result, Size, failed, refused};

pub struct Driver {
    bench: Bench,
    ports: Ports,
    block: Size,
}

impl Driver {
    pub fn new(mut bench: Bench) -> Result<Self> {
        let ports = Ports::find(&bench)?;
        bench.set_optional(ports.output.ready, true);
        Ok(Self { bench, ports, block: Size::Bits128 })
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
        if let Some(in_key) = ports.in_key {
            bench.set_bytes(in_key, key);
        }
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
        let Self { bench, ports: Ports { input, output, in_decrypt, .. }, .. } = self;
        let beat = input.beat(self.block.bytes());
        let offer = |bench: &mut Bench, rest: &[u8]| match rest.get(..beat) {
            Some(next) => bench.set_bytes(input.data, next),
            None => bench.set(input.valid, false),
        };
        bench.set_optional(*in_decrypt, direction == Direction::Decrypt);
        bench.set(input.valid, true);
        offer(bench, blocks);

        let (mut sent, mut received, mut idle) = (0, 0, 0);
        while received < blocks.len() {
            bench.cycle()?;
            idle += 1;
            if input.moved(bench) {
                sent += beat;
                offer(bench, &blocks[sent..]);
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
