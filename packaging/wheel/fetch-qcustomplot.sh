#!/usr/bin/env bash
# usage: fetch-qcustomplot.sh FOLDER
# Unpacks the source of Debian's QCustomPlot as FOLDER. conda-forge has no QCustomPlot, and Debian's binary
# needs a newer glibc than the wheel may.
set -euo pipefail

target=$(realpath --canonicalize-missing "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# Few systems list sources, so ask the archive that offers the binary, without changing apt's own lists.
read -r _ _ _ _ archive section _ < <(apt-cache madison libqcustomplot-dev) || {
    echo "apt knows no libqcustomplot-dev; run apt-get update, or unpack Debian's source package qcustomplot as $target" >&2
    exit 1
}
echo "deb-src $archive ${section%/*} ${section##*/}" >sources.list
mkdir -p lists/partial
apt=(apt-get -qq -o "Dir::Etc::SourceList=$scratch/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$scratch/lists" -o "Dir::Cache=$scratch" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source qcustomplot >/dev/null
mv qcustomplot-*/ "$target"
