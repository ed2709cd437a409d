"""Adds a Bluedael APB peripheral to a LiteX SoC.

from bluedael_litex import add_bluedael

add_bluedael(soc, "aes_suite_apb")
"""

from .peripheral import Bluedael, add_bluedael
from .verilog import BluedaelError

__all__ = ["Bluedael", "BluedaelError", "add_bluedael"]
