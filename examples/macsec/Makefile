# Lints both directions and checks them against Scapy. It needs `bluedael`, `verilator`, `yosys`,
# `iverilog` and `vvp` on PATH, and a Python with cocotb, cocotbext-axi, scapy and cryptography.
PYTHON ?= $(shell cocotb-config --python-bin)
HOLD_BACK ?= ../hold_back
DESIGN := *.v $(HOLD_BACK)/verified_gcm.v $(HOLD_BACK)/hold_back.v build/rtl/*.v

.PHONY: run rtl lint protect validate
run: lint protect validate
	@echo PASS

rtl:
	rm -rf build/rtl
	bluedael rtl aes_gcm_stream -o build/rtl

lint: rtl
	verilator --lint-only -Wall --top-module macsec_protect $(DESIGN)
	verilator --lint-only -Wall --top-module macsec_validate $(DESIGN)
	yosys -q -p 'proc; check -assert; select -assert-none t:$$dlatch' *.v

protect validate: rtl
	PYTHONDONTWRITEBYTECODE=1 $(PYTHON) tests/run.py $@ $(DESIGN)
