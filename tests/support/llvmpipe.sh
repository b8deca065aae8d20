# shellcheck shell=bash
# For test scripts. Source this file after tools/scripts/setup.sh.

# shellcheck disable=SC2154 # tools/scripts/setup.sh sets build_dir.
shader_cache=$(realpath -m "$build_dir")/shader-cache

# use_width LANES
# Mesa 22.3 leaves the width out of its shader cache's keys, so each width has a folder. ctest uses the one for 8.
use_width() {
    export LP_NATIVE_VECTOR_WIDTH=$(($1 * 32)) MESA_SHADER_CACHE_DIR=$shader_cache-$1
}
