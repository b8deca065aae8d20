#!/usr/bin/env bash
# tools/test.sh [CMAKE_OPTION...]
# Installs what is missing, builds everything in Release, and runs the tests.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/scripts/setup.sh"

install_test_packages
build_project "$build_dir" -DGLSORT_BUILD_TOOLS=ON -DGLSORT_BUILD_TESTS=ON "$@"
ctest --test-dir "$build_dir" --output-on-failure --no-tests=error --output-junit ctest.xml \
    --parallel "${CTEST_PARALLEL_LEVEL:-$(nproc)}"
