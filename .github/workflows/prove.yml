# Proves the whole catalogue, a share of the jobs on each machine.
name: prove

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  prove:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      - uses: mamba-org/setup-micromamba@v2
      - run: make setup
      - run: target/release/bluedael prove --shard "$SHARD" --junit proofs.xml
        env:
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: proofs-${{ matrix.shard }}
          path: |
            proofs.xml
            bluedael-failures/
