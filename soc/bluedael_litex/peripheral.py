"""The LiteX core: an APB peripheral behind its bridge from Wishbone."""

from pathlib import Path
from types import SimpleNamespace
from typing import Any

from litex.gen import LiteXModule
from litex.soc.integration.soc import SoCRegion
from litex.soc.interconnect import wishbone
from migen import ClockSignal, Instance, ResetSignal, Signal

from . import verilog

REGION_BYTES = 0x100
PRIVILEGED_AND_SECURE = 0b001


class Bluedael(LiteXModule):  # type: ignore[misc]
    """A peripheral in the `sys` clock domain, with the Wishbone slave `bus`.

    `pins` has a signal for each port of the peripheral. The inputs that are not APB's, such as
    `pins.zeroize`, are low unless you drive them. `protection` becomes `pprot`, and says
    privileged and secure unless you drive it.
    """

    def __init__(self, platform: Any, core: str, delivery: str | Path | None = None) -> None:
        peripheral, bridge = verilog.of_core(core, delivery), verilog.of_bridge(core, delivery)
        pins = {port.name: Signal(port.width, name=port.name) for port in peripheral.ports}
        self.pins = SimpleNamespace(**pins)
        self.protection = Signal(3, reset=PRIVILEGED_AND_SECURE)
        self.bus = bus = wishbone.Interface(data_width=32, address_width=32, addressing="word")
        if "irq" in pins:
            # LiteX takes a module's interrupt from `ev.irq`. The peripheral has the registers.
            self.ev = SimpleNamespace(irq=pins["irq"])

        accepted = Signal()
        self.comb += [
            pins["pclk"].eq(ClockSignal()),
            pins["presetn"].eq(~ResetSignal()),
            # As on LiteX's own bridges, ERR comes with ACK: VexRiscv waits for ACK alone.
            bus.ack.eq(accepted | bus.err),
        ]
        signals = pins | {
            "wb_cyc_i": bus.cyc,
            "wb_stb_i": bus.stb,
            "wb_we_i": bus.we,
            "wb_adr_i": bus.adr[:6],
            "wb_sel_i": bus.sel,
            "wb_dat_i": bus.dat_w,
            "wb_tga_i": self.protection,
            "wb_dat_o": bus.dat_r,
            "wb_ack_o": accepted,
            "wb_err_o": bus.err,
        }
        for module in (bridge, peripheral):
            connections = {
                f"{'i' if port.is_input else 'o'}_{port.name}": signals[port.name]
                for port in module.ports
            }
            self.specials += Instance(module.top, **connections)
            for file in module.files:
                platform.add_source(str(file), copy=True)


def add_bluedael(
    soc: Any,
    core: str,
    name: str = "aes",
    *,
    origin: int | None = None,
    delivery: str | Path | None = None,
) -> Bluedael:
    """Adds an APB peripheral as `soc.<name>`, with its interrupt if it and the CPU have one.

    Firmware gets `<NAME>_BASE` and `<NAME>_INTERRUPT`. The address is `origin`, or else
    `soc.mem_map[name]`, or else the first that is free and uncached. The Verilog comes from the
    folder `delivery`, or else from the `bluedael` command.
    """
    if hasattr(soc, name):
        raise verilog.BluedaelError(f"the SoC already has {name!r}: choose another name")
    peripheral = Bluedael(soc.platform, core, delivery)
    origin = soc.mem_map.get(name) if origin is None else origin
    soc.bus.add_slave(name, peripheral.bus, SoCRegion(origin, REGION_BYTES, cached=False))
    soc.add_module(name, peripheral)
    if hasattr(peripheral, "ev") and soc.irq.enabled:
        soc.irq.add(name, use_loc_if_exists=True)
    return peripheral
