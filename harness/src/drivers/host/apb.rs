//! An APB4 requester.

use std::collections::VecDeque;

use super::{Access, Noise, Port, Reply};
use crate::Result;
use crate::sim::{Bench, Pin};

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    Idle,
    Setup,
    Access,
}

pub struct Apb {
    psel: Pin,
    penable: Pin,
    /// `pwrite`, `paddr`, `pwdata`, `pstrb` and `pprot`.
    request: [Pin; 5],
    pready: Pin,
    prdata: Pin,
    pslverr: Pin,
    phase: Phase,
    posted: VecDeque<(Access, Option<u8>)>,
    /// For reads, then for writes.
    replies: [VecDeque<Reply>; 2],
}

impl Apb {
    pub fn new(bench: &Bench) -> Result<Self> {
        let pin = |name| bench.pin(name);
        Ok(Self {
            psel: pin("psel")?,
            penable: pin("penable")?,
            request: [pin("pwrite")?, pin("paddr")?, pin("pwdata")?, pin("pstrb")?, pin("pprot")?],
            pready: pin("pready")?,
            prdata: pin("prdata")?,
            pslverr: pin("pslverr")?,
            phase: Phase::Idle,
            posted: VecDeque::new(),
            replies: Default::default(),
        })
    }
}

impl Port for Apb {
    fn post(&mut self, access: Access, protection: Option<u8>) {
        self.posted.push_back((access, protection));
    }

    fn reply(&mut self, write: bool) -> Option<Reply> {
        self.replies[usize::from(write)].pop_front()
    }

    fn drive(&mut self, bench: &mut Bench, noise: &mut Noise) {
        if self.phase != Phase::Idle {
            self.phase = Phase::Access;
            return bench.set(self.penable, true);
        }
        // Without psel, the other wires carry what goes to the other completers on the bus.
        noise.scramble(bench, &self.request);
        noise.scramble(bench, &[self.penable]);
        let next = self.posted.front().filter(|_| !noise.stalls());
        bench.set(self.psel, next.is_some());
        if let Some((access, protection)) = next {
            let [pwrite, paddr, pwdata, pstrb, pprot] = self.request;
            self.phase = Phase::Setup;
            bench.set(self.penable, false);
            bench.set(pwrite, access.data.is_some());
            bench.set(paddr, access.address);
            bench.set(pstrb, access.strobes);
            if let Some(data) = access.data {
                bench.set(pwdata, data);
            }
            if let Some(bits) = *protection {
                bench.set(pprot, bits);
            }
        }
    }

    fn sample(&mut self, bench: &Bench) -> Result<()> {
        if self.phase == Phase::Access && bench.is_high(self.pready) {
            self.phase = Phase::Idle;
            let write = self.posted.pop_front().is_some_and(|(access, _)| access.data.is_some());
            let reply = (!bench.is_high(self.pslverr)).then(|| bench.get(self.prdata) as u32);
            self.replies[usize::from(write)].push_back(reply);
        }
        Ok(())
    }
}
