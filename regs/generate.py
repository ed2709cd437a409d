"""Writes the C header, the register manuals and the IP-XACT files from bluedael.rdl.

Usage: python3 regs/generate.py [ROOT], where ROOT is the project unless another folder is given.
"""

import sys
from pathlib import Path

from peakrdl_cheader.c_standards import CStandard
from peakrdl_cheader.exporter import CHeaderExporter
from peakrdl_ipxact import IPXACTExporter
from peakrdl_markdown.exporter import MarkdownExporter
from systemrdl.compiler import RDLCompiler

SOURCE = Path(__file__).resolve().with_name("bluedael.rdl")
PERIPHERAL_MAPS = ("cell_apb", "modes_apb", "modes_axi")


def generate(root: Path) -> None:
    compiler = RDLCompiler()
    compiler.compile_file(str(SOURCE))
    for folder in ("driver", "regs"):
        (root / folder).mkdir(parents=True, exist_ok=True)

    # One driver serves every peripheral, so its header has every register.
    CHeaderExporter().export(
        compiler.elaborate("bluedael"),
        str(root / "driver" / "bluedael_regs.h"),
        std=CStandard.gnu99,
        reuse_typedefs=False,
    )
    for name in PERIPHERAL_MAPS:
        top = compiler.elaborate(name).top
        MarkdownExporter().export(top, str(root / "regs" / f"{name}.md"), input_files=[SOURCE.name])
        IPXACTExporter(vendor="bluedael", library="aes").export(
            top, str(root / "regs" / f"{name}.xml")
        )


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if len(sys.argv) > 1 else SOURCE.parent.parent)
