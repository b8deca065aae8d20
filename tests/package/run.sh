#!/usr/bin/env bash
# Uses glsort from projects outside the tree, in each way and under each kind of build flag, and checks that
# they all sort to the same bytes.
#
#     tests/package/run.sh [--all | PART...]
#
# The parts are listed at the end of this file.
#
# GLSORT_BUILD_DIR names the release build to install from (default: build). It is made if it is missing.
# GLSORT_PACKAGE_DIR names a work folder to keep (default: a temporary one).
set -euo pipefail

# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../tools/scripts/setup.sh"
# shellcheck source=tests/support/llvmpipe.sh
source "$project_root/tests/support/llvmpipe.sh"
# shellcheck source=tests/package/python.sh
source "$project_root/tests/package/python.sh"
# shellcheck source=tests/package/package_managers.sh
source "$project_root/tests/package/package_managers.sh"

version=$(grep -oP 'project\(glsort VERSION \K[0-9.]+' "$project_root/CMakeLists.txt")
release_build=$(realpath -m "$build_dir")
if [[ -n ${GLSORT_PACKAGE_DIR:-} ]]; then
    work=$(realpath -m "$GLSORT_PACKAGE_DIR")
else
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
fi
export CMAKE_GENERATOR=Ninja
export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
# Every build makes the same shaders as the tests, so the driver's cache holds most of them.
use_width 8

# Optimisation and debug information take most of a build's time, and are of no use here.
quick_build=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG= -DCMAKE_UNITY_BUILD=ON)
# Game engines often build with these.
engine_flags="-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti -ffast-math"

fail() {
    echo "FAILED: $*" >&2
    exit 1
}

# Shows a command's output only if it fails.
quietly() {
    "$@" >"$work/log" 2>&1 || {
        cat "$work/log" >&2
        fail "$*"
    }
}

# build SOURCE NAME [CMAKE ARGUMENT...]
build() {
    quietly cmake -S "$1" -B "$work/$2" "${@:3}"
    quietly cmake --build "$work/$2"
}

# Builds the consumer where CMake can find no C compiler, package, library or header.
build_with_nothing_else() {
    CC=/bin/false build "$work/projects/consumer" "$@" -DGLSORT_WERROR=ON -DCMAKE_FIND_ROOT_PATH="$work/nothing" \
        -DCMAKE_FIND_ROOT_PATH_MODE_{PACKAGE,LIBRARY,INCLUDE}=ONLY -DCMAKE_FIND_ROOT_PATH_MODE_PROGRAM=NEVER
    if grep -iE '^[^/#]*(python|glad|glslc|shaderc)[^/]*=' "$work/$1/CMakeCache.txt"; then
        fail "$1 looked for a tool that a consumer should not need"
    fi
    quietly cmake --install "$work/$1" --prefix "$work/$1-prefix"
    [[ ! -e $work/$1-prefix ]] || fail "$1 installs glsort's files with the consumer's"
}

# The consumer checks each result against std::stable_sort. This also compares its digests with those of the
# first consumer that ran.
sorts_the_same() {
    quietly "$@"
    tr -d '\r' <"$work/log" | grep ' right$' | sort -u >"$work/digests" || fail "$* sorted nothing"
    [[ -e $work/first-digests ]] || cp "$work/digests" "$work/first-digests"
    diff "$work/first-digests" "$work/digests" || fail "$* gave other bytes"
    echo "$(wc -l <"$work/digests") sorts right: ${*//$work\//}"
}

check_consumer() {
    sorts_the_same "$work/$1/consumer"
    sorts_the_same "$work/$1/plugin_host"
    if nm -DC --defined-only "$work/$1/libfirst_plugin.so" | grep -E ' T (glsort::|glsort_)'; then
        fail "a shared object of $1 exports its copy of glsort"
    fi
}

check_pkg_config() {
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=$(dirname "$(find "$1" -name glsort.pc)") pkg-config --cflags --libs glsort)
    quietly g++ -std=c++17 "$work"/projects/consumer/{main,sorts}.cpp "${flags[@]}" -lEGL -o "$work/pkg-config-cpp"
    sorts_the_same "$work/pkg-config-cpp"
    quietly gcc -std=c99 -Wall -Wextra -Wpedantic -Werror "$work/projects/c_consumer/main.c" "${flags[@]}" -lEGL \
        -o "$work/pkg-config-c"
    quietly "$work/pkg-config-c"
}

# The archive is unpacked where no build has seen it, so an absolute path in it would show.
part_installed() {
    [[ -e $release_build/CMakeCache.txt ]] || quietly cmake -S "$project_root" --preset release -B "$release_build"
    quietly cmake --build "$release_build" --target glsort-test
    rm -rf "$work"/{prefix,archive,unpacked,installed,installed-c}
    quietly cmake --install "$release_build" --prefix "$work/prefix"
    # With Makefiles, CPack would first build all the tests.
    quietly cpack --config "$release_build/CPackConfig.cmake" -B "$work/archive" -D CPACK_CMAKE_GENERATOR=Ninja
    mkdir "$work/unpacked"
    tar -xzf "$work"/archive/glsort-*.tar.gz -C "$work/unpacked" --strip-components=1
    diff -r "$work/prefix" "$work/unpacked" || fail "the archive differs from the installed tree"
    rm -r "$work/prefix"
    if grep -rIlF -e "$project_root" -e "$work" "$work/unpacked"; then fail "the package names a path of this machine"; fi

    build "$work/projects/consumer" installed -DCMAKE_PREFIX_PATH="$work/unpacked"
    check_consumer installed
    build "$work/projects/c_consumer" installed-c -DCMAKE_PREFIX_PATH="$work/unpacked"
    quietly "$work/installed-c/c_consumer"
    check_pkg_config "$work/unpacked"
    quietly env -C / "$work/unpacked/bin/glsort-test" sweep --sizes 1000,10000 --key f32 --path automatic --fail-on-skip
    quietly env -C / "$work/unpacked/bin/glsort-test" sweep --simulate navi21 --sizes 1000 --fail-on-skip
}

part_subdirectory() {
    install_packages clang
    build_with_nothing_else subdirectory -DGLSORT_FOLDER="$project_root" -DCMAKE_CXX_COMPILER=clang++ "${quick_build[@]}"
    check_consumer subdirectory
}

# The repository is a snapshot of the working tree, so it has uncommitted work too.
take_snapshot() {
    rm -rf "$work/repository"
    git init -q -b main "$work/repository"
    local git=(git --git-dir="$work/repository/.git" --work-tree="$project_root")
    quietly "${git[@]}" add -A
    quietly "${git[@]}" -c user.name=test -c user.email=test@localhost commit --no-gpg-sign -m Snapshot
}

part_fetched() {
    take_snapshot
    rm -rf "$work/fetched"
    build_with_nothing_else fetched -DGLSORT_URL="file://$work/repository" -DCMAKE_CXX_COMPILER=g++ \
        "${quick_build[@]}" "$engine_flags"
    # Nothing of the sources is needed at run time.
    rm -rf "$work/fetched/_deps/glsort-src"
    check_consumer fetched
}

# Its one file holds all the library's local names, so this fails where two of them are equal.
part_amalgamation() {
    quietly cmake -S "$project_root" -B "$work/amalgamating" -DGLSORT_BUILD_{TOOLS,TESTS,EXAMPLES}=OFF
    quietly cmake --build "$work/amalgamating" --target glsort-amalgamation
    local copy=$work/projects/amalgamation
    cp -rT "$work/amalgamating/amalgamation" "$copy"
    quietly g++ -std=c++17 -Wall -Wextra -Werror -I"$copy" "$copy/glsort.cpp" "$work"/projects/consumer/{main,sorts}.cpp \
        -lEGL -o "$work/amalgamated"
    sorts_the_same "$work/amalgamated"
    if g++ -std=c++17 -ffast-math -E -I"$copy" "$copy/glsort.cpp" &>/dev/null; then
        fail "the amalgamation accepts -ffast-math"
    fi
}

# Link-time optimisation must not carry the host's -ffast-math into the library.
part_lto() {
    build_with_nothing_else lto -DGLSORT_FOLDER="$project_root" -DCMAKE_CXX_COMPILER=g++ -DCMAKE_BUILD_TYPE=Release \
        -DCMAKE_INTERPROCEDURAL_OPTIMIZATION=ON -DCMAKE_UNITY_BUILD=ON "$engine_flags"
    check_consumer lto
}

# Lays out the system's header-only libraries as their downloads would be, away from its C library's headers.
lend_headers() {
    mkdir -p "$work"/headers/{include,single_include}
    ln -sfn /usr/include/glm "$work/headers/glm"
    ln -sfn /usr/include/CLI "$work/headers/include/CLI"
    ln -sfn /usr/include/nlohmann "$work/headers/single_include/nlohmann"
    ln -sfn /usr/include/fmt "$work/headers/include/fmt"
    ln -sfn /usr/include/utf8cpp "$work/headers/source"
}

# pugixml is not header-only. Its source package comes through a private apt, which changes no setting.
lend_pugixml() (
    mkdir -p "$work"/apt/lists/partial "$work/pugixml"
    cd "$work/apt"
    # shellcheck disable=SC2016 # These are apt's variables.
    apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Identifier: Packages' \
        "Origin: $(dpkg-vendor --query Vendor)" | sort -u >sources.list
    local apt=(apt-get -o "Dir::Etc::SourceList=$PWD/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD")
    quietly "${apt[@]}" update
    quietly "${apt[@]}" source --download-only pugixml
    tar -xf pugixml_*.orig.tar.* -C "$work/pugixml" --strip-components=1
)

# Wine's server outlives a program, and must end before the next one gets another display.
under_wine() (
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    trap 'wineserver --wait' EXIT
    cd / && xvfb-run -a wine "$@"
)

install_mingw_and_wine() {
    install_packages dpkg-dev g++-mingw-w64-x86-64-posix libgl1 libglx-mesa0 wine wine64 xauth xvfb
}

part_windows_dll() {
    install_mingw_and_wine
    build "$project_root" dll --preset mingw -DGLSORT_WERROR=ON "${quick_build[@]}" -DBUILD_SHARED_LIBS=ON \
        -DGLSORT_BUILD_TOOLS=OFF
    quietly cmake --install "$work/dll" --prefix "$work/dll-prefix"
    build "$work/projects/consumer" dll-consumer --toolchain "$project_root/cmake/mingw-w64.cmake" \
        -DCMAKE_PREFIX_PATH="$work/dll-prefix"
    cp "$work/dll-prefix/bin/glsort.dll" "$work/dll-consumer"
    sorts_the_same under_wine "$work/dll-consumer/consumer.exe"
    test_python_under_wine "$work/dll-prefix/bin/glsort.dll"
}

part_windows() {
    install_mingw_and_wine
    compiles_beside windows.h x86_64-w64-mingw32-g++-posix
    lend_headers
    lend_pugixml
    build "$project_root" windows --preset mingw -DGLSORT_WERROR=ON "${quick_build[@]}" \
        -DFETCHCONTENT_SOURCE_DIR_{GLM,CLI11,FMT,NLOHMANN_JSON,UTF8CPP}="$work/headers" -DFETCHCONTENT_SOURCE_DIR_PUGIXML="$work/pugixml"
    quietly cmake --install "$work/windows" --prefix "$work/windows-prefix"
    build "$work/projects/consumer" windows-consumer --toolchain "$project_root/cmake/mingw-w64.cmake" \
        -DCMAKE_PREFIX_PATH="$work/windows-prefix"
    sorts_the_same under_wine "$work/windows-consumer/consumer.exe"
    quietly under_wine "$work/windows-prefix/bin/glsort-test.exe" sweep --sizes 1000,10000,2^18 --key f32 \
        --path automatic --fail-on-skip
    quietly under_wine "$work/windows-prefix/bin/glsort-test.exe" qualify --sizes 1000 --shard 1/50 -o "Z:$work/report"
    grep -q "AGREE: 2 agree" "$work/report/report.html" || fail "qualify left no page under Wine"
}

# compiles_beside HEADER COMPILER...
compiles_beside() {
    local order
    for order in -DPLATFORM_FIRST -UPLATFORM_FIRST; do
        quietly "${@:2}" -std=c++17 -fsyntax-only -Wall -Wextra -Werror -I"$project_root/include" "$order" \
            "-DPLATFORM_HEADER=<$1>" "$project_root/tests/package/beside_platform.cpp"
    done
}

part_headers() {
    install_packages clang libsdl2-dev libx11-dev
    compiles_beside X11/Xlib.h g++
    compiles_beside GL/glx.h clang++
    compiles_beside SDL2/SDL_syswm.h g++
}

# This builds the library alone, and runs nothing.
part_arm() {
    install_packages g++-aarch64-linux-gnu g++-arm-linux-gnueabihf
    local target
    for target in aarch64-linux-gnu arm-linux-gnueabihf; do
        build "$project_root" "$target" -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_CXX_COMPILER="$target-g++" -DGLSORT_WERROR=ON \
            -DGLSORT_BUILD_{TOOLS,TESTS,EXAMPLES}=OFF "${quick_build[@]}"
    done
}

usual_parts=(installed subdirectory fetched amalgamation shared python headers)
further_parts=(python_git conan vcpkg lto windows windows_dll arm)
case ${1:-} in
"") parts=("${usual_parts[@]}") ;;
--all) parts=("${usual_parts[@]}" "${further_parts[@]}") ;;
*) parts=("$@") ;;
esac
for part in "${parts[@]}"; do
    declare -F "part_$part" >/dev/null || fail "no part \"$part\": use ${usual_parts[*]} ${further_parts[*]}"
done

install_build_packages
install_packages libegl-dev libgl-dev pkg-config
mkdir -p "$work/projects"
cp -rp "$project_root"/tests/package/{consumer,c_consumer,own_context.h} "$work/projects"
for part in "${parts[@]}"; do
    start=$SECONDS
    "part_$part"
    echo "passed in $((SECONDS - start)) s: $part"
done
