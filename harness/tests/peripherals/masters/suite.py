"""What only the suite peripherals have, under the same masters."""

import cocotb
from cocotb.handle import HierarchyObject
from peripheral import PLAN, REGISTERS, assign, bits, choice, get, put, start


@cocotb.test(timeout_time=200, timeout_unit="us")
async def contexts_and_locks_are_as_described(dut: HierarchyObject) -> None:
    bus = await start(dut)
    await assign(bus, "CTRL", SCHEME=choice("CTRL", "SCHEME", "GCM"), TAG_BYTES=16)
    await assign(bus, "COMMAND", SUSPEND=1)
    assert await get(bus, "STATUS") == bits("STATUS", IDLE=1, SUSPENDED=1)
    first = REGISTERS["AAD_BYTES"].absolute_address
    context = [each for each in REGISTERS.values() if each.absolute_address >= first]
    assert len(context) == 12
    for flipped in (0, 0xFFFFFFFF):
        words = [0x9E3779B9 * each.absolute_address & 0xFFFFFFFF ^ flipped for each in context]
        for register, word in zip(context, words, strict=True):
            await bus.write(register.absolute_address, word)
        assert [await bus.read(each.absolute_address) for each in context] == words
    await assign(bus, "COMMAND", ABORT=1)
    assert await get(bus, "STATUS") == bits("STATUS", IDLE=1)

    # The masters' accesses are neither secure nor privileged, so those two bits come last.
    for name, first_bit in (("LOCK", 0), ("ACCESS", 2)):
        register, set_so_far = REGISTERS[name], 0
        listed = sum(((1 << each.width) - 1) << each.low for each in register.fields())
        for bit in range(first_bit, 32):
            await bus.write(register.absolute_address, 1 << bit)
            set_so_far |= 1 << bit & listed
            assert await get(bus, name) == set_so_far
    await assign(bus, "ACCESS", SECURE=1, PRIVILEGED=1)
    await bus.read(REGISTERS["ID"].absolute_address, refused=True)


@cocotb.test(timeout_time=200, timeout_unit="us")
async def messages_of_each_scheme_are_as_described(dut: HierarchyObject) -> None:
    bus = await start(dut)
    for message in PLAN["messages"]:
        scheme = choice("CTRL", "SCHEME", message["scheme"].upper())
        for slot, key in reversed(list(enumerate(message["keys"]))):
            size = choice("CTRL", "KEY_LEN", f"BITS{4 * len(key)}")
            await assign(
                bus, "CTRL", SCHEME=scheme, KEY_LEN=size, SLOT=slot, TAG_BYTES=message["tag"]
            )
            await put(bus, "KEY", bytes.fromhex(key))
        await assign(bus, "AAD_BYTES", BYTES=message["aad"])
        await assign(bus, "TEXT_BYTES", BYTES=message["text"])
        segments, answers = message["segments"], message["answers"]
        unanswered = [""] * (len(segments) - len(answers))
        for segment, answer in zip(segments, unanswered + answers, strict=True):
            await bus.send(bytes.fromhex(segment))
            if answer:
                assert (await bus.receive(len(answer) // 2)).hex() == answer
        assert await get(bus, "OUTCOME") == bits("OUTCOME", PASSED=1)
        await assign(bus, "OUTCOME", PASSED=1)
        assert await get(bus, "OUTCOME") == 0
