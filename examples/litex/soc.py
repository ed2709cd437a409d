"""Writes the SoC's Verilog and its C headers.

Usage: soc.py FOLDER
"""

import logging
import shutil
import sys
from pathlib import Path
from typing import Any

from bluedael_litex import add_bluedael
from dma import Dma
from litex.build.generic_platform import Pins, Subsignal
from litex.build.io import CRG
from litex.build.sim import SimPlatform
from litex.gen import LiteXModule
from litex.soc.integration import export
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect.csr import CSRStatus, CSRStorage
from migen import Cat, If, Signal

STREAM = {"valid": 1, "ready": 1, "data": 8}
SERIAL = [
    Subsignal(f"{way}_{name}", Pins(width))
    for way in ("source", "sink")
    for name, width in STREAM.items()
]
IO = [("sys_clk", 0, Pins(1)), ("finished", 0, Pins(1)), ("serial", 0, *SERIAL)]


class Bench(LiteXModule):  # type: ignore[misc]
    """What the firmware needs to measure and test the peripherals, and a product would not."""

    def __init__(self, peripherals: list[Any], finished: Any) -> None:
        self.cycles = CSRStatus(32, name="cycles")
        self.refusals = CSRStatus(32, name="refusals")
        self.tamper = CSRStorage(32, name="tamper")  # raises `zeroize` after so many cycles
        self.finish = CSRStorage(name="finish")
        fuse = Signal(32)
        refused = Cat(each.bus.err for each in peripherals) != 0
        self.sync += [
            self.cycles.status.eq(self.cycles.status + 1),
            self.refusals.status.eq(self.refusals.status + refused),
            If(self.tamper.re, fuse.eq(self.tamper.storage)).Elif(fuse != 0, fuse.eq(fuse - 1)),
        ]
        self.comb += finished.eq(self.finish.storage)
        for each in peripherals:
            if hasattr(each.pins, "zeroize"):
                self.comb += each.pins.zeroize.eq(fuse == 1)


class Soc(SoCCore):  # type: ignore[misc]
    def __init__(self, platform: Any) -> None:
        self.crg = CRG(platform.request("sys_clk"))
        super().__init__(
            platform,
            clk_freq=1_000_000,
            cpu_type="vexriscv",
            cpu_variant="standard",
            integrated_rom_size=0x40000,
            integrated_rom_init=[0],  # so that the ROM is read from a file when simulation starts
            integrated_sram_size=0x8000,
            uart_name="sim",
            with_timer=False,
        )
        add_bluedael(self, "aes_round_apb", "round")
        add_bluedael(self, "aes_suite_apb", "suite")
        add_bluedael(self, "aes128_cell4_apb", "cell")

        self.dma = Dma(self.suite.pins.dma_in_req, self.suite.pins.dma_out_req)
        self.bus.add_master("dma", self.dma.bus)
        self.irq.add("dma")
        self.bench = Bench([self.round, self.suite, self.cell], platform.request("finished"))


def main(folder: Path) -> None:
    logging.basicConfig(level=logging.WARNING)
    platform = SimPlatform("sim", IO)
    soc = Soc(platform)
    soc.finalize()
    fragment = soc.get_fragment()
    platform.finalize(fragment)
    verilog = platform.get_verilog(fragment, name="soc", regular_comb=False)

    folder.mkdir(parents=True)
    for source, *_ in platform.sources:
        shutil.copy(source, folder)
    files = {
        "mem.h": export.get_mem_header(soc.mem_regions),
        "soc.h": export.get_soc_header(soc.constants, with_access_functions=False),
        "csr.h": export.get_csr_header(
            soc.csr_regions, soc.constants, soc.mem_regions["csr"].origin, False, False
        ),
        "regions.ld": export.get_linker_regions(soc.mem_regions),
        "soc.v": verilog.main_source,
    }
    for name, text in files.items():
        (folder / name).write_text(text)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
