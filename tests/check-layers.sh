#!/usr/bin/env bash
# Fails on an include against the order of the folders, on a command-line flag in model/,
# and on SQL outside the folders that may hold it.
# model is one CMake target, so the build cannot enforce this. docs/architecture.md gives the reasons.
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"
status=0

# refuse REASON FOLDER GREP-ARGUMENT...: prints each matching line.
refuse() {
    local reason=$1 folder=$2
    shift 2
    if grep -rnP --include='*.h' --include='*.cpp' "$@" "$folder" | sed "s#\$#  <- $reason#"; then
        status=1
    fi
}

# only FOLDER ALLOWED: besides its own files, FOLDER includes only paths that start with one of ALLOWED.
only() {
    refuse "$1 may include only ${2:-itself}" "$1" -e "^\\s*#\\s*include \"(?!$1/|schemas/${2:+|$2})"
}

layers=$(cd model && echo */)
if [[ $layers != 'base/ display/ exports/ loading/ queries/ records/ reports/ store/' ]]; then
    echo "model/ has the folders $layers; give a new one its place in this check"
    status=1
fi

only model/base ''
only model/records 'model/base/'
only model/store 'model/(base|records)/'
only model/queries 'model/(base|records|store)/'
only model/loading 'model/(base|records|store|queries)/'
only model/reports 'model/(base|records|store|queries)/'
only model/display 'model/(base|records|store|queries|reports)/'
only model/exports 'model/(base|records|store|queries|reports|display)/'
only parsers 'model/(base|records|loading)/'
only views 'model/(?!loading/)|model/loading/load\.h'
only views/widgets 'model/(?!loading/)'
only app 'parsers/|views/|model/(?!loading/)|model/loading/load\.h'

for folder in model/{base,records,display} model/reports/{named,derived,compare,table} model/exports/{files,html,text} \
    parsers views app; do
    refuse "hand SQL to model/queries" "$folder" -e '\b(FROM|INTO|UPDATE) et_|[dD]atabase\(\)'
done

# A front end words each Action of model/base/remedy.h. The exceptions are CSS: var(--name) and --name:.
refuse 'model/ names no command-line flag' model -e '(?:"(?:[^"]*[\s(])?|//.*\s)(?<!var\()--[a-z{][\w{}-]*+(?!:)'

exit $status
