name: CI

on:
  pull_request:
  push:
    branches: [main]
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.event_name }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  # The build, the tests, the lint and the sanitizers. The nightly run adds more drivers and platforms.
  linux:
    runs-on: ubuntu-latest
    # The driver matrix expects this release's Mesa and compilers.
    container: debian:12
    timeout-minutes: ${{ github.event_name == 'schedule' && 240 || 60 }}
    steps:
      # Without git, the checkout would be no repository.
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates
      - uses: actions/checkout@v6
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
          generate-run-shell: false
      - run: .ci/run ${{ github.event_name == 'schedule' && '--all' || '' }}

  msvc:
    runs-on: windows-latest
    timeout-minutes: 45
    env:
      CC: cl
      CXX: cl
    steps:
      - uses: actions/checkout@v6
      - uses: ilammy/msvc-dev-cmd@v1
      # glad generates its loader with it.
      - run: python -m pip install jinja2
      - run: .ci/without-gpu
        shell: bash
