#!/usr/bin/env bash
# usage: windows-sysroot.sh FOLDER
# Makes FOLDER/sysroot, with the libraries for Windows. Debian packages only zlib for MinGW, so the others are
# compiled from its source packages, or taken from its binary packages if only their headers are needed.
set -euo pipefail
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=packaging/cross/debian.sh
source "$here/debian.sh"

sysroot=$1/sysroot
sources=$1/sources
private_apt "$1/apt" "$(dpkg --print-architecture)"
mkdir -p "$sources"
cd "$sources"
"${apt[@]}" download libcli11-dev libutfcpp-dev robin-map-dev catch2 libflatbuffers-dev libz-mingw-w64-dev
unpack_packages "$sysroot" ./*.deb
for package in sqlite3 libzip libdeflate simdjson fmtlib igraph; do
    if [[ ! -d $package ]]; then
        "${apt[@]}" source "$package" >/dev/null
        mv "$package"-*/ "$package"
    fi
done
make --silent -C sqlite3 -f Makefile.linux-gcc TOP=. sqlite3.c >/dev/null

cmake -S "$here/windows-libraries" -B "$1/libraries" -G Ninja --log-level=ERROR -Wno-dev -Wno-deprecated \
    --toolchain "$here/windows.cmake" --install-prefix "$sysroot/usr" -DSOURCES="$sources" >/dev/null
cmake --build "$1/libraries" --target install
