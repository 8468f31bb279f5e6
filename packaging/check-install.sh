#!/usr/bin/env bash
# usage: check-install.sh PREFIX
# Runs the programs that are installed below PREFIX on their sample, far from the checkout.
set -euo pipefail

prefix=$(cd "$1" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

for file in doc/etscope/README.md doc/etscope/docs/numbers.md man/man1/etscope{,-cli}.1.gz \
    bash-completion/completions/etscope{,-cli} zsh/vendor-completions/_etscope mime/packages/etscope.xml \
    icons/hicolor/scalable/apps/etscope.svg; do
    [[ -s $prefix/share/$file ]] || { echo "missing: share/$file" >&2 && exit 1; }
done
desktop-file-validate "$prefix/share/applications/org.etscope.etscope.desktop"
zgrep -q '^\.SS report' "$prefix/share/man/man1/etscope-cli.1.gz"

methods=$("$prefix/bin/etscope-cli" report methods "$prefix/share/etscope/sample" --format csv 2>/dev/null)
grep -q '^decode,36,' <<<"$methods"
if ldd "$prefix/bin/etscope-cli" | grep Qt; then
    echo "etscope-cli links Qt" >&2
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
