#!/usr/bin/env bash
# tests/tools/simulator/tool.sh GLSORT_TEST FOLDER
# What glsort-test says and writes under --simulate.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/scripts/setup.sh"
# shellcheck source=tests/support/expect.sh
source "$project_root/tests/support/expect.sh"

tool=$(realpath "$1")
mkdir -p "$2"
cd "$2"
rm -f run.*

expect 2 "polaris10, vega10, navi21, navi31" "$tool" --simulate navi99
expect 3 "no device meets" "$tool" --simulate navi21 --require-hardware
expect 3 "The simulator stopped" env GLSORT_SIMULATOR_SEED=x "$tool" --simulate navi21
expect 2 "a simulated GPU does not have" "$tool" bench --simulate navi21 --tune
expect 0 "VGPRs" "$tool" bench --simulate navi21 --sizes 1000

expect 0 "1000           -            -" "$tool" record --simulate navi21 --sizes 1000 -o run.trace \
    --json run.json --junit run.xml --html run.html
for file in run.{trace,json,xml,html}; do
    expect 0 simulated grep -o "navi21, simulated" "$file"
done
expect 0 '"gpu_nanoseconds": null' cat run.json
expect 0 "it has no times" grep -o "it has no times" run.html
expect 0 "AGREE: 1 agree" "$tool" compare "$project_root/tests/traces/nvidia-h100-keys.trace" run.trace

for chip in vega10 navi21; do
    inject=("$tool" --simulate "$chip" --sizes 5000 --inject)
    expect 1 "a race in shared memory" "${inject[@]}" dropped-barrier:1
    expect 1 "pass 1 (bits 8-15), scatter" "${inject[@]}" lane-mask:1
done
# 32-bit keys have no pass 7, so this shows that the rest of the injection is no fault.
expect 2 "PASSED" "${inject[@]}" lane-mask:7
