#!/usr/bin/env bash
# tools/bench-report.sh DIR [PLOT.svg]
# Prints what tools/bench.sh left in DIR as Markdown tables, and plots the first two rows.
set -euo pipefail
# shellcheck source=tools/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

if (($# < 1 || $# > 2)) || [[ ! -f $1/02.json ]]; then
    say "usage: tools/bench-report.sh DIR [PLOT.svg], with a DIR that tools/bench.sh has filled"
    exit 2
fi
dir=$1 plot=${2:-}
install_packages jq gnuplot-nox

# shellcheck disable=SC2016 # jq's variables.
functions='
def places($n): (. * pow(10; $n) | round | tostring) as $digits | ("0" * ($n + 1 - ($digits | length)) // "") + $digits
    | .[:-$n] + "." + .[-$n:];
def us: if . < 1e5 then . / 1e3 | places(1) else . / 1e3 | round | tostring end;
def ratio: .peer_ns.median / .gpu_ns.median;
def size: if pow(2; log2 | round) == . then "2^\(log2 | round)" else tostring end;
def spread: (.greatest - .least) / .median * 100 | round;'

echo "| Work | Count | glsort, µs | Spread | CUB, µs | Ratio | Copy, µs | CPU, µs |"
echo "|---|--:|--:|--:|--:|--:|--:|--:|"
for report in "$dir"/*.json; do
    jq -r --arg title "$(<"${report%.json}.title")" "$functions"'
        .tables[0].rows | map(select(.peer_ns)) |
        (to_entries[] | .key as $line | .value |
            "| \(if $line == 0 then $title else "" end) | \(.count | size) | \(.gpu_ns.median | us) | \(.gpu_ns | spread)% | " +
            "\(.peer_ns.median | us) | \(ratio | places(2)) | \(.copy_ns.median | us) | \(.cpu_ns.median / 1e3 | round) |"),
        (select(length > 1) | "| | mean | | | | **\(map(ratio | log) | add / length | exp | places(2))** | | |")' "$report"
done

[[ -n $plot ]] || exit 0
points() {
    jq -r '.tables[0].rows[] | select(.peer_ns) | "\(.count | log2) \(.count / .gpu_ns.median) \(.count / .peer_ns.median)"' "$1"
}
gnuplot <<PLOT
\$keys << END
$(points "$dir/01.json")
END
\$pairs << END
$(points "$dir/02.json")
END
set terminal svg size 720,400 font "sans,13" background "white"
set output "$plot"
set title "$(jq -r '.tables[0].renderer' "$dir/01.json"): uniform u32" noenhanced
set xlabel "elements"
set ylabel "billion elements a second"
set format x "2^{%g}"
set xtics 2
set grid
set key top left reverse Left
plot \$keys using 1:2 with linespoints lw 2 pt 7 lc "#0072b2" title "glsort, keys", \
    \$keys using 1:3 with linespoints dt 2 pt 6 lc "#0072b2" title "CUB, keys", \
    \$pairs using 1:2 with linespoints lw 2 pt 5 lc "#d55e00" title "glsort, pairs", \
    \$pairs using 1:3 with linespoints dt 2 pt 4 lc "#d55e00" title "CUB, pairs"
PLOT
