#!/usr/bin/env bash
# Runs the tests on each GL driver that works without a GPU, on simulated AMD GPUs and under the longer emulations,
# and gives every shader to AMD's and Intel's compilers. It needs the build that tools/test.sh makes.
#
#     tests/drivers/matrix.sh [--strict] [--all] [ROW...]
#
# ROW       only the rows whose names start with this, such as zink, simulated or radv
# --strict  installs the drivers, and fails if one is missing. Otherwise a missing driver is skipped.
# --all     also the rows that repeat another row's work on one more driver, API or width
#
# GLSORT_MESA_DIR names a prefix with a current Mesa (default: .cache/mesa-VERSION, which --strict fills from
# conda-forge). Each row's output stays in the build folder, under matrix/.
set -euo pipefail

# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/scripts/setup.sh"
# shellcheck source=tests/support/expect.sh
source "$project_root/tests/support/expect.sh"
# shellcheck source=tests/support/llvmpipe.sh
source "$project_root/tests/support/llvmpipe.sh"

mesa_version=26.2.3
mesa=${GLSORT_MESA_DIR:-$project_root/.cache/mesa-$mesa_version}
aco_mesa=$project_root/.cache/mesa-backports
angle=$project_root/.cache/angle
build=$(realpath -m "$build_dir")
logs=$build/matrix
# A row's status when its driver is not there. glsort-compile uses the same.
no_driver=3

install_drivers() {
    install_packages libegl1 libegl-mesa0 libgl1-mesa-dri libvulkan1 mesa-vulkan-drivers chromium-common libxnvctrl0 glslc
    if [[ ! -e $aco_mesa/lib/libEGL_mesa.so.0 ]]; then
        say "Unpacking the Mesa of Debian's backports in $aco_mesa"
        "$project_root/tests/drivers/fetch-mesa.sh" "$aco_mesa" >&2 || say "It could not be fetched."
    fi
    [[ -e $angle/libEGL.so.1 ]] || "$project_root/tests/drivers/fetch-angle.sh" "$angle" >&2 || say "ANGLE could not be fetched."
    if [[ -e $mesa/lib/libEGL_mesa.so.0 || -n ${GLSORT_MESA_DIR:-} ]]; then
        return
    elif command -v micromamba >/dev/null; then
        say "Installing Mesa $mesa_version in $mesa"
        micromamba create --quiet --yes --prefix "$mesa" --override-channels --channel conda-forge \
            "mesalib=$mesa_version" >&2 || say "Mesa $mesa_version could not be installed."
    else
        say "There is no micromamba to install Mesa $mesa_version with. Install it, or set GLSORT_MESA_DIR."
    fi
}

need() {
    [[ -e $1 ]] || {
        echo "there is no $1"
        exit "$no_driver"
    }
}

# Mesa falls back to llvmpipe without a word, so each row names its renderer.
need_renderer() {
    local devices
    devices=$("$build/glsort-test" devices 2>&1) || devices+=" (exit status $?)"
    [[ $devices == *"$1"* ]] || {
        printf '%s\n' "$devices" "no device is $1"
        exit "$no_driver"
    }
    export GLSORT_EXPECT_RENDERER=$1
}

# sorts_on RENDERER SUBGROUP_API WIDTH
sorts_on() {
    need_renderer "$1"
    GLSORT_EXPECT_SUBGROUP_API=$2 GLSORT_EXPECT_WIDTH=$3 "$build/glsort_sort_tests" '[core]' || exit 1
}

# use_mesa PREFIX
# Each Mesa cuts a cache's index to its own size, and another that has the index mapped then dies of SIGBUS.
use_mesa() {
    need "$1/lib/libEGL_mesa.so.0"
    shader_cache+=-$(basename "$1")
    export LD_LIBRARY_PATH=$1/lib MESA_SHADER_CACHE_DIR=$shader_cache
}

claim_gl_45() {
    export MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=450
}

use_vulkan_driver() {
    need "$1"
    export VK_ICD_FILENAMES=$1
}

llvmpipe() {
    use_width "$1"
    sorts_on llvmpipe arb "$1"
}

current_llvmpipe() {
    use_mesa "$mesa"
    need_renderer "Mesa ${mesa_version%%.*}"
    llvmpipe "$1"
}

use_zink() {
    use_mesa "$mesa"
    use_width "$1"
    use_vulkan_driver "$mesa/share/vulkan/icd.d/lvp_icd.$(uname -m).json"
    export MESA_SHADER_CACHE_DIR=$shader_cache-zink-$1 GALLIUM_DRIVER=zink
}

zink() {
    use_zink "$1"
    sorts_on zink khr "$1"
}

# zink 22.3 cannot compile an array of bool, and runs kernels with stale uniforms compiled in.
installed_zink() {
    use_width 8
    use_vulkan_driver "/usr/share/vulkan/icd.d/lvp_icd.$(uname -m).json"
    export MESA_SHADER_CACHE_DIR=$shader_cache-zink GALLIUM_DRIVER=zink
    need_renderer zink
    "$build/glsort-test" --path onesweep --sizes 100003,300007 --fail-on-skip || exit 1
    "$build/glsort-test" --path portable --values 4 --segments 20000 --sizes 10007,30011 --fail-on-skip || exit 1
}

watch_on_zink() {
    use_zink 8
    need_renderer zink
    need "$build/glsort_watch_tests"
    # This Mesa is built without ES.
    "$build/glsort_watch_tests" '~[es]' || exit 1
}

softpipe() {
    claim_gl_45
    # It allocates and frees its interpreters in every dispatch.
    export MALLOC_TRIM_THRESHOLD_=$((1 << 30)) MALLOC_MMAP_THRESHOLD_=$((1 << 25))
    GALLIUM_DRIVER=softpipe sorts_on softpipe none 0
}

swiftshader() {
    claim_gl_45
    use_vulkan_driver /usr/lib/chromium/vk_swiftshader_icd.json
    local extensions=(+GL_ARB_{compute_shader,transform_feedback2} -GL_ARB_{shader_ballot,gpu_shader_int64})
    export GALLIUM_DRIVER=zink MESA_EXTENSION_OVERRIDE=${extensions[*]}
    need_renderer SwiftShader
    "$build/glsort_emulation_tests" '[swiftshader]' || exit 1
}

# suites_on API RENDERER VERSION
suites_on() {
    export GLSORT_API=$1
    need_renderer "$2"
    expect 0 "GL version  $3" "$build/glsort-test" devices
    "$build/c_api_tests" && "$build/glsort_sort_tests" '[core],*comparator*,*BOM*' && "$build/glsort_guest_tests" || exit 1
}

llvmpipe_as_gl43() {
    use_width 8
    MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430 suites_on gl4.3 llvmpipe 4.3
}

# llvmpipe_as_es VERSION [EXTENSION_OVERRIDE...]
llvmpipe_as_es() {
    use_width 8
    MESA_GLES_VERSION_OVERRIDE=$1 MESA_EXTENSION_OVERRIDE=${*:2} suites_on "es$1" llvmpipe "OpenGL ES $1"
}

angle() {
    use_vulkan_driver "$angle/vk_swiftshader_icd.json"
    LD_LIBRARY_PATH=$angle suites_on es3.1 ANGLE "OpenGL ES 3.1"
}

emulation() {
    use_width 8
    need_renderer llvmpipe
    "$build/glsort_emulation_tests" "[matrix]$1" || exit 1
}

# need_chip CHIP TEXT...
# The device's description must hold each text.
need_chip() {
    need "$build/libglsort_simulator.so"
    local chip=$1 text
    shift
    for text in "$@"; do
        expect 0 "$text" "$build/glsort-test" devices --simulate "$chip"
    done
}

# The sizes reach each algorithm, and the last run the passes.
every_feature_on() {
    local sweep=("$build/glsort-test" --simulate "$1" --features --path all --fail-on-skip)
    "${sweep[@]}" --sizes 1000,10007,20011 || exit 1
    "${sweep[@]}" --sizes 10007 --no-single-dispatch || exit 1
}

# simulated_traces CHIP WIDTH
simulated_traces() {
    need_chip "$1" "$2 wide"
    for trace in "$project_root"/tests/traces/*.trace; do
        local against=("$build/glsort-test" --simulate "$1" --against "$trace" --fail-on-skip)
        "${against[@]}" --sizes 1000,10000,100003,2^10..2^17 --path all || exit 1
        "${against[@]}" --sizes 2^18..2^20 || exit 1
    done
}

# simulated CHIP WIDTH
simulated() {
    simulated_traces "$@"
    every_feature_on "$1"
}

# simulated_aco CHIP
# This Mesa gives waves of 64 to kernels with subgroup operations. On RDNA, the others are to have 32.
simulated_aco() {
    use_mesa "$aco_mesa"
    export AMD_DEBUG=useaco,w32cs
    need_chip "$1" ACO "KHR_shader_subgroup, 64 wide"
    every_feature_on "$1"
    env -u LIBGL_ALWAYS_SOFTWARE GLSORT_MOCK_GPU="$1" LD_PRELOAD="$build/libglsort_simulator.so" \
        "$build/glsort_simulator_tests" || exit 1
}

need_glslc() {
    need "$build/glsort-compile"
    need "$(command -v glslc || echo glslc)"
}

shaderc() {
    need_glslc
    "$build/glsort-compile" "shaderc:$1"
}

# A shader from the cache would come without statistics.
mock_gpu() {
    need "$build/glsort-compile"
    unset LIBGL_ALWAYS_SOFTWARE
    MESA_SHADER_CACHE_DISABLE=true GALLIUM_THREAD=0 INTEL_NO_HW=1 GLSORT_MOCK_GPU=$1 \
        LD_PRELOAD=$build/libglsort_simulator.so "$build/glsort-compile" "mesa:$1"
}

radv() {
    need_glslc
    local drivers=(/usr/share/vulkan/icd.d/radeon_icd.{"$(uname -m)".,}json)
    [[ -e ${drivers[0]} ]] || drivers=("${drivers[1]}")
    use_vulkan_driver "${drivers[0]}"
    MESA_SHADER_CACHE_DISABLE=true RADV_FORCE_FAMILY=navi21 "$build/glsort-compile" "radv:$1"
}

# A name, then a command. The slowest come first, so that the cores finish together.
rows=(
    'emulation-others      emulation ~[nvidia]'
    'emulation-nvidia      emulation [nvidia]'
    'simulated-navi21      simulated navi21 32'
    'simulated-vega10      simulated vega10 64'
    'api-angle             angle'
    'api-gl4.3             llvmpipe_as_gl43'
    'api-es3.1             llvmpipe_as_es 3.1 -GL_EXT_gpu_shader5 -GL_OES_gpu_shader5'
    'api-es3.2             llvmpipe_as_es 3.2'
    'zink-4                zink 4'
    'zink-16               zink 16'
    'zink-8                zink 8'
    'softpipe              softpipe'
    'simulated-aco-navi31  simulated_aco navi31'
    'simulated-aco-vega10  simulated_aco vega10'
    'simulated-navi31      simulated_traces navi31 32'
    'simulated-polaris10   simulated_traces polaris10 64'
    'watch-zink            watch_on_zink'
    'iris-tiger-lake       mock_gpu tgl'
    'current-llvmpipe-4    current_llvmpipe 4'
    'current-llvmpipe-8    current_llvmpipe 8'
    'swiftshader           swiftshader'
    'installed-zink        installed_zink'
    'radeonsi-gcn          mock_gpu vega10'
    'radeonsi-rdna         mock_gpu navi21'
    'radv-wave32           radv 32'
    'radv-wave64           radv 64'
    'llvmpipe-4            llvmpipe 4'
    'llvmpipe-8            llvmpipe 8'
    'llvmpipe-16           llvmpipe 16'
    'shaderc-nvidia        shaderc nvidia'
    'shaderc-gl4.3         shaderc gl4.3'
    'shaderc-es3.1         shaderc es3.1'
    'shaderc-amd           shaderc amd'
    'shaderc-intel         shaderc intel'
    'shaderc-software      shaderc software'
    'shaderc-minimum       shaderc minimum'
)
# These run only with --all or by name, which keeps .ci/run within its time.
second_opinions=(
    simulated-vega10 api-{angle,gl4.3,es3.2} zink-{4,8} softpipe current-llvmpipe-{4,8} llvmpipe-{4,16}
    radv-wave{32,64} shaderc-{amd,intel,software}
)

# run_row NAME COMMAND...
# Prints its verdict in one piece, since rows run side by side.
run_row() {
    local name=$1 log=$logs/$1.log start=$SECONDS status=0 verdict detail
    shift
    ("$@") >"$log" 2>&1 || status=$?
    if ((status == 0)); then
        verdict=passed detail=$(grep . "$log" | tail -n 1 && { grep '^spills' "$log" | sed 's/^/    /' || true; })
    elif ((status == no_driver)) && ! $strict; then
        verdict=SKIPPED detail=$(tail -n 1 "$log")
    else
        verdict=FAILED detail="status $status"$'\n'$(grep -v '^ok ' "$log" | tail -n 60 | sed 's/^/    /' || true)
    fi
    printf '%-8s%-22s%4d s  %s\n' "$verdict" "$name" $((SECONDS - start)) "$detail"
    echo "$verdict" >"$logs/$name.verdict"
}

strict=false all=false
while [[ ${1:-} == --strict || ${1:-} == --all ]]; do
    if [[ $1 == --strict ]]; then strict=true; else all=true; fi
    shift
done
(($# == 0)) || all=true
for prefix in "$@"; do
    [[ $'\n'$(printf '%s\n' "${rows[@]%% *}") == *$'\n'"$prefix"* ]] || {
        say "No row starts with $prefix. The rows are: ${rows[*]%% *}"
        exit 2
    }
done
for program in glsort-test glsort_sort_tests glsort_emulation_tests; do
    [[ -x $build/$program ]] || {
        say "There is no $build/$program. Run tools/test.sh first."
        exit 2
    }
done
if $strict; then install_drivers; fi

# No row may reach a real GPU. Several threads let groups overtake each other.
unset DISPLAY WAYLAND_DISPLAY
export LIBGL_ALWAYS_SOFTWARE=1 LP_NUM_THREADS=8 MESA_SHADER_CACHE_DIR=$shader_cache
mkdir -p "$logs"
names=()
for row in "${rows[@]}"; do
    read -ra words <<<"$row"
    $all || [[ " ${second_opinions[*]} " != *" ${words[0]} "* ]] || continue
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
