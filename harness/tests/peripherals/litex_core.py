"""Uses bluedael_litex as a board's script would. The arguments are the APB cores' names."""

import logging
import subprocess
import sys
from pathlib import Path

import pytest
from bluedael_litex import BluedaelError, add_bluedael
from litex.build.generic_platform import Pins
from litex.build.io import CRG
from litex.build.lattice import LatticePlatform
from litex.soc.integration.builder import Builder
from litex.soc.integration.soc_core import SoCCore
from litex.soc.interconnect import wishbone


def new_soc(cpu: str | None) -> SoCCore:
    platform = LatticePlatform("LFE5U-85F-6BG381C", [("clk", 0, Pins("A1"))], toolchain="trellis")
    soc = SoCCore(platform, 50e6, cpu_type=cpu, with_uart=False, integrated_rom_size=0x1000)
    soc.crg = CRG(platform.request("clk"))
    return soc


logging.basicConfig(level=logging.ERROR)
cores = sys.argv[1:]

soc = new_soc("vexriscv")
for arguments, reason in [
    ({"core": "aes_round_axi"}, "not an APB peripheral"),
    ({"core": "ahb_to_apb"}, "not an APB peripheral"),
    ({"core": "aes_nothing"}, "aes_nothing"),
    ({"core": "--help"}, "not the name of a core"),
    ({"core": "aes_suite_apb", "delivery": "delivery"}, "has no bluedael_aes_suite_apb.v"),
    ({"core": "aes_round_apb", "name": "cpu"}, "already has"),
]:
    with pytest.raises(BluedaelError, match=reason):
        add_bluedael(soc, **arguments)
assert not soc.platform.sources and "aes" not in soc.bus.slaves
add_bluedael(soc, "aes_round_apb", origin=0x9000_0000, delivery="delivery")
add_bluedael(soc, "aes128_cell4_apb", "small")
soc.finalize()
assert soc.mem_regions["aes"].origin == 0x9000_0000 and not soc.mem_regions["small"].cached
assert "AES_INTERRUPT" in soc.constants and "SMALL_INTERRUPT" not in soc.constants

# With no CPU, LiteX's own builder needs no software. What it writes must stand by itself.
soc = new_soc(None)
soc.bus.add_master("host", wishbone.Interface())
for index, core in enumerate([*cores, cores[0]]):
    add_bluedael(soc, core, f"aes{index}", delivery="delivery" if core == "aes_round_apb" else None)
Builder(soc, output_dir="build").build(build_name="top", run=False)
files = sorted(Path("build/gateware").glob("*.v"))
assert len(soc.platform.sources) == len(files)
top = Path("build/gateware/top.v").read_text()
assert all(f"bluedael_{core} " in top for core in cores)
subprocess.run(["iverilog", "-tnull", "-s", "top", *files], check=True, timeout=120)
