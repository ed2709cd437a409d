# Runs the example in Bluesim. It needs bsc on PATH, and LIBRARY set to Bluedael's bsv folder.
LIBRARY ?= ../../bsv
BSC = bsc -sim -promote-warnings ALL -steps 100000000 -steps-warn-interval 100000000 \
	+RTS -K256M -RTS -bdir build -simdir build

.PHONY: run
run:
	rm -rf build
	mkdir build
	cp "$(LIBRARY)"/*/*.bsv build
	$(BSC) -u Demo.bsv
	$(BSC) -Xc++ -O0 -e mkDemo -o build/demo
	build/demo -m 10000 | tee build/log
	grep -qx PASS build/log
