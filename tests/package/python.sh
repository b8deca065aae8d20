# shellcheck shell=bash disable=SC2154 # run.sh sources this file, and sets its variables.
# The parts for the Python package, and for the shared library that it holds.

quick_wheel=(--no-build-isolation --no-index -Ccmake.build-type=None -Ccmake.define.GLSORT_WERROR=ON)

build_wheel() {
    install_python_tools
    compgen -G "$work/wheel/*.whl" >/dev/null ||
        quietly "$python_tools/bin/python" -m pip wheel "${quick_wheel[@]}" -Cbuild-dir="$work/wheel-build" \
            -w "$work/wheel" "$project_root"
}

# test_python NAME REQUIREMENT [PYTEST ARGUMENT...]
# Installs into a fresh environment, which borrows moderngl and the other tools. glsort is not among those.
test_python() {
    install_packages xvfb xauth libgl1 libglx-mesa0
    local fresh=$work/$1 packages='import sysconfig; print(sysconfig.get_path("purelib"))'
    "$python_tools/bin/python" -m venv --clear --without-pip "$fresh"
    "$python_tools/bin/python" -c "$packages" >"$("$fresh/bin/python" -c "$packages")/tools.pth"
    quietly "$fresh/bin/python" -m pip install "${quick_wheel[@]}" "$2"
    quietly env -C "$fresh" xvfb-run -a bin/python -B -m pytest -q -p no:cacheprovider \
        "$project_root/bindings/python/tests" "${@:3}"
    tail -n 1 "$work/log"
}

part_python() {
    build_wheel
    test_python python "$work"/wheel/*.whl
}

part_python_git() {
    install_python_tools
    take_snapshot
    test_python python-git "git+file://$work/repository" -k "test_operations"
}

# test_python_under_wine DLL
test_python_under_wine() {
    command -v micromamba >/dev/null || fail "Python for Windows comes from conda-forge, and there is no micromamba"
    CONDA_SUBDIR=win-64 install_environment windows-python python=3.11
    local project=$work/projects/wgl
    mkdir -p "$project"
    cp -r "$project_root"/{bindings/python/glsort,tests/package/wgl_consumer.py} "$project"
    cp "$1" "$project/glsort"
    # Under Wine, Python cannot start with a file as its standard output.
    under_wine "$environments/windows-python/python.exe" "Z:$project/wgl_consumer.py" < <(:) 2>&1 | cat ||
        fail "Python did not sort under WGL"
}

# The wheel's build has BUILD_SHARED_LIBS on, so this part installs from it.
part_shared() {
    build_wheel
    local prefix=$work/shared-prefix library
    quietly cmake --install "$work/wheel-build" --prefix "$prefix" --component glsort_library
    library=$(find "$prefix" -name libglsort.so)
    [[ $(objdump -p "$library") =~ SONAME\ +libglsort\.so\.${version%.*}$'\n' ]] || fail "the soname lacks the version"
    if nm -DC --defined-only "$library" | grep -vE ' T (glsort_|glsort::(Sorter::|to_string\(|version\())'; then
        fail "the shared library exports more than its API"
    fi
    build "$work/projects/consumer" shared -DCMAKE_PREFIX_PATH="$prefix"
    check_consumer shared
    LD_LIBRARY_PATH=$(dirname "$library") check_pkg_config "$prefix"
}
