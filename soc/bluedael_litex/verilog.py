"""Finds the Verilog of a core and of its bridge, and reads their ports."""

import functools
import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

PORT = re.compile(r"^\s*(input|output)\s+(?:\[(\d+) : 0\]\s*)?(\w+);", re.MULTILINE)
BRIDGE = "wishbone_to_apb"


class BluedaelError(Exception):
    """The core cannot be added. The SoC is as it was."""


@dataclass(frozen=True)
class Port:
    name: str
    is_input: bool
    width: int


@dataclass(frozen=True)
class Verilog:
    top: str
    files: list[Path]
    ports: list[Port]


@functools.cache
def exported(core: str) -> tempfile.TemporaryDirectory[str]:
    """A folder that `bluedael rtl` has filled. The cache keeps it until Python exits."""
    folder = tempfile.TemporaryDirectory(prefix="bluedael-")
    command = ["bluedael", "rtl", core, "-o", str(Path(folder.name, "rtl"))]
    try:
        subprocess.run(command, check=True, capture_output=True, text=True, timeout=120)
    except FileNotFoundError:
        raise BluedaelError("bluedael is not on PATH: install it, or name a delivery") from None
    except subprocess.CalledProcessError as error:
        raise BluedaelError(error.stderr.strip()) from None
    return folder


def read(folder: Path, top: str) -> Verilog:
    source = folder / f"{top}.v"
    if not source.is_file():
        raise BluedaelError(f"{folder} has no {source.name}")
    ports = [
        Port(name, way == "input", int(high or 0) + 1)
        for way, high, name in PORT.findall(source.read_text())
    ]
    return Verilog(top, sorted(folder.glob(f"{top}*.v")), ports)


def of_core(core: str, delivery: str | Path | None) -> Verilog:
    if not re.fullmatch(r"\w+", core):
        raise BluedaelError(f"{core!r} is not the name of a core")
    folder = Path(exported(core).name if delivery is None else delivery, "rtl")
    found = read(folder, f"bluedael_{core}")
    if not any(port.name == "psel" and port.is_input for port in found.ports):
        raise BluedaelError(f"{core} is not an APB peripheral")
    return found


def of_bridge(core: str, delivery: str | Path | None) -> Verilog:
    """The delivery's own, if it is recent enough to have one."""
    if delivery is not None and Path(delivery, "bridges").is_dir():
        return read(Path(delivery, "bridges"), f"bluedael_{core}_{BRIDGE}")
    return read(Path(exported(BRIDGE).name, "rtl"), f"bluedael_{BRIDGE}")
