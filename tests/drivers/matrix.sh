#!/usr/bin/env bash
# Runs the tests on each GL driver that works without a GPU, on simulated AMD GPUs and under the sanitizers, and gives
# every shader to AMD's and Intel's compilers. It needs the build that tools/test.sh makes.
#
#     tests/drivers/matrix.sh [--strict] [--all] [ROW...]
#
# ROW       only the rows whose names start with this, such as zink, simulated or shaderc
# --strict  installs the drivers, and fails a row that would be skipped
# --all     also the rows for further chips, drivers and subgroup widths
#
# GLSORT_MESA_DIR names a prefix with a current Mesa (default: .cache/mesa-VERSION, which --strict fills from
# conda-forge). Each row's output stays in the build folder, under matrix/.
set -euo pipefail

# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/scripts/setup.sh"
# shellcheck source=tests/drivers/rows.sh
source "$project_root/tests/drivers/rows.sh"

# Each row is a name and a command from rows.sh. The slowest come first, so that the cores finish together.
usual_rows=(
    'emulation-simulated   simulated_suite navi21 glsort_emulation_tests [simulated]'
    'sanitizers            sanitizers'
    'api-es3.1             llvmpipe_as_es 3.1 -GL_EXT_gpu_shader5 -GL_OES_gpu_shader5'
    'algorithms-nvidia     simulated_suite navi21 glsort_simulator_tests [nvidia]'
    'simulated-navi21      simulated_features navi21 32'
    'emulation-llvmpipe    emulation_on_llvmpipe'
    'algorithms-amd        with_aco simulated_suite navi31 glsort_simulator_tests [amd]'
    'iris-tiger-lake       mesa_compiler tgl'
    'radeonsi-gcn          mesa_compiler vega10'
    'shaderc-nvidia        shaderc nvidia'
)
further_rows=(
    'simulated-vega10      simulated_features vega10 64'
    'simulated-aco-navi31  aco_features navi31'
    'simulated-aco-vega10  aco_features vega10'
    'api-gl4.3             llvmpipe_as_gl43'
    'small-device          small_device'
    'subgroups-128         subgroups_of_128'
    'latest-radeonsi       latest_radeonsi'
    'api-angle             angle'
    'api-es3.2             llvmpipe_as_es 3.2'
    'zink-4                zink 4'
    'zink-16               zink 16'
    'softpipe              softpipe'
    'traces-polaris10      simulated_traces polaris10 64'
    'traces-vega10         simulated_traces vega10 64'
    'traces-navi21         simulated_traces navi21 32'
    'traces-navi31         simulated_traces navi31 32'
    'watch-zink            watch_on_zink'
    'current-llvmpipe      current_llvmpipe'
    'installed-zink        installed_zink'
    'llvmpipe-4            llvmpipe 4'
    'llvmpipe-16           llvmpipe 16'
    'radeonsi-rdna         mesa_compiler navi21'
    'shaderc-gl4.3         shaderc gl4.3'
    'shaderc-es3.1         shaderc es3.1'
    'shaderc-amd           shaderc amd'
    'shaderc-intel         shaderc intel'
    'shaderc-minimum       shaderc minimum'
    'shaderc-phone         shaderc phone'
)

# A driver that cannot be fetched fails its own rows later.
install_drivers() {
    local fetch=$project_root/tests/drivers/fetch
    install_packages glslc
    [[ -e $aco_mesa/lib/libEGL_mesa.so.0 ]] || "$fetch-mesa.sh" "$aco_mesa" >&2 || say "Mesa 25 could not be fetched."
    $all || return 0
    install_packages libvulkan1 mesa-vulkan-drivers libxnvctrl0 patchelf
    [[ -e $latest_mesa/lib/libEGL_mesa.so.0 ]] || "$fetch-mesa.sh" "$latest_mesa" forky >&2 ||
        say "The Mesa of Debian 14 could not be fetched."
    [[ -e $angle/libEGL.so.1 ]] || "$fetch-angle.sh" "$angle" >&2 || say "ANGLE could not be fetched."
    [[ -e $mesa/lib/libEGL_mesa.so.0 || -n ${GLSORT_MESA_DIR:-} ]] ||
        micromamba create --quiet --yes --prefix "$mesa" --override-channels --channel conda-forge \
            "mesalib=$mesa_version" >&2 || say "micromamba could not install Mesa $mesa_version. Set GLSORT_MESA_DIR."
}

# run_row NAME COMMAND...
# Prints the verdict in one piece, since rows run side by side.
run_row() {
    local name=$1 log=$logs/$1.log status=0 verdict detail TIMEFORMAT='%0U %0S' user system
    shift
    # Bash would ignore `set -e` in a command on the left of `||`, but not in a job.
    { time { ("$@") >"$log" 2>&1; }; } 2>"$logs/$name.time" &
    wait $! || status=$?
    if ((status == 0)); then
        verdict=passed detail=$(grep . "$log" | tail -n 1 && sed -nE 's/^(spills|SKIPPED)/    &/p' "$log" | uniq)
    elif ((status == skip_status)) && ! $strict; then
        verdict=SKIPPED detail=$(grep -m 1 ^SKIPPED "$log" || tail -n 1 "$log")
    else
        verdict=FAILED detail="status $status"$'\n'$(sed '/^ok /d; s/^/    /' "$log" | tail -n 60)
    fi
    read -r user system <"$logs/$name.time" || true
    printf '%-8s%-22s%4d s of CPU  %s\n' "$verdict" "$name" $((user + system)) "$detail"
    echo "$verdict" >"$logs/$name.verdict"
}

strict=false all=false
while [[ ${1:-} == --strict || ${1:-} == --all ]]; do
    if [[ $1 == --strict ]]; then strict=true; else all=true; fi
    shift
done
(($# == 0)) || all=true
rows=("${usual_rows[@]}")
if $all; then rows+=("${further_rows[@]}"); fi
for prefix in "$@"; do
    [[ $'\n'$(printf '%s\n' "${rows[@]%% *}") == *$'\n'"$prefix"* ]] || {
        say "No row starts with $prefix. The rows are: ${rows[*]%% *}"
        exit 2
    }
done
[[ -x $build/glsort-test ]] || {
    say "There is no $build/glsort-test. Run tools/test.sh first."
    exit 2
}
if $strict; then install_drivers; fi

# No row may reach a real GPU. With several threads, llvmpipe's workgroups overtake each other.
unset DISPLAY WAYLAND_DISPLAY
export LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=8
use_width 8
logs=$build/matrix
mkdir -p "$logs"
names=()
for row in "${rows[@]}"; do
    read -ra words <<<"$row"
    for prefix in "${@:-}"; do
        [[ ${words[0]} == "$prefix"* ]] || continue
        if ((${#names[@]} >= ${CTEST_PARALLEL_LEVEL:-$(nproc)})); then wait -n || true; fi
        names+=("${words[0]}")
        rm -f "$logs/${words[0]}.verdict"
        run_row "${words[@]}" &
        break
    done
done
wait

declare -A tally=([passed]=0 [SKIPPED]=0 [FAILED]=0)
for name in "${names[@]}"; do
    verdict=$(cat "$logs/$name.verdict" || echo FAILED)
    tally[$verdict]=$((tally[$verdict] + 1))
done
echo "${tally[passed]} passed, ${tally[SKIPPED]} skipped, ${tally[FAILED]} failed"
((tally[FAILED] == 0))
