# shellcheck shell=bash
# Functions for the project's scripts. Source this file. Everything that it prints goes to stderr.

project_root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck disable=SC2034 # For the scripts that source this file.
build_dir=${GLSORT_BUILD_DIR:-$project_root/build}
environments=$(realpath -m "$build_dir")/environments
python_tools=$environments/python

say() {
    printf '%s\n' "$*" >&2
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        say "There is no sudo. Run this as root, then try again: $*"
        return 1
    fi
}

# A package may be a list of alternatives, as in "libcatch2-dev|catch2".
is_installed() {
    local name
    for name in ${1//|/ }; do
        [[ $(dpkg-query -W -f='${db:Status-Status} ' "$name" 2>/dev/null) =~ (^| )installed ]] && return 0
    done
    return 1
}

first_installable() {
    local name
    for name in ${1//|/ }; do
        if [[ $(LC_ALL=C apt-cache policy "$name") =~ Candidate:\ [0-9] ]]; then
            echo "$name"
            return 0
        fi
    done
    return 1
}

# A machine that has just started may be updating itself. apt has no option to wait for the lists' lock.
update_package_lists() {
    local output deadline=$((SECONDS + 600))
    until output=$(as_root env LC_ALL=C apt-get update -qq 2>&1); do
        say "$output"
        [[ $output == *"Could not get lock"* ]] && ((SECONDS < deadline)) || return 1
        sleep 5
    done
}

# install_packages PACKAGE...
# Installs those that are missing. One that this release lacks is only named, as CMake can fetch most.
install_packages() {
    if ! command -v apt-get >/dev/null; then
        say "This system has no apt. Going on as if it had the equivalents of: $*"
        return 0
    fi
    local package name missing=() names=()
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]})) || return 0

    say "Missing packages: ${missing[*]}"
    update_package_lists || say "The package lists could not be updated. Trying the old ones."
    for package in "${missing[@]}"; do
        if name=$(first_installable "$package"); then
            names+=("$name")
        else
            say "apt offers no $package. Going on without it."
        fi
    done
    ((${#names[@]})) || return 0
    say "Installing: ${names[*]}"
    as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
        install -y -qq --no-install-recommends "${names[@]}" >&2
}

# What the default build needs, and llvmpipe for machines without a GPU.
# jinja2 is for releases whose python3-glad is still glad 1.
install_build_packages() {
    install_packages g++ cmake ninja-build git ca-certificates python3-glad python3-jinja2 \
        libglfw3-dev libglm-dev libstb-dev libcli11-dev nlohmann-json3-dev 'libcatch2-dev|catch2' \
        libshaderc-dev glslang-dev spirv-tools libspirv-cross-c-shared-dev libgl-dev \
        libfmt-dev libpugixml-dev libutfcpp-dev libdrm-dev libegl1 libegl-mesa0 libgl1-mesa-dri
}

# The same, with the display and the GL loaders without which some tests are skipped.
install_test_packages() {
    install_build_packages
    install_packages xvfb xauth libgl1 libglx-mesa0 libglew-dev libegl-dev libsdl2-dev
}

# install_environment NAME REQUIREMENT...
# Makes $environments/NAME, from conda-forge if there is micromamba, and otherwise with pip.
install_environment() {
    local dir=$environments/$1
    shift
    [[ ! -f $dir/requirements || $(<"$dir/requirements") != "$*" ]] || return 0
    say "Installing into $dir: $*"
    rm -rf "$dir"
    if command -v micromamba >/dev/null; then
        micromamba create --yes --quiet --prefix "$dir" --override-channels --channel conda-forge "$@" >&2
    else
        install_packages python3-venv
        python3 -m venv "$dir"
        "$dir/bin/pip" install --quiet "$@" >&2
    fi
    echo "$*" >"$dir/requirements"
}

# What builds, tests and lints the Python package. A linter's next version may find more, so theirs are fixed.
install_python_tools() {
    install_environment "${python_tools##*/}" pip scikit-build-core moderngl pyopengl numpy pytest \
        'ruff>=0.16,<0.17' 'mypy>=1.20,<1.21'
}

# configure_project DIR [CMAKE_OPTION...]
# Release, unless an option says otherwise. An existing folder keeps its generator.
configure_project() {
    local dir=$1 generator=()
    shift
    if [[ ! -f $dir/CMakeCache.txt ]] && command -v ninja >/dev/null; then
        generator=(-G Ninja)
    fi
    cmake -S "$project_root" -B "$dir" "${generator[@]}" -DCMAKE_BUILD_TYPE=Release "$@" >&2
}

# build_targets DIR [TARGET...]
build_targets() {
    local dir=$1
    shift
    cmake --build "$dir" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" --target "${@:-all}" >&2
}

# build_project DIR [CMAKE_OPTION...]
build_project() {
    configure_project "$@" && build_targets "$1"
}
