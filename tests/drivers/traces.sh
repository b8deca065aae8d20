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
tool=$build/glsort-test

# Larger sizes would take llvmpipe minutes.
use_width 8
for trace in "$project_root"/tests/traces/*.trace "$project_root"/tests/tools/glsort-test/samples/*.trace; do
    say "Against ${trace#"$project_root"/}"
    expect 0 "AGREE: " "$tool" sweep --against "$trace" --device llvmpipe --path all --fail-on-skip \
        --sizes 1000,10000,100003,1000003,2^10..2^20
done

# qualify RUNNER [OPTION...]
qualify() {
    "$tool" qualify --output "$results/$1" --device llvmpipe --thorough --fail-on-skip --sizes 1000,100003 \
        --shard 1/50 "${@:2}"
}

compare() {
    "$tool" compare "$results/$1/report.trace" "$results/$2/report.trace" --fail-on-skip \
        --junit "$results/comparison.xml" --html "$results/comparison.html"
}

say "The GPU workflow's jobs"
for width in 4 8; do
    use_width $width
    expect 0 "PASSED: glsort runs rightly on llvmpipe" qualify llvmpipe-$width
done
expect 0 "AGREE: " compare llvmpipe-4 llvmpipe-8

say "A runner that fell back to llvmpipe, and one with a wrong scan"
# The sizes are checked before the device, so this also shows that a whole thorough run fits one trace.
expect 3 "no device meets" "$tool" qualify --output "$results/amd" --thorough --device llvmpipe --require-vendor amd
expect 2 "amd/report.trace: cannot be read" compare llvmpipe-8 amd
expect 1 "FAILED: glsort did not pass" qualify faulty --inject scan:2
expect 1 "pass 2 (bits 16-23), scan" compare llvmpipe-8 faulty

say "A hang, a crash, and what the reports give away"
expect 1 "FAILED: glsort did not pass" qualify hang --inject hang:1 --timeout 5
expect 0 "hung: the sort gave no answer" grep -o "hung: [^<]*" "$results/hang/report.html"
coproc "$tool" qualify --output "$results/crash" --device llvmpipe --inject hang:1
grep -q -m 1 "^Sorting" <&"${COPROC[0]}"
kill -KILL "$COPROC_PID"
wait 2>/dev/null || true
expect 0 "the program crashed" grep -o "stopped in the part [^<]*" "$results/crash/report.html"
expect 1 "" grep -rlF -e "$build" -e "$results" "$results"/{llvmpipe-8,faulty,hang,crash}
xmllint --noout "$results"/*.xml "$results"/*/report.xml
