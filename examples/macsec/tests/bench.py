"""Drives either direction's pins."""

import itertools
import logging
import random
from collections import Counter
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb.utils import get_sim_steps
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource
from peer import Association

PERIOD_NS = 10


class Bench:
    def __init__(self, dut: Any, *events: str) -> None:
        """`events` are the outputs whose pulses `self.events` counts."""
        self.dut = dut
        self.events: Counter[str] = Counter()
        self.watched = events
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        timing = (dut.aclk, dut.aresetn, False)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), *timing)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), *timing)

    async def reset(self) -> None:
        dut = self.dut
        for port in (dut.aresetn, dut.zeroize, dut.sa_valid, dut.sa_key, dut.sa_key_256):
            port.value = 0
        Clock(dut.aclk, PERIOD_NS, "ns").start(start_high=False)
        await ClockCycles(dut.aclk, 2)
        dut.aresetn.value = 1
        cocotb.start_soon(self.count_events())
        cocotb.start_soon(self.check_offers())

    async def count_events(self) -> None:
        while True:
            await RisingEdge(self.dut.aclk)
            self.events.update(name for name in self.watched if self.dut[name].value)

    async def check_offers(self) -> None:
        """A beat offered to the core stays until it is taken."""
        dut, held = self.dut, None
        while True:
            await RisingEdge(dut.aclk)
            assert held is None or (dut.in_valid.value and dut.beat.value == held)
            stalls = dut.in_valid.value and not dut.in_ready.value and not dut.zeroize.value
            held = dut.beat.value if stalls else None

    def pause_at_random(self) -> None:
        self.source.set_pause_generator(random.random() < 0.2 for _ in itertools.count())
        self.sink.set_pause_generator(random.random() < 0.3 for _ in itertools.count())

    async def load(self, association: Association, **settings: int) -> None:
        dut, key = self.dut, association.key
        settings |= {"key": int.from_bytes(key.ljust(32, b"\0")), "key_256": len(key) == 32}
        settings |= {"sci": association.sci, "an": association.an, "valid": 1}
        for name, value in settings.items():
            dut[f"sa_{name}"].value = int(value)
        await RisingEdge(dut.aclk)
        while not dut.sa_ready.value:
            await RisingEdge(dut.aclk)
        dut.sa_valid.value = 0

    def queue(self, frames: list[bytes]) -> None:
        """The unused lanes of each frame's last beat hold noise."""
        for frame in frames:
            noise = random.randbytes(-len(frame) % 16)
            keep = [1] * len(frame) + [0] * len(noise)
            self.source.send_nowait(AxiStreamFrame(frame + noise, keep))

    async def send(self, frames: list[bytes]) -> None:
        """Returns once every frame has gone into the core or been dropped."""
        self.queue(frames)
        await self.source.wait()
        await RisingEdge(self.dut.aclk)
        while self.dut.reader.held.value != 0:
            await RisingEdge(self.dut.aclk)

    async def expect(self, frames: list[bytes]) -> list[AxiStreamFrame]:
        received = []
        for number, frame in enumerate(frames):
            zeros = bytes(-len(frame) % 16)
            keep = [1] * len(frame) + [0] * len(zeros)
            received.append(await self.sink.recv(compact=False))
            assert received[-1] == AxiStreamFrame(frame + zeros, keep, tuser=0), f"frame {number}"
        return received

    async def expect_at_rate(self, frames: list[bytes], cycles: int) -> None:
        ends = [frame.sim_time_end for frame in await self.expect(frames)]
        gaps = {later - earlier for earlier, later in itertools.pairwise(ends)}
        assert gaps == {get_sim_steps(cycles * PERIOD_NS, "ns")}

    async def cut(self, frame: bytes) -> None:
        """Zeroizes while `frame` is half out and the sink has stalled. It must end, marked."""
        await RisingEdge(self.dut.m_axis_tvalid)
        self.sink.pause = True
        await ClockCycles(self.dut.aclk, 5)
        self.dut.zeroize.value = 1
        await RisingEdge(self.dut.aclk)
        self.dut.zeroize.value = 0
        await ClockCycles(self.dut.aclk, 3)
        self.sink.pause = False
        received = await self.sink.recv(compact=False)
        length = len(received) - 16
        assert 0 < length < len(frame)
        marks = [0] * length + [1] * 16
        keep = [1 - mark for mark in marks]
        assert received == AxiStreamFrame(frame[:length] + bytes(16), keep, tuser=marks)
