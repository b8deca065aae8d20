# shellcheck shell=bash disable=SC2154 # tools/scripts/setup.sh sets project_root and build_dir.
# The commands behind the rows of matrix.sh. Each runs in a subshell of its own, which ends at the first failure.

# shellcheck source=tests/support/expect.sh
source "$project_root/tests/support/expect.sh"
# shellcheck source=tests/support/llvmpipe.sh
source "$project_root/tests/support/llvmpipe.sh"

mesa_version=26.2.3
mesa=${GLSORT_MESA_DIR:-$project_root/.cache/mesa-$mesa_version}
aco_mesa=$project_root/.cache/mesa-backports
latest_mesa=$project_root/.cache/mesa-forky
angle=$project_root/.cache/angle
build=$(realpath -m "$build_dir")
# The test programs and glsort-compile exit with the same status when they skip.
skip_status=77

skip() {
    echo "$*"
    exit "$skip_status"
}

need() {
    [[ -e $1 ]] || skip "there is no $1"
}

# Mesa falls back to llvmpipe without a word, so each row names its renderer.
need_renderer() {
    "$build/glsort-test" devices 2>&1 | grep -F -- "$1" || skip "no device is $1"
    export GLSORT_EXPECT_RENDERER=$1
}

# use_mesa PREFIX
# Each Mesa cuts a cache's index to its own size, and another that has the index mapped then dies of SIGBUS.
use_mesa() {
    need "$1/lib/libEGL_mesa.so.0"
    shader_cache+=-$(basename "$1")
    export LD_LIBRARY_PATH=$1/lib MESA_SHADER_CACHE_DIR=$shader_cache
}

# use_zink VULKAN_PREFIX WIDTH
use_zink() {
    shader_cache+=-zink
    use_width "$2"
    VK_ICD_FILENAMES=$1/share/vulkan/icd.d/lvp_icd.$(uname -m).json
    export VK_ICD_FILENAMES GALLIUM_DRIVER=zink
    need_renderer zink
}

# Software renderers

# core_sorts RENDERER SUBGROUP_API WIDTH
core_sorts() {
    need_renderer "$1"
    GLSORT_EXPECT_SUBGROUP_API=$2 GLSORT_EXPECT_WIDTH=$3 "$build/glsort_sort_tests" '[core]'
}

llvmpipe() {
    use_width "$1"
    core_sorts llvmpipe arb "$1"
}

current_llvmpipe() {
    use_mesa "$mesa"
    need_renderer "Mesa ${mesa_version%%.*}"
    llvmpipe 8
}

zink() {
    use_mesa "$mesa"
    use_zink "$mesa" "$1"
    core_sorts zink khr "$1"
}

watch_on_zink() {
    need "$build/glsort_watch_tests"
    use_mesa "$mesa"
    use_zink "$mesa" 8
    # This Mesa is built without ES.
    "$build/glsort_watch_tests" '~[es]'
}

# These are the sorts that zink 22.3 would break: it cannot compile an array of bool, and reuses stale uniforms.
installed_zink() {
    use_zink /usr 8
    "$build/glsort-test" --path onesweep --sizes 100003,300007 --fail-on-skip
    "$build/glsort-test" --path portable --values 4 --segments 20000 --sizes 10007,30011 --fail-on-skip
}

softpipe() {
    export GALLIUM_DRIVER=softpipe MESA_GL_VERSION_OVERRIDE=4.5 MESA_GLSL_VERSION_OVERRIDE=450
    # softpipe allocates and frees its interpreters in every dispatch.
    export MALLOC_TRIM_THRESHOLD_=$((1 << 30)) MALLOC_MMAP_THRESHOLD_=$((1 << 25))
    core_sorts softpipe none 0
}

# emulated_features NAME TEXT SIZES
# The step down to the portable path counts as a skip, and must be the only one.
emulated_features() {
    need_renderer llvmpipe
    local sweep=("$build/glsort-test" --emulate "$1")
    expect 0 "$2" "${sweep[@]}" --sizes 100
    expect 0 " 0 failed, 1 skipped" "${sweep[@]}" --features --sizes "$3"
}

small_device() {
    emulated_features small-device "128 invocations and 16384 bytes" 1000,10007,20011
}

subgroups_of_128() {
    emulated_features subgroups-128 "128 wide" 20011
}

emulation_on_llvmpipe() {
    need_renderer llvmpipe
    "$build/glsort_emulation_tests" '[matrix]'
}

# Other APIs, and the sanitizers

# use_api API RENDERER VERSION
use_api() {
    export GLSORT_API=$1
    need_renderer "$2"
    expect 0 "GL version  $3" "$build/glsort-test" devices
}

# core_suites [PROGRAM_SUFFIX]
core_suites() {
    "$build/c_api_tests${1:-}"
    "$build/glsort_sort_tests${1:-}" '[core],*comparator*,*BOM*'
    "$build/glsort_guest_tests${1:-}"
}

core_suites_on_es() {
    local skips=("OpenGL ES has no "{profiles,subroutines,"conditional rendering"} "there are no query buffers"
        "indexed draws cannot be captured" "sparse buffers need OpenGL 4.4")
    GLSORT_EXPECT_SKIPS=${skips[*]} core_suites
}

# llvmpipe_as_es VERSION [EXTENSION_OVERRIDE...]
llvmpipe_as_es() {
    export MESA_GLES_VERSION_OVERRIDE=$1 MESA_EXTENSION_OVERRIDE=${*:2}
    use_api "es$1" llvmpipe "OpenGL ES $1"
    core_suites_on_es
}

angle() {
    export VK_ICD_FILENAMES=$angle/vk_swiftshader_icd.json LD_LIBRARY_PATH=$angle
    use_api es3.1 ANGLE "OpenGL ES 3.1"
    core_suites_on_es
}

llvmpipe_as_gl43() {
    export MESA_GL_VERSION_OVERRIDE=4.3 MESA_GLSL_VERSION_OVERRIDE=430
    use_api gl4.3 llvmpipe 4.3
    GLSORT_EXPECT_SKIPS="sparse buffers need OpenGL 4.4" core_suites
}

# Under AddressSanitizer the driver compiles three times as slowly, but ctest has filled this shader cache.
sanitizers() {
    build_targets "$build" {c_api,glsort_sort,glsort_guest}_tests_sanitized
    core_suites _sanitized
}

# Simulated GPUs

# need_chip CHIP TEXT
need_chip() {
    need "$build/libglsort_simulator.so"
    expect 0 "$2" "$build/glsort-test" devices --simulate "$1"
}

# simulated_suite CHIP PROGRAM [ARGUMENT...]
simulated_suite() {
    need "$build/libglsort_simulator.so"
    need "$build/$2"
    env -u LIBGL_ALWAYS_SOFTWARE GLSORT_EXPECT_RENDERER=simulated GLSORT_MOCK_GPU="$1" \
        LD_PRELOAD="$build/libglsort_simulator.so" "$build/$2" "${@:3}"
}

# simulated_features CHIP WIDTH
# These small sorts cover the options. The rows algorithms-* reach the algorithms for large counts.
simulated_features() {
    need_chip "$1" "$2 wide"
    local sweep=("$build/glsort-test" --simulate "$1" --features --path all --fail-on-skip)
    "${sweep[@]}" --sizes 1000,10007,20011
    "${sweep[@]}" --sizes 10007 --no-single-dispatch
}

# simulated_traces CHIP WIDTH
simulated_traces() {
    need_chip "$1" "$2 wide"
    for trace in "$project_root"/tests/traces/*.trace; do
        local against=("$build/glsort-test" --simulate "$1" --against "$trace" --fail-on-skip)
        "${against[@]}" --sizes 1000,10000,100003,2^10..2^17 --path all
        "${against[@]}" --sizes 2^18..2^20
    done
}

# with_aco COMMAND...
# This Mesa gives waves of 64 to kernels with subgroup operations. w32cs gives the others waves of 32 on RDNA.
with_aco() {
    use_mesa "$aco_mesa"
    export AMD_DEBUG=useaco,w32cs
    need_chip navi31 ACO
    "$@"
}

aco_features() {
    with_aco simulated_features "$1" "KHR_shader_subgroup, 64"
    simulated_suite "$1" glsort_simulator_tests
}

# conda-forge's Mesa has no radeonsi. Debian's needs its own C library, so copies of the programs are pointed at that.
latest_radeonsi() {
    local libraries=$latest_mesa/lib copies=$build/matrix/programs
    need "$libraries/libEGL_mesa.so.0"
    need "$build/libglsort_simulator.so"
    mkdir -p "$copies"
    cp "$build"/{glsort-test,libglsort_simulator.so} "$copies"
    patchelf --set-interpreter "$libraries"/ld-linux*.so.? --force-rpath --set-rpath "$libraries" "$copies/glsort-test"
    build=$copies
    export MESA_SHADER_CACHE_DIR=$shader_cache-forky
    for chip in polaris10 vega10 navi21 navi31; do
        need_chip "$chip" ACO
        "$build/glsort-test" --simulate "$chip" --path all --values 4 --sizes 1000,20011 --fail-on-skip
    done
    "$build/glsort-test" --simulate vega10 --features --sizes 20011 --fail-on-skip
}

# Compilers

shaderc() {
    need "$(command -v glslc || echo glslc)"
    need "$build/glsort-compile"
    "$build/glsort-compile" "shaderc:$1"
}

# A shader from the cache would come without statistics.
mesa_compiler() {
    MESA_SHADER_CACHE_DISABLE=true GALLIUM_THREAD=0 INTEL_NO_HW=1 simulated_suite "$1" glsort-compile "mesa:$1"
}
