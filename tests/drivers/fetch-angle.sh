#!/usr/bin/env bash
# tests/drivers/fetch-angle.sh DIR
# Unpacks ANGLE and SwiftShader from the Chromium of Debian's main suite, so that DIR serves as LD_LIBRARY_PATH.
# In later packages, those of the security suite, ANGLE's libraries are stubs.
set -euo pipefail

target=$(realpath -m "${1:?name a folder}")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
chmod a+rx "$work"
cd "$work"

oldest=$(apt-cache madison chromium-common | awk '{ print $3 }' | sort -V | sed -n 1p)
apt-get -qq -o "APT::Sandbox::User=$(id -un)" download "chromium-common=$oldest"
dpkg --extract chromium-common_*.deb unpacked
mkdir -p "$target"
cp unpacked/usr/lib/chromium/{libEGL.so,libGLESv2.so,libvk_swiftshader.so,libvulkan.so.1,vk_swiftshader_icd.json} "$target"
ln -sf libEGL.so "$target/libEGL.so.1"
