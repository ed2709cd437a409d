"""The other end of the link: Scapy's MACsec, working on frames in memory."""

import random
import sys
from dataclasses import dataclass, field

from scapy.config import conf
from scapy.interfaces import IFACES


def forbid_sockets(event: str, _arguments: tuple[object, ...]) -> None:
    if event == "socket.__new__":
        raise RuntimeError("these tests open no socket")


# Unless it is told not to, Scapy lists the host's interfaces and routes as it loads.
sys.addaudithook(forbid_sockets)
conf.route_autoload = conf.route6_autoload = False
IFACES.register_provider = lambda _provider: None

from scapy.contrib.macsec import MACsec, MACsecSA  # noqa: E402
from scapy.layers.l2 import Ether  # noqa: E402

LOCAL_ETHERTYPE = b"\x88\xb5"


def random_frame(length: int) -> bytes:
    return random.randbytes(12) + LOCAL_ETHERTYPE + random.randbytes(length - 14)


@dataclass(frozen=True)
class Association:
    key: bytes = field(repr=False)
    sci: int
    an: int

    @staticmethod
    def of_bits(key_bits: int) -> "Association":
        key = random.randbytes(key_bits // 8)
        return Association(key, random.getrandbits(64), random.randrange(4))

    def scapy(self, pn: int, encrypt: bool) -> MACsecSA:
        return MACsecSA(self.sci, self.an, pn, self.key, icvlen=16, encrypt=encrypt, send_sci=1)

    def protect(self, frame: bytes, pn: int, encrypt: bool, **sectag: int) -> bytes:
        """`sectag` overrides fields of the SecTAG, and the ICV is right for what they then hold."""
        association = self.scapy(pn, encrypt)
        tagged = association.encap(Ether(frame))
        for name, value in sectag.items():
            setattr(tagged[MACsec], name, value)
        return bytes(association.encrypt(tagged))

    def validate(self, frame: bytes) -> bytes:
        """Raises an exception if the ICV is wrong."""
        tagged = Ether(frame)
        association = self.scapy(tagged[MACsec].PN, tagged[MACsec].E)
        return bytes(association.decap(association.decrypt(tagged)))
