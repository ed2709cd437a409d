"""macsec_protect gives the frames that Scapy gives, and Scapy accepts them."""

from typing import Any

import cocotb
from bench import Bench
from cocotb.triggers import ClockCycles
from peer import Association, random_frame

# Every count of lanes in the last beat, with and without a short length in the SecTAG.
LENGTHS = [*range(14, 34), *range(58, 75)]
LAST_PN = 2**32 - 1


@cocotb.test(timeout_time=50, timeout_unit="us")
async def frames_match_scapy(dut: Any) -> None:
    bench = Bench(dut, "dropped")
    bench.pause_at_random()
    await bench.reset()
    await bench.send([random_frame(60)])
    sent = []
    for key_bits, encrypt, lengths in [
        (128, True, [*LENGTHS, 1514]),
        (256, False, [*LENGTHS, 150]),
        (256, True, [33, 64]),
        (128, False, [33, 64]),
    ]:
        association, first = Association.of_bits(key_bits), LAST_PN + 1 - len(lengths)
        await bench.load(association, pn=first, encrypt=encrypt)
        frames = [random_frame(length) for length in lengths]
        # A runt takes no packet number, and none is left for the frame at the end.
        await bench.send([bytes(13), *frames, random_frame(100)])
        for pn, frame in enumerate(frames, first):
            sent.append((association, frame, association.protect(frame, pn, encrypt)))

    received = await bench.expect([protected for _, _, protected in sent])
    for (association, frame, _), protected in zip(sent, received, strict=True):
        protected.compact()
        assert association.validate(bytes(protected)) == frame
    assert bench.events == {"dropped": 1 + 2 * 4}


@cocotb.test(timeout_time=50, timeout_unit="us")
async def a_new_association_waits_for_the_frame_that_has_begun(dut: Any) -> None:
    bench = Bench(dut)
    await bench.reset()
    old, new = Association.of_bits(128), Association.of_bits(128)
    await bench.load(old, pn=7, encrypt=True)
    frames = [random_frame(30) for _ in range(2)]
    bench.queue(frames)
    # The first frame is now waiting for the old key's expansion.
    await ClockCycles(dut.aclk, 6)
    await bench.load(new, pn=1, encrypt=False)
    await bench.expect([old.protect(frames[0], 7, True), new.protect(frames[1], 1, False)])


@cocotb.test(timeout_time=50, timeout_unit="us")
async def zeroize_cuts_a_frame_and_the_next_association_runs_at_full_rate(dut: Any) -> None:
    bench = Bench(dut, "dropped")
    await bench.reset()
    old, new, long = Association.of_bits(128), Association.of_bits(128), random_frame(1000)
    await bench.load(old, pn=1, encrypt=True)
    bench.queue([long, random_frame(60)])
    await bench.cut(old.protect(long, 1, True))
    await bench.send([])

    await bench.load(new, pn=1, encrypt=True)
    frames = [random_frame(60) for _ in range(4)]
    bench.queue(frames)
    protected = [new.protect(frame, pn, True) for pn, frame in enumerate(frames, 1)]
    await bench.expect_at_rate(protected, cycles=7)
    assert bench.events == {"dropped": 1}
