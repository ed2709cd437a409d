"""Writes the firmware's test cases as C. The answers are pyca/cryptography's, or NIST's.

Usage: cases.py OUTPUT [FOLDER OF NIST'S KEY WRAP VECTORS]
"""

import random
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from cryptography.hazmat.decrepit.ciphers.modes import CFB, OFB
from cryptography.hazmat.primitives import keywrap
from cryptography.hazmat.primitives.ciphers import Cipher, modes
from cryptography.hazmat.primitives.ciphers.aead import AESCCM, AESGCM
from cryptography.hazmat.primitives.ciphers.algorithms import AES
from cryptography.hazmat.primitives.cmac import CMAC

CHAINED: dict[str, Any] = {
    "CBC": modes.CBC,
    "CFB": CFB,
    "OFB": OFB,
    "CTR": modes.CTR,
    "XTS": modes.XTS,
}
IV_BYTES = {"ECB": 0, "CMAC": 0, "KW": 0, "KWP": 0, "GCM": 12, "GMAC": 12, "CCM": 13}
TIMED_BYTES = 1024
LENGTHS = {
    **dict.fromkeys(["ECB", "CBC"], (16, 32, 80)),
    **dict.fromkeys(["CFB", "OFB", "CTR"], (1, 32, 53, 79)),
    **dict.fromkeys(["GCM", "GMAC", "CCM", "CMAC"], (0, 16, 35, 80)),
    "XTS": (16, 17, 47, 64, 83),
    "KW": (16, 24, 40),
    "KWP": (1, 8, 9, 23, 32),
}

draw = random.Random(1).randbytes


@dataclass(frozen=True)
class Case:
    mode: str
    key: bytes
    iv: bytes = b""
    data: bytes = b""
    plain: bytes = b""
    cipher: bytes = b""
    tag: bytes = b""


def answered(case: Case) -> Case:
    key, iv, data, plain = case.key, case.iv, case.data, case.plain
    if case.mode in ("GCM", "GMAC", "CCM"):
        sealed = (AESCCM(key) if case.mode == "CCM" else AESGCM(key)).encrypt(iv, plain, data)
        return replace(case, cipher=sealed[:-16], tag=sealed[-16:])
    if case.mode == "CMAC":
        mac = CMAC(AES(key))
        mac.update(data)
        return replace(case, tag=mac.finalize())
    if case.mode == "KW":
        return replace(case, cipher=keywrap.aes_key_wrap(key, plain))
    if case.mode == "KWP":
        return replace(case, cipher=keywrap.aes_key_wrap_with_padding(key, plain))
    mode = modes.ECB() if case.mode == "ECB" else CHAINED[case.mode](iv)
    return replace(case, cipher=Cipher(AES(key), mode).encryptor().update(plain))


def drawn(mode: str, key_bytes: int, length: int, data_length: int = 0) -> Case:
    key = draw(2 * key_bytes if mode == "XTS" else key_bytes)
    case = Case(mode, key, draw(IV_BYTES.get(mode, 16)))
    if mode in ("GMAC", "CMAC"):
        return answered(replace(case, data=draw(length)))
    data = draw(data_length if mode in ("GCM", "CCM") else 0)
    return answered(replace(case, data=data, plain=draw(length)))


def ordinary() -> Iterator[Case]:
    for mode, lengths in LENGTHS.items():
        sizes = (16, 32) if mode == "XTS" else (16, 24, 32)
        for index, length in enumerate(reversed(lengths)):
            yield drawn(mode, sizes[index % len(sizes)], length, data_length=index * 19)
    yield answered(Case("CTR", draw(16), b"\xff" * 15 + b"\xfe", plain=draw(67)))
    yield answered(Case("GCM", draw(16), draw(50), plain=draw(20)))
    yield drawn("KW", 32, 344)  # more than 255 steps


def forged() -> Iterator[Case]:
    """Each block is properly encrypted, and has one thing wrong with KWP's format."""
    for header, text in [
        ("a65959a700000008", draw(8)),
        ("a65959a600000000", bytes(8)),
        ("a65959a600000009", b"x" + bytes(7)),
        ("a65959a601000008", draw(8)),
        ("a65959a600000007", draw(7) + b"\x01"),
        ("a65959a600000001", b"xx" + bytes(6)),
    ]:
        case = answered(Case("ECB", draw(16), plain=bytes.fromhex(header) + text))
        yield Case("KWP", case.key, cipher=case.cipher)


def from_nist(folder: Path) -> Iterator[Case]:
    """A good case and a bad one, which has no plaintext, from each section of short messages."""
    for name in (f"{mode}_AD_{bits}" for mode in ("KW", "KWP") for bits in (128, 192, 256)):
        sections = (folder / f"{name}.txt").read_text().split("[PLAINTEXT LENGTH")[1:4]
        if not sections:
            sys.exit(f"{name}.txt has no section")
        for section in sections:
            records = re.findall(r"K = (\w+)\s+C = (\w+)\s+(?:P = (\w+)|FAIL)", section)
            for is_good in (True, False):
                record = next(each for each in records if bool(each[2]) == is_good)
                key, cipher, plain = map(bytes.fromhex, record)
                yield Case(name.split("_")[0], key, plain=plain, cipher=cipher)


def table(name: str, cases: list[Case]) -> str:
    def text(value: bytes) -> str:
        escaped = "".join(f"\\x{byte:02x}" for byte in value)
        return f'{{(const uint8_t *)"{escaped}", {len(value)}}}'

    rows = (", ".join([each.mode, *map(text, list(vars(each).values())[1:])]) for each in cases)
    body = "".join(f"    {{{row}}},\n" for row in rows)
    return f"const test_case {name}[] = {{\n{body}    {{END, {', '.join([text(b'')] * 6)}}},\n}};\n"


def main(output: str, nist: str | None = None) -> None:
    cases = [*ordinary(), *forged(), *(from_nist(Path(nist)) if nist else [])]
    timed = [
        drawn(mode, size, TIMED_BYTES) for mode in LENGTHS if "KW" not in mode for size in (16, 32)
    ]
    tables = table("cases", cases) + table("timed_cases", timed)
    Path(output).write_text(f'#include "cases.h"\n{tables}')


if __name__ == "__main__":
    main(*sys.argv[1:])
