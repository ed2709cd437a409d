"""Writes an addrmap of bluedael.rdl as CMSIS-SVD: a device with one peripheral."""

from pathlib import Path
from typing import cast
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from systemrdl.node import AddrmapNode, FieldNode, Node, RegNode
from systemrdl.rdltypes.builtin_enums import OnWriteType

# The start of a Cortex-M's peripheral region. Only the SoC knows the real address.
BASE_ADDRESS = 0x4000_0000
WRITE_EFFECTS = {OnWriteType.woclr: "oneToClear", OnWriteType.woset: "oneToSet"}


def add(parent: Element, tag: str, **children: object) -> Element:
    """Adds an element with a child for each value that is not None. Their order matters."""
    element = SubElement(parent, tag)
    fill(element, **children)
    return element


def fill(element: Element, **children: object) -> None:
    for tag, value in children.items():
        if value is not None:
            SubElement(element, tag).text = str(value)


def description(node: Node) -> str:
    """Its title, if it has one, and then its text."""
    parts = (node.get_property(name, default=None) for name in ("name", "desc"))
    return " ".join(". ".join(part for part in parts if part).split())


def access(readable: bool, writable: bool) -> str:
    return "read-write" if readable and writable else "read-only" if readable else "write-only"


def add_field(parent: Element, field: FieldNode) -> None:
    on_write = field.get_property("onwrite")
    element = add(
        parent,
        "field",
        name=field.inst_name,
        description=description(field),
        bitOffset=field.low,
        bitWidth=field.width,
        access=access(field.is_sw_readable, field.is_sw_writable),
        modifiedWriteValues=WRITE_EFFECTS[on_write] if on_write else None,
        readAction="modify" if field.get_property("onread") else None,
    )
    if encoding := field.get_property("encode"):
        values = add(element, "enumeratedValues")
        for one in encoding:
            add(values, "enumeratedValue", name=one.name, description=one.rdl_desc, value=one.value)


def add_register(parent: Element, register: RegNode) -> None:
    reset, known = 0, 0xFFFF_FFFF
    for field in register.fields():
        if (value := field.get_property("reset")) is None:
            known &= ~((1 << field.width) - 1 << field.low)
        else:
            reset |= cast(int, value) << field.low
    element = add(
        parent,
        "register",
        dim=register.n_elements if register.is_array else None,
        dimIncrement=register.array_stride,
        name=register.inst_name + ("[%s]" if register.is_array else ""),
        description=description(register),
        addressOffset=f"{register.raw_address_offset:#04x}",
        access=access(register.has_sw_readable, register.has_sw_writable),
        resetValue=f"{reset:#010x}",
        resetMask=f"{known:#010x}",
    )
    fields = add(element, "fields")
    for field in register.fields():
        add_field(fields, field)


def write_svd(top: AddrmapNode, path: Path) -> None:
    block = cast(AddrmapNode, top.get_child_by_name("aes"))
    major, minor = (
        cast(FieldNode, block.find_by_path(f"ID.{part}")).get_property("reset")
        for part in ("MAJOR", "MINOR")
    )
    device = Element("device", schemaVersion="1.3")
    fill(
        device,
        vendor="Bluedael",
        name=f"bluedael_{top.inst_name}",
        version=f"{major}.{minor}",
        description=f"{description(top)}. Set baseAddress to the peripheral's address in your SoC.",
        licenseText="SPDX-License-Identifier: Apache-2.0",
        addressUnitBits=8,
        width=32,
        size=32,
    )
    peripheral = add(
        add(device, "peripherals"),
        "peripheral",
        name="AES",
        description=description(block),
        baseAddress=f"{BASE_ADDRESS:#010x}",
    )
    add(peripheral, "addressBlock", offset=0, size=f"{block.size:#x}", usage="registers")
    registers = add(peripheral, "registers")
    for register in block.registers():
        add_register(registers, register)
    indent(device)
    device.tail = "\n"
    ElementTree(device).write(path, encoding="utf-8", xml_declaration=True)
