# Builds a LiteX SoC in Verilator, and runs firmware on it. It needs `bluedael`, `verilator`, a C++
# compiler and GCC for RISC-V on PATH, and a Python with litex, pythondata-cpu-vexriscv and cryptography.
PYTHON ?= $(shell cocotb-config --python-bin)
CROSS ?= riscv64-unknown-elf-
# The driver/ of the project, or of a delivery of aes_suite_apb.
DRIVER ?= ../../driver
# The folder that holds bluedael_litex, unless pip has installed it.
PACKAGE ?= ../../soc
# If set, a folder with NIST's KW_*.txt and KWP_*.txt, of which some cases are run too.
KEY_WRAP_VECTORS ?=

# The order of the firmware's files places its code in the cache, and so sets the figures.
export LC_ALL := C
PYTHON_RUN = PYTHONDONTWRITEBYTECODE=1 PYTHONPATH="$(PACKAGE)" "$(PYTHON)" -W ignore::SyntaxWarning
FIRMWARE_FLAGS := -O2 -march=rv32i2p0_m -mabi=ilp32 -std=c99 -ffreestanding -nostdlib -Wall -Wextra -Werror

.PHONY: run
.DELETE_ON_ERROR:

run: build/sim/Vsoc
	$(PYTHON_RUN) cases.py build/cases.c $(if $(KEY_WRAP_VECTORS),"$(KEY_WRAP_VECTORS)")
	$(CROSS)gcc $(FIRMWARE_FLAGS) -Ifirmware -Ibuild -I"$(DRIVER)" -Lbuild/generated -Tfirmware/link.ld \
	    firmware/start.S firmware/*.c build/cases.c "$(DRIVER)"/*.c -o build/firmware.elf
	$(CROSS)objcopy -O binary build/firmware.elf build/firmware.bin
	od -An -v -tx4 -w4 build/firmware.bin >build/soc_rom.init
	touch build/soc_sram.init
	cd build && sim/Vsoc | tee console.txt
	@grep -qx PASS build/console.txt

build/sim/Vsoc: soc.py dma.py sim.cpp $(wildcard $(PACKAGE)/bluedael_litex/*.py)
	rm -rf build/generated build/sim
	$(PYTHON_RUN) soc.py build/generated
	verilator --cc --exe --build -j 2 --top-module soc --Mdir build/sim -Wno-fatal -Wno-lint -Wno-style \
	    -Wno-COMBDLY -Wno-INITIALDLY -Wno-TIMESCALEMOD -Wno-UNOPTFLAT --quiet \
	    -MAKEFLAGS '-s CXX=c++ LINK=c++ AR=ar OPT_FAST=-O1 OPT_GLOBAL=-O0' build/generated/*.v "$(CURDIR)/sim.cpp"
