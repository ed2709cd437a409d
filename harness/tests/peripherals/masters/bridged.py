"""What a bridge adds to a peripheral: its pace, errors between other transfers, and protection."""

import cocotb
from cocotb.handle import HierarchyObject
from cocotb.triggers import FallingEdge
from peripheral import PLAN, REGISTERS, assign, bits, get, reset_value, start

AT = {name: register.absolute_address for name, register in REGISTERS.items()}
NOWHERE = 0xFC


@cocotb.test(timeout_time=20, timeout_unit="us")
async def transfers_follow_each_other_every_two_cycles(dut: HierarchyObject) -> None:
    bus = await start(dut)
    phases = ""

    async def record() -> None:
        nonlocal phases
        while True:
            await FallingEdge(dut.pclk)
            phases += "-" if not dut.psel.value else "A" if dut.penable.value else "S"

    cocotb.start_soon(record())
    decrypt = bits("CTRL", DECRYPT=1)
    accesses = [(AT["CTRL"], decrypt), (AT["CTRL"], None), (AT["CTRL"], 0), (AT["ID"], None)]
    replies = await bus.back_to_back(accesses)
    assert replies[1::2] == [decrypt, reset_value(REGISTERS["ID"])] and None not in replies
    assert phases.strip("-") == "SA" * len(accesses)


@cocotb.test(timeout_time=20, timeout_unit="us")
async def an_error_spares_its_neighbours(dut: HierarchyObject) -> None:
    bus = await start(dut)
    identity = reset_value(REGISTERS["ID"])
    accesses = [(AT["ID"], None), (NOWHERE, None), (AT["ID"], 1), (AT["ID"], None)]
    assert await bus.back_to_back(accesses) == [identity, None, None, identity]


async def try_protection(dut: HierarchyObject) -> None:
    def become(privileged: bool, secure: bool) -> None:
        if PLAN["bus"] == "ahb":
            dut.hprot.value, dut.hnonsec.value = 1 | privileged << 1, int(not secure)
        else:
            dut.wb_tga_i.value = privileged | (not secure) << 1

    bus = await start(dut)
    become(privileged=True, secure=True)
    await assign(bus, "ACCESS", SECURE=1, PRIVILEGED=1)
    assert await get(bus, "ID") == reset_value(REGISTERS["ID"])
    for privileged in (True, False):
        become(privileged, secure=not privileged)
        await bus.read(AT["ID"], refused=True)


if "ACCESS" in REGISTERS:
    protection_reaches_the_peripheral = cocotb.test(timeout_time=20, timeout_unit="us")(
        try_protection
    )
