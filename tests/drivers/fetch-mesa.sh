#!/usr/bin/env bash
# tests/drivers/fetch-mesa.sh DIR [RELEASE]
# Unpacks the Mesa of Debian's backports, whose radeonsi has the ACO compiler, so that DIR/lib serves as
# LD_LIBRARY_PATH. With a later release of Debian, it unpacks that one's Mesa with all that it loads, the C library
# included. The system's packages and apt's sources stay as they are.
set -euo pipefail

target=$(realpath -m "${1:?name a folder}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
cd "$work"

# shellcheck source=/dev/null
release=$(source /etc/os-release && echo "$VERSION_CODENAME")
# shellcheck disable=SC2016 # apt expands it.
mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' "Codename: $release" | sed -n 1p)
echo "deb ${mirror:?apt knows no mirror of Debian} ${2:-$release-backports} main" >sources.list
mkdir -p lists/partial none
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
if (($# > 1)); then
    # With an empty status, apt takes nothing to be installed.
    touch status
    "${apt[@]}" -o "Dir::State::Status=$work/status" -o "Dir::Cache::Archives=$work" \
        install --download-only --no-install-recommends libegl-mesa0 libegl1
else
    packages=(mesa-libgallium libegl-mesa0 libgbm1 libdrm2 libdrm-amdgpu1 libdrm-intel1)
    "${apt[@]}" download "${packages[@]/%//$release-backports}"
fi

for package in *.deb; do
    dpkg --extract "$package" unpacked
done
mkdir -p "$target"
rm -rf "${target:?}/lib"
mv unpacked/usr/lib/*-linux-gnu* "$target/lib"
