#!/usr/bin/env bash
# tools/scripts/bench-report.sh DIR [PLOT.svg]
# Prints what tools/scripts/bench.sh left in DIR as Markdown tables, and plots culled depth order and u32 keys.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

if (($# < 1 || $# > 2)) || ! compgen -G "$1/*.json" >/dev/null; then
    say "usage: tools/scripts/bench-report.sh DIR [PLOT.svg], with a DIR that tools/scripts/bench.sh has filled"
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
def mean: map(ratio | log) | add / length | exp | places(2);
def size: if pow(2; log2 | round) == . then "2^\(log2 | round)" else tostring end;'

# each_report FILTER
each_report() {
    for report in "$dir"/*.json; do
        jq -r --arg title "$(<"${report%.json}.title")" "$functions$1" "$report"
    done
}

# scene_rows SCENES
# Prints the reports that have a table for each of so many scenes.
scene_rows() {
    # shellcheck disable=SC2016
    each_report "select(.tables | length == $1)"' | [.tables[].rows] |
        (transpose | to_entries[] |
            "| \(if .key == 0 then $title | ltrimstr("Wide: ") else "" end) | \(.value[0].count | size) | " +
            (.value | map("\(.gpu_ns.median | us) (\(ratio | places(2)))") | join(" | ")) + " |"),
        (select(length == 4) | add | "| | mean | **\(mean)** | | | |")'
}

echo "| Work | Count | Splats | Room | Background | Ties |"
echo "|---|--:|--:|--:|--:|--:|"
scene_rows 4

echo
echo "| Work | Count | Splats | Room |"
echo "|---|--:|--:|--:|"
scene_rows 2
jq -rs "$functions"'
    map(select(.tables | length == 2) | [.tables[].rows]) | select(length > 0) | transpose | map(add) |
    "| | mean | " + (map("**\(mean)**") | join(" | ")) + " |",
    "| | least | " + (map(map(ratio) | min | places(2)) | join(" | ")) + " |"' "$dir"/*.json

echo
echo "| Work | Count: time (ratio) |"
echo "|---|---|"
# shellcheck disable=SC2016
each_report '
    select(.tables | length == 1) | .tables[0].rows | map(select(.gpu_ns)) |
    "| \($title) | " + (map("\(.count | size): \(.gpu_ns.median | us)" +
        (if .peer_ns then " (\(ratio | places(2)))" else "" end)) | join("; ")) + " |"'

[[ -n $plot ]] || exit 0
points() {
    jq -r '.tables[0].rows[] | select(.peer_ns) | "\(.count | log2) \(.count / .gpu_ns.median) \(.count / .peer_ns.median)"' "$1"
}
gnuplot <<PLOT
\$depth << END
$(points "$dir/01.json")
END
\$keys << END
$(points "$dir/07.json")
END
set terminal svg size 720,400 font "sans,13" background "white"
set output "$plot"
set title "$(jq -r '.tables[0].renderer' "$dir/01.json")" noenhanced
set xlabel "elements"
set ylabel "billion elements a second"
set format x "2^{%g}"
set xtics 2
set grid
set key top left reverse Left
plot \$depth using 1:2 with linespoints lw 2 pt 5 lc "#d55e00" title "glsort, culled depth order of splats", \
    \$depth using 1:3 with linespoints dt 2 pt 4 lc "#d55e00" title "CUB, the same", \
    \$keys using 1:2 with linespoints lw 2 pt 7 lc "#0072b2" title "glsort, uniform u32 keys", \
    \$keys using 1:3 with linespoints dt 2 pt 6 lc "#0072b2" title "CUB, the same"
PLOT
