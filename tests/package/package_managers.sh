# shellcheck shell=bash disable=SC2154 # run.sh sources this file, and sets its variables.
# The parts for Conan and vcpkg. Each tool keeps its state in the work folder, and fetches nothing.

part_conan() (
    install_environment conan conan
    # In the checkout, `conan install` would write a CMakeUserPresets.json.
    cd "$work" || exit
    export CONAN_HOME=$work/conan-home
    local conan=$environments/conan/bin/conan shared settings
    quietly "$conan" profile detect --force
    for shared in False True; do
        settings=(--no-remote -s build_type=Debug -o "glsort/*:shared=$shared" -c tools.cmake.cmaketoolchain:generator=Ninja)
        quietly "$conan" create "$project_root" "${settings[@]}"
        quietly "$conan" install --requires "glsort/$version" "${settings[@]}" -g CMakeDeps -g CMakeToolchain \
            --output-folder "$work/conan-$shared"
        settings=(--toolchain "$work/conan-$shared/conan_toolchain.cmake" -DCMAKE_BUILD_TYPE=Debug)
        build "$work/projects/consumer" "conan-$shared/cpp" "${settings[@]}"
        check_consumer "conan-$shared/cpp"
        build "$work/projects/c_consumer" "conan-$shared/c" "${settings[@]}"
        quietly "$work/conan-$shared/c/c_consumer"
    done
)

# It takes the vcpkg in VCPKG_ROOT, or else conda-forge's.
part_vcpkg() (
    install_packages curl zip unzip
    local vcpkg=${VCPKG_ROOT:-}/vcpkg
    if [[ -z ${VCPKG_ROOT:-} ]]; then
        command -v micromamba >/dev/null || fail "vcpkg needs VCPKG_ROOT or micromamba"
        install_environment vcpkg vcpkg
        vcpkg=$environments/vcpkg/bin/vcpkg
        export VCPKG_ROOT=$environments/vcpkg/share/vcpkg
    fi
    export VCPKG_DISABLE_METRICS=1 VCPKG_FORCE_SYSTEM_BINARIES=1 VCPKG_MAX_CONCURRENCY=$CMAKE_BUILD_PARALLEL_LEVEL
    quietly "$vcpkg" install glsort --overlay-ports="$project_root/packaging/vcpkg" --binarysource=clear \
        --x-asset-sources=x-block-origin --enforce-port-checks --x-install-root="$work/vcpkg-installed" \
        --x-buildtrees-root="$work/vcpkg-trees" --x-packages-root="$work/vcpkg-packages"
    grep -qE "glsort.* -> $version\b|glsort.*@$version\b" "$work/log" || fail "the vcpkg port does not have version $version"
    build "$work/projects/consumer" vcpkg --toolchain "$VCPKG_ROOT/scripts/buildsystems/vcpkg.cmake" \
        -DVCPKG_INSTALLED_DIR="$work/vcpkg-installed"
    check_consumer vcpkg
)
