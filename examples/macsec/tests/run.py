"""Runs the tests of one direction in Icarus.

Usage: run.py protect|validate VERILOG...
"""

import sys
from pathlib import Path

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

direction, *sources = sys.argv[1:]
top = f"macsec_{direction}"
here, build = Path(__file__).resolve().parent, Path("build", direction).resolve()
runner = get_runner("icarus")
runner.build(
    sources=sources,
    includes=[here.parent],
    hdl_toplevel=top,
    build_dir=build,
    timescale=("1ns", "1ps"),
    always=True,
)
results = runner.test(
    test_module=direction,
    hdl_toplevel=top,
    seed=1,
    test_dir=here,
    results_xml=str(build / "results.xml"),
)
tests, failures = get_results(results)
sys.exit(1 if failures or not tests else 0)
