"""Holds each CMSIS-SVD file to Arm's schema, and cmsis-svd's reading of it to the SystemRDL.

Usage: svd.py FOLDER, where FOLDER is regs/.
"""

import sys
from pathlib import Path

import cmsis_svd
from lxml import etree
from systemrdl import RDLCompiler
from systemrdl.node import RegNode

SCHEMA = etree.XMLSchema(file=str(Path(cmsis_svd.__file__).parent / "schemas/CMSIS-SVD_1_3_9.xsd"))
ACCESS = {"r": "read-only", "w": "write-only", "rw": "read-write"}
EFFECTS = {None: None, "woclr": "oneToClear", "woset": "oneToSet", "ruser": "modify"}

folder = Path(sys.argv[1])
compiler = RDLCompiler()
compiler.compile_file(str(folder / "bluedael.rdl"))
paths = sorted(folder.glob("*.svd"))
for path in paths:
    SCHEMA.assertValid(etree.parse(path))
    (peripheral,) = cmsis_svd.SVDParser.for_xml_file(str(path)).get_device().get_peripherals()
    found = [
        (register.name, register.address_offset, field.name, field.bit_offset, field.bit_width)
        + (register.reset_value >> field.bit_offset & (1 << field.bit_width) - 1,)
        + tuple(
            one and one.value
            for one in (field.access, field.modified_write_values, field.read_action)
        )
        for register in peripheral.get_registers()
        for field in register.get_fields()
    ]
    wanted = [
        (node.get_path_segment(), node.absolute_address, field.inst_name, field.low, field.width)
        + (field.get_property("reset") or 0, ACCESS[field.get_property("sw").name])
        + tuple(
            EFFECTS[getattr(field.get_property(one), "name", None)] for one in ("onwrite", "onread")
        )
        for node in compiler.elaborate(path.stem).descendants(unroll=True)
        if isinstance(node, RegNode)
        for field in node.fields()
    ]
    assert sorted(found) == sorted(wanted), (path, set(found) ^ set(wanted))
print(f"{len(paths)} devices")
