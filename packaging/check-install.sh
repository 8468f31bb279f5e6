#!/usr/bin/env bash
# usage: check-install.sh PREFIX
# Checks the files, completions and programs that are installed below PREFIX, far from the checkout.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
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
for command in overview report export sql compare inspector; do
    zgrep -qx "\\.SS $command" "$prefix/share/man/man1/etscope-cli.1.gz"
done

# usage: completes EXPECTED PROGRAM WORD...
completes() {
    local found
    found=$(PATH=$prefix/bin:$PATH bash -c 'source "$0"; COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        _etscope "$1" "${COMP_WORDS[$# - 1]}" "${COMP_WORDS[$# - 2]}"; echo "${COMPREPLY[*]}"' \
        "$prefix/share/bash-completion/completions/$2" "${@:2}")
    [[ $found == "$1" ]] || { echo "'${*:2}' completes to '$found', not '$1'" >&2 && exit 1; }
}
completes inspector etscope-cli ins
completes --version etscope-cli --v
completes op-types etscope-cli report --top 3 op-
completes module-tree etscope-cli compare module-
completes --session etscope-cli export --se
completes cycles etscope-cli compare --new-tick c
completes --sample etscope --s
completes --base etscope --b
completes size etscope-cli compare si
completes change etscope-cli compare size --sort c

"$here/check-programs.sh" "$prefix"
