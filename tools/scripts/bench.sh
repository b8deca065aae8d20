#!/usr/bin/env bash
# tools/scripts/bench.sh DIR [DEPTHS.f32 [SPLATS [ROOM]]]
# Times glsort beside CUB on this machine's NVIDIA card, and leaves one JSON report in DIR for each row of the table
# in docs/performance.md. It needs CUB 3.2 or later. GLSORT_CUB_BENCH names a glsort-cub-bench that is already built.
# GLSORT_BENCH_ROWS is a regular expression: only the rows whose titles match it run. Those of the wide table begin
# with "Wide".
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

if (($# < 1 || $# > 4)); then
    say "usage: tools/scripts/bench.sh DIR [DEPTHS.f32 [SPLATS [ROOM]]]"
    exit 2
fi
dir=$1 depths=${2:-}
scans=(${3:+--splats-file "$3"} ${4:+--room-file "$4"})
bench=${GLSORT_CUB_BENCH:-$build_dir/glsort-cub-bench}
if [[ -z ${GLSORT_CUB_BENCH:-} ]]; then
    install_build_packages
    configure_project "$build_dir"
    build_targets "$build_dir" glsort-cub-bench || { say "The CUB benchmark needs nvcc and an NVIDIA card." && exit 3; }
fi
mkdir -p "$dir"
rows=0

# row TITLE OPTION...
row() {
    local title=$1 name
    shift
    printf -v name '%02d' $((++rows))
    [[ $title =~ ${GLSORT_BENCH_ROWS:-.} ]] || return 0
    echo "$title" >"$dir/$name.title"
    "$bench" --require-vendor nvidia --own-scratch --json "$dir/$name.json" "$@"
}

frames=(--scene all "${scans[@]}" --sizes "2^16,2^18,2^20,2^22,2^24")
culled=(--depth --cull frustum)
row "Depth order, culled" "${culled[@]}" "${frames[@]}"
row "Depth order" --depth "${frames[@]}"
row "f32 keys, \`write_indices\`" --key f32 --indices "${frames[@]}"
row "The same on \`portable\`" --key f32 --indices --path portable --scene all "${scans[@]}" --sizes 2^18,2^20,2^22
row "Depth order, culled, splats" "${culled[@]}" --scene splats "${scans[@]}" --sizes 1000,100003,700001,6100000

# Without the driver's own cache, so that these rows also show a cold start.
__GL_SHADER_DISK_CACHE=0 row "The same, turning 1° a frame" "${culled[@]}" --scene splats "${scans[@]}" --turn 1 --sizes 2^22
__GL_SHADER_DISK_CACHE=0 row "u32 keys"
__GL_SHADER_DISK_CACHE=0 row "u32 pairs" --values 4
for tuning in unknown-tuning amd-tuning; do
    row "Culled splats, \`--emulate $tuning\`" "${culled[@]}" --emulate "$tuning" --scene splats "${scans[@]}" \
        --sizes 2^16,2^18,2^20,2^22,2^24
done
row "f32 depths, \`write_indices\`" --key f32 --indices --dist depth-like --sizes 2^18,2^20,2^22,2^24
row "u32 keys, 16 varying bits" --dist low-16-bits --sizes 2^24
row "u64 keys" --key u64 --sizes 2^24
row "\`ivec2\` with a comparator" --records ivec2 --sizes 2^24
row "A tile above a depth in 45 bits, with values" --key u64 --values 4 --bits 0:45 --scene splats "${scans[@]}" --sizes 2^22
row "u32 pairs, count on the GPU" --values 4 --gpu-count --sizes 2^16
row "Pairs in segments of 8" --values 4 --segments 8 --sizes 2^22
for length in 32 256 2048 65536; do
    row "Pairs in segments of $length" --values 4 --segments "$length" --sizes 2^24
done
for path in subgroup portable; do
    row "u32 keys, path \`$path\`" --path "$path" --sizes 2^24
done
for dist in all-equal two-values few-distinct increasing decreasing low-entropy; do
    row "u32 keys, $dist" --dist "$dist" --sizes 2^24
done
large=(--sizes "2^22,2^24")
for limit in 64 4096; do
    row "The top $limit u32 keys" --outputs keys --limit "$limit" "${large[@]}"
done
row "u16 keys" --key u16 "${large[@]}"
row "u16 keys, \`write_indices\`" --key u16 --indices "${large[@]}"
row "\`scan\`" --scan "${large[@]}"
row "\`reduce\`" --reduce "${large[@]}"
for lengths in mixed 8 2048; do
    row "\`reduce\`, segments of ${lengths/mixed/mixed lengths}" --reduce --segments "$lengths" "${large[@]}"
done
for length in 1 8 1000; do
    row "\`find_runs\`, mean length $length" --runs --run-keys --run-length "$length" "${large[@]}"
done
row "Compaction" --function stored --bits 0:0 "${large[@]}"
row "u32 keys, with outputs" --outputs both "${large[@]}"
row "u32 pairs, with outputs" --values 4 --outputs both "${large[@]}"
splats=(--scene splats "${scans[@]}" "${large[@]}")
row "Depth order, culled, 3 objects" "${culled[@]}" --objects 3 "${splats[@]}"
row "Depth order, culled by radii" "${culled[@]}" --radii "${splats[@]}"
row "Depth order, culled, 4 instances" "${culled[@]}" --instances 4 --scene splats "${scans[@]}" --sizes 2^20,2^22
row "Depth order, culled, triangles" "${culled[@]}" --camera 0 --primitive triangles "${large[@]}"
row "Depth order, culled, quads" "${culled[@]}" --camera 0 --primitive quads --sizes 2^21,2^22,2^23
row "Pairs in segments of 1024, with outputs" --values 4 --segments 1024 --outputs both "${large[@]}"
row "The first 32 of each" --values 4 --segments 1024 --outputs both --limit 32 "${large[@]}"
row "Culled depth order by a key function" --function depth --descending "${splats[@]}"

wide=(--scene "splats,room" "${scans[@]}")
row "Wide: large frames" "${culled[@]}" "${wide[@]}" --sizes 17000000,2^25,2^26
row "Wide: a narrow view" "${culled[@]}" --fov 12 "${wide[@]}" --sizes 2^20,2^22,2^24
row "Wide: 16-bit depths" "${culled[@]}" --key-bits 16 "${wide[@]}" --sizes 2^20,2^22,2^24
row "Wide: a stride of 64 bytes" "${culled[@]}" --stride 64 "${wide[@]}" --sizes 2^20,2^22
row "Wide: f32 depths with values" --key f32 --values 4 "${wide[@]}" --sizes 2^20,2^22,2^24,2^26
row "Wide: f32 depths alone" --key f32 "${wide[@]}" --sizes 2^22,2^24,2^26
row "Wide: Morton codes of 30 bits, \`write_indices\`" --indices --bits 0:30 "${wide[@]}" --sizes 2^18,2^20,2^22,2^24
row "Wide: grid cells of 21 bits, \`write_indices\`" --indices --bits 0:21 "${wide[@]}" --sizes 2^16,2^18,2^20,2^22,2^24
row "Wide: tiles above depths in 45 bits, with values" --key u64 --values 4 --bits 0:45 "${wide[@]}" --sizes 2^20,2^22,2^24

if [[ -n $depths ]]; then
    row "f32 keys, the depths file" --key f32 --keys-file "$depths"
    repeated=$(mktemp --suffix=.f32)
    trap 'rm -f "$repeated"' EXIT
    while (($(stat -c %s "$repeated") < 4 << 24)); do cat "$depths" >>"$repeated"; done
    truncate -s $((4 << 24)) "$repeated"
    row "f32 keys, the depths file repeated" --key f32 --keys-file "$repeated"
fi
