# Runs the example in Icarus Verilog. It needs `bluedael`, `iverilog` and `vvp` on PATH.
.PHONY: run
run:
	rm -rf build
	bluedael rtl aes_round_axi -o build/rtl
	iverilog -g2005 -s link_tb -o build/link link_tb.v link_end.v build/rtl/*.v
	vvp -n build/link
