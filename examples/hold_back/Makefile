# Lints the example and runs its tests. It needs `bluedael`, `verilator`, `yosys`, `iverilog` and
# `vvp` on PATH.
DESIGN := verified_gcm.v hold_back.v build/rtl/*.v

.PHONY: run rtl lint alone with-core
run: lint alone with-core
	@echo PASS

rtl:
	rm -rf build/rtl
	bluedael rtl aes_gcm_stream -o build/rtl

lint: rtl
	verilator --lint-only -Wall --top-module verified_gcm $(DESIGN)
	yosys -q -p 'proc; check -assert; select -assert-none t:$$dlatch' hold_back.v

# With 7 beats the memory has one word to spare, and with 8 it has the most.
alone:
	mkdir -p build
	for beats in 7 8; do \
	    iverilog -g2005 -Phold_back_tb.MAX_BEATS=$$beats -o build/alone hold_back_tb.v hold_back.v && \
	    vvp -n build/alone || exit; \
	done

with-core: rtl
	iverilog -g2005 -s verified_gcm_tb -o build/with-core verified_gcm_tb.v $(DESIGN)
	vvp -n build/with-core
