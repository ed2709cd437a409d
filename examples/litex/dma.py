"""A small DMA controller, paced by a suite peripheral's two request lines."""

from typing import Any

from litex.gen import LiteXModule
from litex.soc.interconnect import wishbone
from litex.soc.interconnect.csr import CSRStorage
from litex.soc.interconnect.csr_eventmanager import EventManager, EventSourcePulse
from migen import FSM, If, Mux, NextState, NextValue, Signal


class Dma(LiteXModule):  # type: ignore[misc]
    """Copies `source` to the port `data_in`, and the port `data_out` to `target`.

    A write to `blocks` starts it, or with zero stops it. It interrupts after the last result.
    """

    def __init__(self, in_request: Any, out_request: Any) -> None:
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        self.source, self.target = CSRStorage(32, name="source"), CSRStorage(32, name="target")
        self.data_in = CSRStorage(32, name="data_in")
        self.data_out = CSRStorage(32, name="data_out")
        self.blocks = CSRStorage(16, name="blocks")
        self.ev = EventManager()
        self.ev.done = EventSourcePulse(name="done")
        self.ev.finalize()

        sent, taken = Signal(18), Signal(18)  # in words
        words = self.blocks.storage << 2
        taking, word = Signal(), Signal(32)
        moved = Mux(taking, taken, sent)
        self.fsm = fsm = FSM()
        fsm.act(
            "WAIT",
            If(self.blocks.re, NextValue(sent, 0), NextValue(taken, 0))
            .Elif(out_request & (taken < words), NextValue(taking, 1), NextState("READ"))
            .Elif(in_request & (sent < words), NextValue(taking, 0), NextState("READ")),
        )
        fsm.act(
            "READ",
            bus.adr.eq(Mux(taking, self.data_out.storage[2:], self.source.storage[2:] + sent)),
            If(bus.ack, NextValue(word, bus.dat_r), NextState("WRITE")),
        )
        fsm.act(
            "WRITE",
            bus.adr.eq(Mux(taking, self.target.storage[2:] + taken, self.data_in.storage[2:])),
            bus.we.eq(1),
            If(
                bus.ack,
                If(taking, NextValue(taken, taken + 1)).Else(NextValue(sent, sent + 1)),
                self.ev.done.trigger.eq(taking & (taken + 1 == words)),
                If(moved & 3 == 3, NextState("WAIT")).Else(NextState("READ")),
            ),
        )
        self.comb += [
            bus.cyc.eq(~fsm.ongoing("WAIT")),
            bus.stb.eq(bus.cyc),
            bus.sel.eq(0b1111),
            bus.dat_w.eq(word),
        ]
