# Lints the example and runs its test. It needs `bluedael`, `verilator`, `iverilog` and `vvp` on PATH.
DESIGN := tt_um_bluedael_aes.v build/rtl/*.v

.PHONY: run
run:
	rm -rf build
	bluedael rtl aes128_byte -o build/rtl
	verilator --lint-only -Wall --top-module tt_um_bluedael_aes $(DESIGN)
	iverilog -g2005 -s host_tb -o build/host host_tb.v $(DESIGN)
	vvp -n build/host
