"""Runs the test modules that a plan names on one peripheral in Icarus.

Usage: run.py FOLDER, where FOLDER holds the Verilog and a plan.json from cocotb.rs.
"""

import json
import sys
from pathlib import Path

from cocotb_tools.check_results import get_results
from cocotb_tools.runner import get_runner

folder = Path(sys.argv[1])
plan = json.loads((folder / "plan.json").read_text())
top: str = plan["top"]
runner = get_runner("icarus")
runner.build(
    sources=sorted(folder.glob("*.v")), hdl_toplevel=top, build_dir=folder, timescale=("1ns", "1ps")
)
tests, failures = get_results(runner.test(test_module=plan["modules"], hdl_toplevel=top, seed=1))
print(f"{tests - failures} of {tests} passed")
sys.exit(1 if failures else 0)
