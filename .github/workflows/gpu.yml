# Qualifies real GPUs and compares their traces pass by pass. tests/drivers/traces.sh runs these commands on llvmpipe.
name: GPU

# Not on pull requests: they would run a stranger's code on the self-hosted runners.
on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  qualify:
    strategy:
      fail-fast: false
      matrix:
        runner: [nvidia, amd]
    # These actions need version 2.327.1 of the runner, or later.
    runs-on: [self-hosted, linux, "${{ matrix.runner }}"]
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - run: >-
          tools/run.sh qualify --output results/${{ matrix.runner }} --thorough --fail-on-skip
          --require-hardware --require-vendor ${{ matrix.runner }}
      # A failing runner's trace is the one that matters most.
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: traces-${{ matrix.runner }}
          path: results

  compare:
    needs: qualify
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: traces-*
          merge-multiple: true
          path: results
      - run: >-
          tools/run.sh compare results/nvidia/report.trace results/amd/report.trace --fail-on-skip
          --junit results/comparison.xml --html results/comparison.html
      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: comparison
          path: results/comparison.*
