#!/usr/bin/env bash
# tools/run.sh [ARGUMENT...]
# Installs what is missing, builds glsort-test in Release, and runs it with the arguments.
set -euo pipefail
# shellcheck source=tools/scripts/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/scripts/setup.sh"

install_build_packages
configure_project "$build_dir" --log-level=WARNING
build_targets "$build_dir" glsort-test
exec "$build_dir/glsort-test" "$@"
