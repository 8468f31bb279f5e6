#!/usr/bin/env bash
# usage: build.sh FOLDER
# Writes to FOLDER a wheel that holds its own libraries. Its work stays in build/wheel, so a second run
# compiles only what has changed.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd -P)
root=${here%/packaging/wheel}
work=$root/build/wheel
env=$(realpath --canonicalize-missing "$work/env")
glibc=$(sed -n 's/^sysroot_linux-64=//p' "$here/environment.txt")

if [[ $(uname -sm) != "Linux x86_64" ]]; then
    echo "no wheel was made: it can be built only on Linux for x86-64" >&2
    exit 1
fi
if ! cmp -s "$here/environment.txt" "$env/environment.txt"; then
    if ! command -v micromamba >/dev/null; then
        echo "no wheel was made: micromamba is not on PATH. It fetches the compiler and the libraries for" \
            "glibc $glibc from conda-forge; see docs/install.md" >&2
        exit 1
    fi
    rm -rf "$env" "$work/cmake"
    # The override keeps out packages that need a newer glibc.
    CONDA_OVERRIDE_GLIBC=$glibc micromamba create --yes --prefix "$env" \
        --override-channels --channel conda-forge --file "$here/environment.txt" >/dev/null
    cp "$here/environment.txt" "$env"
fi
[[ -d $work/qcustomplot ]] || "$here/fetch-qcustomplot.sh" "$work/qcustomplot"

export PATH=$env/bin:$PATH PKG_CONFIG_LIBDIR=$env/lib/pkgconfig:$env/share/pkgconfig
export CXX=$env/bin/x86_64-conda-linux-gnu-g++ CXXFLAGS="-isystem $env/include" LDFLAGS="-Wl,-rpath,$env/lib"
rm -rf "$work/plain"
python -m pip wheel "$root" --verbose --no-deps --no-build-isolation --wheel-dir "$work/plain" \
    --config-settings "build-dir=$work/cmake" \
    --config-settings "cmake.define.QCUSTOMPLOT_SOURCE_DIR=$work/qcustomplot" \
    --config-settings cmake.define.CMAKE_IGNORE_PREFIX_PATH="/;/usr;/usr/local"
python -B "$here/bundle.py" "$work"/plain/*.whl "$1" --env "$env" --glibc "$glibc" --qcustomplot "$work/qcustomplot"
