# make          builds target/release/bluedael, installs its tools, and delivers CORE into dist/
# make test     runs the tests; STRICT=1 fails on any skip, and CORES=a,b narrows them
# make prove    proves the whole catalogue
# make rtl      regenerates rtl/ from bsv/ (needs bsc)
# make lint     checks the Rust and the Python
# make bench    holds `encrypt` to the speed of the bare simulator

CORE ?= aes_round
CARGO ?= cargo
export STRICT CORES

RELEASE := $(CARGO) run --locked --release --quiet --
# A dev build reads the checkout, and so follows edits to the hardware without being rebuilt.
DEV := $(CARGO) run --locked --quiet --

.PHONY: all build setup test prove rtl lint bench clean
.NOTPARALLEL:

all: setup
	$(RELEASE) deliver $(CORE) -o dist/$(CORE)

build:
	$(CARGO) build --locked --release

setup: build
	$(RELEASE) setup

test:
	$(CARGO) test --locked --workspace --no-run
	$(DEV) setup --dev
	$(CARGO) test --locked --workspace --no-fail-fast

prove: setup
	$(RELEASE) prove

rtl:
	$(DEV) rebuild

lint:
	$(CARGO) fmt --all --check
	$(CARGO) clippy --locked --workspace --all-targets -- -D warnings
	tools=$$($(DEV) setup --dev --print-path) && PATH="$$tools:$$PATH" && \
	    ruff check && ruff format --check && mypy

bench: setup
	$(CARGO) bench --locked --bench throughput

clean:
	rm -rf target dist
