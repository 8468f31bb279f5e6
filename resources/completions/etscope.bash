# shellcheck shell=bash
# Completion for etscope and etscope-cli. The words come from --help, so they match the installed version.

# The first word of each line in the section of the help whose title begins with $1.
_etscope_section() {
    sed -n "/^$1/,/^\$/s/^  \([a-z][a-z-]*\) .*/\1/p"
}

_etscope() {
    local program=$1 word=$2 previous=$3 help words
    local command=${COMP_WORDS[1]}
    help=$("$program" --help 2>/dev/null)
    local commands
    commands=$(_etscope_section Subcommands <<<"$help")
    if [[ -n $commands ]]; then
        grep -qxF -- "$command" <<<"$commands" || command=overview
        help=$("$program" "$command" --help 2>/dev/null)
    fi

    if [[ $word == -* ]]; then
        words=$(grep '^  *-' <<<"$help" | grep -o -- '--[a-z_-]*')
    elif [[ $previous == --* ]]; then
        words=$(grep -o -- "$previous [a-z]*|[a-z|]*" <<<"$help" | cut -d' ' -f2 | tr '|' ' ')
    elif ((COMP_CWORD == 1)); then
        words="$commands"
        compopt -o plusdirs 2>/dev/null
    elif ((COMP_CWORD == 2)) && [[ $command == report ]]; then
        words=$(_etscope_section Reports <<<"$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "${words:-}" -- "$word")
}

complete -o default -F _etscope etscope etscope-cli
