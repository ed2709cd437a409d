"""A peripheral under bus masters from cocotbext. Offsets and bits come from the SystemRDL."""

import itertools
import json
import logging
from pathlib import Path
from typing import Any

import cocotb
from cocotb.clock import Clock
from cocotb.handle import HierarchyObject, LogicObject
from cocotb.triggers import ClockCycles, FallingEdge, RisingEdge
from cocotbext.ahb import AHBBus, AHBLiteMaster, AHBMonitor, AHBResp
from cocotbext.apb import ApbBus, ApbHost
from cocotbext.axi import (
    AxiLiteBus,
    AxiLiteMaster,
    AxiResp,
    AxiStreamBus,
    AxiStreamFrame,
    AxiStreamSink,
    AxiStreamSource,
)
from cocotbext.wishbone import WBOp, WishboneMaster
from systemrdl import RDLCompiler
from systemrdl.node import FieldNode, RegNode

PLAN: dict[str, Any] = json.loads(Path("plan.json").read_text())
COMPILER = RDLCompiler()
COMPILER.compile_file(PLAN["rdl"])
REGISTERS: dict[str, RegNode] = {
    node.get_path_segment(): node
    for node in COMPILER.elaborate(PLAN["registers"]).descendants(unroll=True)
    if isinstance(node, RegNode)
}


def field(register: str, name: str) -> FieldNode:
    return REGISTERS[register].get_child_by_name(name)


def bits(register: str, **values: int) -> int:
    return sum(value << field(register, name).low for name, value in values.items())


def choice(register: str, name: str, member: str) -> int:
    return field(register, name).get_property("encode")[member].value


def reset_value(register: RegNode) -> int:
    return sum(each.get_property("reset") << each.low for each in register.fields())


class Apb:
    """`read` and `write` fail unless `refused` says what the peripheral does."""

    def __init__(self, dut: HierarchyObject) -> None:
        self.clock, self.reset = dut.pclk, dut.presetn
        dut.psel.value = 0
        self.host = ApbHost(ApbBus.from_entity(dut), dut.pclk)
        self.host.log.setLevel(logging.WARNING)

    async def read(self, address: int, refused: bool = False) -> int:
        return int.from_bytes(await self.host.read(address, error_expected=refused), "little")

    async def write(self, address: int, word: int, refused: bool = False, length: int = 4) -> None:
        await self.host.write(address, word, strb=(1 << length) - 1, error_expected=refused)

    async def transform(self, text: bytes) -> bytes:
        result = b""
        for start in range(0, len(text), 16):
            await put(self, "DATA_IN", text[start : start + 16].ljust(16, b"\0"))
            result += await self.receive(16)
        return result[: len(text)]

    async def send(self, segment: bytes) -> None:
        for start in range(0, len(segment), 16):
            if len(segment) - start <= 16:
                await assign(self, "LAST", BYTES=len(segment) - start)
            await put(self, "DATA_IN", segment[start : start + 16].ljust(16, b"\0"))

    async def receive(self, length: int) -> bytes:
        words = [await get(self, "DATA_OUT") for _ in range(0, length, 16) for _ in range(4)]
        return b"".join(word.to_bytes(4, "big") for word in words)[:length]


class Wishbone(Apb):
    """The same peripheral behind its bridge."""

    ACK, ERR = 1, 2

    def __init__(self, dut: HierarchyObject) -> None:
        self.clock, self.reset = dut.pclk, dut.presetn
        names = {name: f"{name}_i" for name in ("cyc", "stb", "we", "adr", "sel")}
        names |= {"datwr": "dat_i", "datrd": "dat_o", "ack": "ack_o", "err": "err_o"}
        self.master = WishboneMaster(dut, "wb", dut.pclk, signals_dict=names)

    async def read(self, address: int, refused: bool = False) -> int:
        (reply,) = await self.master.send_cycle([WBOp(address // 4)])
        assert reply.ack == (self.ERR if refused else self.ACK), hex(address)
        return int(reply.datrd)

    async def write(self, address: int, word: int, refused: bool = False, length: int = 4) -> None:
        (reply,) = await self.master.send_cycle([WBOp(address // 4, word, sel=(1 << length) - 1)])
        assert reply.ack == (self.ERR if refused else self.ACK), hex(address)

    async def back_to_back(self, accesses: list[tuple[int, int | None]]) -> list[int | None]:
        """An access with no word is a read. A refusal gives None."""
        replies = await self.master.send_cycle([WBOp(at // 4, word) for at, word in accesses])
        return [int(reply.datrd) if reply.ack == self.ACK else None for reply in replies]


class Ahb(Apb):
    """The same peripheral behind its bridge. The monitor fails a test that breaks AHB's rules."""

    def __init__(self, dut: HierarchyObject) -> None:
        self.clock, self.reset = dut.pclk, dut.presetn
        # The master would reset hprot and hnonsec after each transfer.
        self.pins = AHBBus.from_entity(dut, optional_signals=["hsel"])
        self.master = AHBLiteMaster(self.pins, dut.pclk, dut.presetn)
        cocotb.start_soon(self.watch())

    async def watch(self) -> None:
        await RisingEdge(self.reset)
        AHBMonitor(self.pins, self.clock, self.reset)

    async def read(self, address: int, refused: bool = False) -> int:
        (reply,) = await self.master.read(address)
        assert reply["resp"] == (AHBResp.ERROR if refused else AHBResp.OKAY), hex(address)
        return int(reply["data"], 16)

    async def write(self, address: int, word: int, refused: bool = False, length: int = 4) -> None:
        """AHB has no transfer of three bytes, so that is a halfword."""
        (reply,) = await self.master.write(address, word, size=2 if length == 3 else length)
        assert reply["resp"] == (AHBResp.ERROR if refused else AHBResp.OKAY), hex(address)

    async def back_to_back(self, accesses: list[tuple[int, int | None]]) -> list[int | None]:
        replies = await self.master.custom(
            [at for at, _ in accesses],
            [word or 0 for _, word in accesses],
            [int(word is not None) for _, word in accesses],
        )
        return [int(one["data"], 16) if one["resp"] == AHBResp.OKAY else None for one in replies]


class Axi:
    def __init__(self, dut: HierarchyObject) -> None:
        self.clock, self.reset = dut.aclk, dut.aresetn
        logging.getLogger(f"cocotb.{dut._name}").setLevel(logging.WARNING)
        timing = (dut.aclk, dut.aresetn, False)
        self.master = AxiLiteMaster(AxiLiteBus.from_prefix(dut, "s_axil"), *timing)
        self.source = AxiStreamSource(AxiStreamBus.from_prefix(dut, "s_axis"), *timing)
        self.sink = AxiStreamSink(AxiStreamBus.from_prefix(dut, "m_axis"), *timing)
        self.source.set_pause_generator(itertools.cycle([0, 0, 1]))
        self.sink.set_pause_generator(itertools.cycle([1, 0, 1, 1, 0]))
        self.master.write_if.w_channel.set_pause_generator(itertools.cycle([0, 0, 0, 0, 0, 1, 1]))

    async def read(self, address: int, refused: bool = False) -> int:
        reply = await self.master.read(address, 4)
        assert reply.resp == (AxiResp.SLVERR if refused else AxiResp.OKAY), hex(address)
        return int.from_bytes(reply.data, "little")

    async def write(self, address: int, word: int, refused: bool = False, length: int = 4) -> None:
        reply = await self.master.write(address, word.to_bytes(4, "little")[:length])
        assert reply.resp == (AxiResp.SLVERR if refused else AxiResp.OKAY), hex(address)

    async def transform(self, text: bytes) -> bytes:
        await self.send(text)
        return await self.receive(len(text))

    async def send(self, segment: bytes) -> None:
        await self.source.send(AxiStreamFrame(segment))

    async def receive(self, length: int) -> bytes:
        """A frame has its own length."""
        return bytes((await self.sink.recv()).tdata)


async def get(bus: Apb | Axi, name: str) -> int:
    return await bus.read(REGISTERS[name].absolute_address)


async def assign(bus: Apb | Axi, name: str, **values: int) -> None:
    await bus.write(REGISTERS[name].absolute_address, bits(name, **values))


async def put(bus: Apb | Axi, port: str, data: bytes) -> None:
    for start in range(0, len(data), 4):
        await assign(bus, port, WORD=int.from_bytes(data[start : start + 4], "big"))


async def no_unknown_outputs(dut: HierarchyObject, clock: LogicObject) -> None:
    outputs = [getattr(dut, name) for name in PLAN["outputs"]]
    while True:
        await FallingEdge(clock)
        for output in outputs:
            assert output.value.is_resolvable, output._name


async def start(dut: HierarchyObject) -> Apb | Axi:
    for name in PLAN["inputs"]:
        getattr(dut, name).value = 0
    bus = {"apb": Apb, "axi": Axi, "wishbone": Wishbone, "ahb": Ahb}[PLAN["bus"]](dut)
    Clock(bus.clock, 10, "ns").start(start_high=False)
    await ClockCycles(bus.clock, 2)
    bus.reset.value = 1
    cocotb.start_soon(no_unknown_outputs(dut, bus.clock))
    await ClockCycles(bus.clock, 1)
    return bus


@cocotb.test(timeout_time=200, timeout_unit="us")
async def every_address_is_as_described(dut: HierarchyObject) -> None:
    bus = await start(dut)
    at = {register.absolute_address: register for register in REGISTERS.values()}
    for address in range(0, 256, 4):
        register = at.get(address)
        # DATA_OUT is refused while there is no result, and CONTEXT while nothing is suspended.
        guarded = register and register.inst_name in ("DATA_OUT", "CONTEXT")
        readable = register and register.has_sw_readable and not guarded
        assert await bus.read(address, refused=not readable) == (
            reset_value(register) if readable else 0
        )
        writable = register and register.has_sw_writable
        await bus.write(address, 0, refused=True, length=3 if writable else 4)

    for name, register in REGISTERS.items():
        settings = [
            each for each in register.fields() if each.is_sw_writable and each.is_hw_readable
        ]
        # suite.py tries the registers from OUTCOME on.
        if not (settings and register.has_sw_readable) or register.absolute_address >= 0x40:
            continue
        unlisted = 0xFFFFFFFF - sum(((1 << each.width) - 1) << each.low for each in settings)
        for each in settings:
            offered = {"MODE": "MODES", "KEY_LEN": "KEY_LENS"}.get(each.inst_name)
            for value in range(1 << each.width):
                allowed = not offered or field("CAPS", offered).get_property("reset") >> value & 1
                if each.inst_name == "SCHEME":
                    # TAG_BYTES is zero here, which no scheme with a tag takes.
                    allowed = value in (0, choice("CTRL", "SCHEME", "XTS"))
                await bus.write(register.absolute_address, 0)
                await bus.write(
                    register.absolute_address, value << each.low | unlisted, refused=not allowed
                )
                assert await get(bus, name) == (value << each.low if allowed else 0)


@cocotb.test(timeout_time=200, timeout_unit="us")
async def messages_and_status_are_as_described(dut: HierarchyObject) -> None:
    bus = await start(dut)
    for job in PLAN["jobs"]:
        key, iv, text, answer = (
            bytes.fromhex(job[part]) for part in ("key", "iv", "text", "answer")
        )
        mode, size = (
            choice("CTRL", "MODE", job["mode"].upper()),
            choice("CTRL", "KEY_LEN", f"BITS{8 * len(key)}"),
        )
        await assign(bus, "CTRL", MODE=mode, KEY_LEN=size, DECRYPT=job["direction"] == "decrypt")
        await put(bus, "KEY", key)
        await put(bus, "IV", iv)
        assert await bus.transform(text) == answer

    await assign(bus, "COMMAND", ZEROIZE=1)
    assert await get(bus, "STATUS") == bits("STATUS", IDLE=1)
    await put(bus, "IV", bytes(range(16)))
    assert await get(bus, "STATUS") == bits("STATUS", IDLE=1, IV_VALID=1)
    await assign(bus, "CTRL", MODE=choice("CTRL", "MODE", "ECB"))
    await put(bus, "KEY", bytes(16))
    flags = {"KEY_VALID": 1, "IV_VALID": 1} | ({"READY": 1} if "OUTCOME" in REGISTERS else {})
    assert await get(bus, "STATUS") == bits("STATUS", IDLE=1, **flags)

    if "IRQ_STATUS" in REGISTERS:
        assert await get(bus, "IV_OUT[1]") == 0x04050607
        dut.sideload_valid.value = 1
        await assign(bus, "COMMAND", SIDELOAD=1)
        flags["SIDELOADED"] = 1
        assert await get(bus, "STATUS") == bits("STATUS", IDLE=1, **flags)
    if "DATA_IN" in REGISTERS:
        await put(bus, "DATA_IN", bytes(16))
        await ClockCycles(bus.clock, 100)
        assert await get(bus, "STATUS") == bits("STATUS", OUT_VALID=1, **flags)
    else:
        assert await bus.transform(bytes(3)) == b""
    if "LAST" in REGISTERS:
        await assign(bus, "LAST", BYTES=3)
        await bus.transform(bytes(3))
        await bus.receive(3)

    if "IRQ_STATUS" in REGISTERS:
        dut.zeroize.value = 1
        await ClockCycles(bus.clock, 2)
        dut.zeroize.value = 0
        for event in (each.inst_name for each in REGISTERS["IRQ_STATUS"].fields()):
            await assign(bus, "IRQ_ENABLE", **{event: 1})
            assert await get(bus, "IRQ_STATUS") & bits("IRQ_STATUS", **{event: 1}) and dut.irq.value
            await assign(bus, "IRQ_STATUS", **{event: 1})
            assert (
                not await get(bus, "IRQ_STATUS") & bits("IRQ_STATUS", **{event: 1})
                and not dut.irq.value
            )
