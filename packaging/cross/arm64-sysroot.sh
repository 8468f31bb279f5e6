#!/usr/bin/env bash
# usage: arm64-sysroot.sh FOLDER
# Unpacks Debian's arm64 libraries as FOLDER/sysroot. Installing them would replace some of the system's own.
set -euo pipefail
# shellcheck source=packaging/cross/debian.sh
source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

sysroot=$1/sysroot
private_apt "$1/apt" arm64
"${apt[@]}" install --yes --download-only --no-install-recommends \
    libc6-dev libstdc++6 libflatbuffers-dev libsqlite3-dev libzip-dev zlib1g-dev libdeflate-dev libsimdjson-dev \
    libcli11-dev libfmt-dev libutfcpp-dev robin-map-dev catch2 libigraph-dev >/dev/null
unpack_packages "$sysroot" "$1"/apt/archives/*.deb

# An absolute link would lead out of the sysroot.
find "$sysroot" -type l -lname '/*' -print0 | while IFS= read -r -d '' link; do
    ln -sfn "$sysroot$(readlink "$link")" "$link"
done
# Installing them would have made these links.
libraries=$sysroot/usr/lib/aarch64-linux-gnu
ln -sf "$libraries"/{blas/libblas,lapack/liblapack}.so* "$libraries"
