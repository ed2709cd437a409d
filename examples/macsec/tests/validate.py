"""macsec_validate recovers the frames that Scapy protects, and drops all others."""

from dataclasses import replace
from typing import Any

import cocotb
from bench import Bench
from cocotb.triggers import ClockCycles
from peer import Association, random_frame

EVENTS = ("bad_sectag", "bad_icv", "late")
# Every count of lanes in the last beat, with and without a short length in the SecTAG.
LENGTHS = [*range(14, 34), *range(58, 75)]
LAST_PN = 2**32 - 1


def flipped(frame: bytes, place: int) -> bytes:
    changed = bytearray(frame)
    changed[place] ^= 1
    return bytes(changed)


@cocotb.test(timeout_time=50, timeout_unit="us")
async def good_frames_come_out_and_others_do_not(dut: Any) -> None:
    bench = Bench(dut, *EVENTS)
    bench.pause_at_random()
    await bench.reset()

    first = Association.of_bits(128)
    await bench.load(first, pn=1, window=0)
    cases = [(random_frame(length), encrypt) for length in LENGTHS for encrypt in (True, False)]
    # As a MAC does, the sender pads each frame to 60 bytes.
    good = [
        first.protect(frame, pn, encrypt).ljust(60, b"\0")
        for pn, (frame, encrypt) in enumerate(cases, 1)
    ]
    await bench.send([*good, good[-3]])

    # Loaded with those frames in flight, whose numbers must not count against these.
    second, frame, short = Association.of_bits(256), random_frame(60), random_frame(20)
    await bench.load(second, pn=5, window=2)
    bad_sectag = [
        frame,
        flipped(second.protect(frame, 50, True), 13),
        replace(second, sci=second.sci ^ 1).protect(short, 50, True),
        replace(second, an=second.an ^ 1).protect(short, 50, True),
        *(second.protect(short, 50, False, **{bit: 1}) for bit in ("Ver", "ES", "SCB", "E", "C")),
        second.protect(short, 50, True, reserved=2),
        second.protect(short, 50, True, SL=9),
        second.protect(short, 50, True) + bytes(9),
        second.protect(random_frame(59), 50, True, SL=0),
        second.protect(frame, 50, True, SL=48),
    ]
    # An address, the packet number, the data and the ICV.
    bad_icv = [flipped(second.protect(short, 50, True), place) for place in (0, 19, 30, -1)]
    bad_icv.append(flipped(second.protect(short, 50, False), 30))
    numbers = {4: False, 5: True, 9: True, 8: True, 7: False, LAST_PN: True, 10: False}
    numbered = {pn: random_frame(20) for pn in numbers}
    await bench.send(bad_sectag + bad_icv)
    await bench.send([second.protect(frame, pn, pn % 2 == 1) for pn, frame in numbered.items()])

    await bench.expect([frame for frame, _ in cases])
    await bench.expect([numbered[pn] for pn, in_time in numbers.items() if in_time])
    # An association is taken only once every earlier frame has been judged.
    await bench.load(first, pn=1, window=0)
    assert bench.sink.empty()
    assert bench.events == {"bad_sectag": len(bad_sectag), "bad_icv": len(bad_icv), "late": 4}


@cocotb.test(timeout_time=50, timeout_unit="us")
async def a_new_association_waits_for_the_frame_that_has_begun(dut: Any) -> None:
    bench = Bench(dut, *EVENTS)
    await bench.reset()
    old, new = Association.of_bits(128), Association.of_bits(128)
    await bench.load(old, pn=1, window=0)
    frames = [random_frame(20) for _ in range(2)]
    bench.queue([old.protect(frames[0], 7, True), new.protect(frames[1], 1, False)])
    # The first frame is now waiting for the old key's expansion.
    await ClockCycles(dut.aclk, 8)
    await bench.load(new, pn=1, window=0)
    await bench.expect(frames)
    assert not bench.events


@cocotb.test(timeout_time=50, timeout_unit="us")
async def zeroize_cuts_a_frame_and_the_next_association_runs_at_full_rate(dut: Any) -> None:
    bench = Bench(dut, *EVENTS)
    await bench.reset()
    old, new = Association.of_bits(128), Association.of_bits(128)
    longest = 16 * (int(dut.MAX_BEATS.value) - 4) + 12
    await bench.load(old, pn=1, window=0)
    frames = [random_frame(length) for length in (longest + 1, longest, 60)]
    bench.queue([old.protect(frame, pn, True) for pn, frame in enumerate(frames, 7)])
    await bench.cut(frames[1])
    # The SCI and the association number that a wipe leaves are no association.
    await bench.send([replace(old, sci=0, an=0).protect(random_frame(60), 10, True)])

    await bench.load(new, pn=1, window=0)
    frames = [random_frame(60) for _ in range(4)]
    bench.queue([new.protect(frame, pn, True) for pn, frame in enumerate(frames, 1)])
    await bench.expect_at_rate(frames, cycles=7)
    assert bench.events == {"bad_icv": 1, "bad_sectag": 1}
