#!/usr/bin/env bash
# usage: check-programs.sh PREFIX
# Opens the sample with both of the programs that are installed below PREFIX, far from the checkout.
set -euo pipefail

prefix=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

sample=$prefix/share/etscope/sample
methods=$("$prefix/bin/etscope-cli" compare methods --base "$sample" --new "$sample-mended" --format csv)
grep -q '^decode,' <<<"$methods"
if ldd "$prefix/bin/etscope-cli" | grep -E '^\s*lib(Qt|igraph)'; then
    echo "etscope-cli loads the window's libraries" >&2
    exit 1
fi

# The window remembers a bundle once it has opened it.
XDG_CONFIG_HOME=$scratch QT_QPA_PLATFORM=offscreen "$prefix/bin/etscope" --sample 2>window.log &
window=$!
for _ in {1..200}; do
    if grep -qs '^recent=' etscope/etscope.conf; then
        kill "$window"
        echo "the install below $prefix opens its sample in the window and on the command line"
        exit 0
    fi
    sleep 0.1
done
kill "$window" || true
cat window.log >&2
echo "the window did not open the sample" >&2
exit 1
