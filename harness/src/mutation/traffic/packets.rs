//! Keys and packets, sound and damaged, for a core that takes packets, with either side stalling.

use super::{CYCLES, Pins};
use crate::Result;
use crate::drivers::host::Noise;
use crate::drivers::packets::{Link, sample};

pub fn run(Pins { bench, mut dice }: Pins) -> Result<()> {
    let (mut link, mut key) = (Link::new(bench)?, sample::key(&mut dice.0));
    link.send_key(Some(&key))?;
    while link.bench.cycles() < CYCLES {
        [link.source, link.sink] =
            [(); 2].map(|()| Noise::new(dice.roll(), dice.pick(&[0, 0, 20, 70])));
        let event = dice.roll() % 16;
        match event {
            0 => link.reset()?,
            1 => drop(link.zeroize()?),
            2 => link.send_key(None)?,
            _ => {}
        }
        if event < 6 {
            pass(&mut link, dice.pick(&[0, 3, 40]))?;
            key = sample::key(&mut dice.0);
            link.send_key(Some(&key))?;
        }
        while link.unsent() < 30 {
            let mut beats = sample::sound(&mut dice.0, &key)?;
            if dice.one_in(3) {
                sample::damage(&mut dice.0, &mut beats);
            }
            link.send(beats);
        }
        pass(&mut link, dice.pick(&[1, 10, 40, 100]))?;
    }
    Ok(())
}

fn pass(link: &mut Link, cycles: usize) -> Result<()> {
    for _ in 0..cycles {
        link.tick()?;
        link.receive();
    }
    Ok(())
}
