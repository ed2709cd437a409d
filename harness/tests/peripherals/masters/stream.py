"""aes_gcm_stream between cocotbext-axi's source and sink, against pyca/cryptography's AES-GCM."""

import itertools
import logging
import random
from dataclasses import dataclass, replace
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.triggers import ClockCycles, RisingEdge
from cocotb.utils import get_sim_steps
from cocotbext.axi import AxiStreamBus, AxiStreamFrame, AxiStreamSink, AxiStreamSource
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

TEXT, ASSOCIATED, HEADER, TAG, FLAGGED = 0, 1, 2, 3, 4
PERIOD_NS = 10


@dataclass(frozen=True)
class Beat:
    user: int
    data: bytes


# A packet, and what must come out for it.
Exchange = tuple[list[Beat], list[Beat]]


def packet(iv: bytes, decrypt: bool, associated: bytes, text: bytes, tag: bytes) -> list[Beat]:
    header = iv + bytes([decrypt]).ljust(random.randint(1, 4), b"\0")
    parts = [(HEADER, header), (ASSOCIATED, associated), (TEXT, text), (TAG, tag)]
    return [Beat(kind, bytes(data)) for kind, part in parts for data in itertools.batched(part, 16)]


def exchange(key: bytes, decrypt: bool, associated: int, text: int, tag: int = 16) -> Exchange:
    """A good packet of random bytes, whose parts have these lengths."""
    iv, aad, plain = random.randbytes(12), random.randbytes(associated), random.randbytes(text)
    sealed = AESGCM(key).encrypt(iv, plain, aad)
    secret = packet(iv, decrypt, aad, sealed[:text], sealed[text:][:tag])
    clear = [secret[0], *packet(iv, decrypt, aad, plain, bytes(tag))[1:]]
    return (secret, clear) if decrypt else (clear, secret)


def flagged(beats: list[Beat]) -> list[Beat]:
    return [*beats[:-1], replace(beats[-1], user=beats[-1].user | FLAGGED)]


def with_wrong_tag(good: Exchange) -> Exchange:
    (*sent, tag), answer = good
    wrong = tag.data[:-1] + bytes([tag.data[-1] ^ 1 << random.randrange(8)])
    return [*sent, Beat(TAG, wrong)], flagged(answer)


def malformed(good: Exchange, place: int, offender: Beat) -> Exchange:
    """The packet with one beat replaced. Only zeros come out from there on."""
    sent, answer = good
    rest = [offender, *sent[place + 1 :]]
    zeros = [replace(beat, data=bytes(len(beat.data))) for beat in rest]
    return sent[:place] + rest, flagged(answer[:place] + zeros)


def frame(beats: list[Beat], noise: bool) -> AxiStreamFrame:
    """The lanes that tkeep masks hold noise or zeros."""
    filler = random.randbytes if noise else bytes
    return AxiStreamFrame(
        b"".join(beat.data + filler(16 - len(beat.data)) for beat in beats),
        tkeep=[int(lane < len(beat.data)) for beat in beats for lane in range(16)],
        tuser=[beat.user for beat in beats for _ in range(16)],
    )


class Bench:
    def __init__(self, dut: Any) -> None:
        self.dut = dut
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        timing = (dut.aclk, dut.aresetn, False)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), *timing)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), *timing)

    async def reset(self) -> None:
        dut = self.dut
        for port in (dut.aresetn, dut.zeroize, dut.key_valid, dut.key_len, dut.key_data):
            port.value = 0
        Clock(dut.aclk, PERIOD_NS, "ns").start(start_high=False)
        await ClockCycles(dut.aclk, 2)
        dut.aresetn.value = 1

    async def new_key(self, length: int) -> bytes:
        dut, key = self.dut, random.randbytes(length)
        dut.key_data.value = int.from_bytes(key + random.randbytes(32 - length))
        dut.key_len.value = (length - 16) // 8
        dut.key_valid.value = 1
        await RisingEdge(dut.aclk)
        while not dut.key_ready.value:
            await RisingEdge(dut.aclk)
        dut.key_valid.value = 0
        return key

    async def send(self, exchanges: list[Exchange]) -> None:
        for sent, _ in exchanges:
            await self.source.send(frame(sent, noise=True))
        await self.source.wait()

    async def expect(self, exchanges: list[Exchange]) -> list[AxiStreamFrame]:
        frames = []
        for number, (_, answer) in enumerate(exchanges):
            frames.append(await self.sink.recv(compact=False))
            assert frames[-1] == frame(answer, noise=False), f"packet {number}"
        return frames


@cocotb.test(timeout_time=20, timeout_unit="us")
async def packets_are_right_under_pauses_and_changes_of_key(dut: Any) -> None:
    bench = Bench(dut)
    bench.source.set_pause_generator(random.random() < 0.25 for _ in itertools.count())
    bench.sink.set_pause_generator(random.random() < 0.35 for _ in itertools.count())
    await bench.reset()
    faults = [(3, Beat(ASSOCIATED, b"after text")), (4, Beat(TAG, b"five!")), (0, Beat(TEXT, b"?"))]
    exchanges = []
    # Each key is loaded while packets under the one before are in flight.
    for length, fault, tag in zip((32, 16, 24), faults, (4, 8, 13), strict=True):
        key = await bench.new_key(length)
        batch = [
            exchange(key, False, random.randint(17, 31), random.randint(17, 31)),
            with_wrong_tag(exchange(key, True, 0, 16, tag)),
            exchange(key, True, random.randint(1, 15), random.randint(17, 31), tag),
            malformed(exchange(key, False, 16, 32), *fault),
            exchange(key, False, 0, 0, tag),
            exchange(key, True, random.randint(1, 16), 0),
        ]
        await bench.send(batch)
        exchanges += batch
    await bench.expect(exchanges)


@cocotb.test(timeout_time=20, timeout_unit="us")
async def a_64_byte_packet_takes_six_cycles(dut: Any) -> None:
    bench = Bench(dut)
    await bench.reset()
    key = await bench.new_key(16)
    exchanges = [exchange(key, decrypt, 0, 64) for decrypt in (False, True, True, False)]
    await bench.send(exchanges)
    ends = [received.sim_time_end for received in await bench.expect(exchanges)]
    gaps = {later - earlier for earlier, later in itertools.pairwise(ends)}
    assert gaps == {get_sim_steps(6 * PERIOD_NS, "ns")}
