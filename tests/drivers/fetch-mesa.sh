#!/usr/bin/env bash
# tests/drivers/fetch-mesa.sh DIR
# Unpacks the Mesa of Debian's backports, whose radeonsi has the ACO compiler, so that DIR/lib serves as
# LD_LIBRARY_PATH. The system's packages and apt's sources stay as they are.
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
echo "deb ${mirror:?apt knows no mirror of Debian} $release-backports main" >sources.list
mkdir -p lists/partial none
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
    -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
packages=(mesa-libgallium libegl-mesa0 libgbm1 libdrm2 libdrm-amdgpu1 libdrm-intel1)
"${apt[@]}" download "${packages[@]/%//$release-backports}"

for package in *.deb; do
    dpkg --extract "$package" unpacked
done
mkdir -p "$target"
rm -rf "${target:?}/lib"
mv unpacked/usr/lib/*-linux-gnu* "$target/lib"
