#!/usr/bin/env bash
# Compares llvmpipe pass by pass with each stored trace, and runs the GPU workflow's jobs with llvmpipe at two
# widths as its runners. It needs the build that tools/test.sh makes. Its output stays there, under traces/.
set -euo pipefail

# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/scripts/setup.sh"
# shellcheck source=tests/support/expect.sh
source "$project_root/tests/support/expect.sh"
# shellcheck source=tests/support/llvmpipe.sh
source "$project_root/tests/support/llvmpipe.sh"
install_packages libxml2-utils

build=$(realpath "$build_dir")
results=$build/traces
rm -rf "$results"
mkdir -p "$results"
export GLSORT_TEST=$build/glsort-test GLSORT_KINDS="keys pairs"
gpu=$project_root/.ci/gpu

# Larger sizes would take llvmpipe minutes.
use_width 8
for trace in "$project_root"/tests/traces/*.trace "$project_root"/tests/tools/glsort-test/samples/*.trace; do
    say "Against ${trace#"$project_root"/}"
    expect 0 "AGREE: " "$GLSORT_TEST" sweep --against "$trace" --device llvmpipe --path all --fail-on-skip \
        --sizes 1000,10000,100003,1000003,2^10..2^20
done

say "The GPU workflow's jobs"
sizes=(--sizes "1000,100003")
for width in 4 8; do
    use_width $width
    expect 0 "8 passed, 0 failed, 0 skipped" "$gpu" record "$results" llvmpipe-$width "${sizes[@]}"
done
expect 0 "AGREE: 2 agree" "$gpu" compare "$results" llvmpipe-4 llvmpipe-8

say "A runner that fell back to llvmpipe, and one with a wrong scan"
expect 3 "no device meets" "$gpu" record "$results" amd --device llvmpipe "${sizes[@]}"
expect 2 "amd-keys.trace: cannot be read" "$gpu" compare "$results" llvmpipe-8 amd
expect 1 "8 failed" "$gpu" record "$results" llvmpipe-faulty --inject scan:2 "${sizes[@]}"
expect 1 "pass 2 (bits 16-23), scan" "$gpu" compare "$results" llvmpipe-8 llvmpipe-faulty
xmllint --noout "$results"/*.xml
