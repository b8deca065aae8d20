#!/usr/bin/env bash
# The longer checks with `glsort-test watch`: glsort's own shaders, and a simulated AMD GPU against llvmpipe.
# It needs the build that tools/test.sh makes. Its output stays there, under watched/.
#
#     tests/tools/watch/run.sh [--all]
#
# --all  also a large sort and every feature of glsort, and the small faulty programs as ES
set -euo pipefail

# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../../tools/scripts/setup.sh"
# shellcheck source=tests/support/expect.sh
source "$project_root/tests/support/expect.sh"
# shellcheck source=tests/support/llvmpipe.sh
source "$project_root/tests/support/llvmpipe.sh"

build=$(realpath "$build_dir")
results=$build/watched
tool=$build/glsort-test
rm -rf "$results"
mkdir -p "$results"
unset DISPLAY WAYLAND_DISPLAY
export LIBGL_ALWAYS_SOFTWARE=1
use_width 8

# is_clean API PATH OPTION...
# Every dispatch of this sweep must be checked.
is_clean() {
    expect 0 "CLEAN: " "$tool" watch --fail-on-skip -- "$tool" sweep --fail-on-skip --api "$1" --path "$2" "${@:3}"
}

# is_clean_on_every_path OPTION...
# As ES, llvmpipe has no subgroup operations, and so only the portable path.
is_clean_on_every_path() {
    (is_clean es3.1 portable "$@" && is_clean gl4.5 portable "$@") &
    local portable=$!
    is_clean gl4.5 subgroup "$@"
    is_clean gl4.5 onesweep "$@"
    wait "$portable"
}

say "glsort's own sorts"
is_clean_on_every_path --values 4 --sizes 1000,20011,100003
if [[ ${1:-} == --all ]]; then
    is_clean_on_every_path --values 4 --sizes 2^19
    is_clean_on_every_path --key f32 --ties 100 --sizes 20011
    is_clean_on_every_path --features --sizes 1000,20011
    GLSORT_API=es3.1 expect 0 "All tests passed" "$build/glsort_watch_tests" '[any-api]'
fi

say "A scan that only waves of 64 forgive"
faulty=("$build/glsort-faulty-sort" 10000 lockstep-64)
expect 1 "within one subgroup, of 64 here" "$tool" watch --simulate vega10 -o "$results/amd.watch" -- "${faulty[@]}"
expect 1 "scan, line 27 writes" "$tool" watch -o "$results/llvmpipe.watch" -- "${faulty[@]}"
expect 1 "Dispatch 2 (scan) is the first whose output differs" "$tool" compare "$results"/{amd,llvmpipe}.watch
