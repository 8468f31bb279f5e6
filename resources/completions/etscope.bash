# shellcheck shell=bash
# Completion for etscope and etscope-cli. The words come from --help, so they match the installed version.

# The first word of each line in the section of the help whose title matches $1.
_etscope_section() {
    sed -nE "/^($1)/,/^\$/s/^  ([a-z][a-z-]*) .*/\1/p"
}

_etscope() {
    local program=${1/#\~/$HOME} word=$2 previous=$3 command=${COMP_WORDS[1]}
    local help commands value words=
    # Bash splits --format=csv into three words.
    [[ $word == = ]] && word=
    [[ $previous == = ]] && previous=${COMP_WORDS[COMP_CWORD - 2]}

    help=$("$program" --help 2>/dev/null)
    commands=$(_etscope_section 'Subcommands|SUBCOMMANDS' <<<"$help")
    if ((COMP_CWORD > 1)) && grep -qxF -- "$command" <<<"$commands"; then
        help=$("$program" "$command" --help 2>/dev/null)
    elif [[ -n $commands ]]; then
        ((COMP_CWORD > 1)) && help=
        help+=$'\n'$("$program" overview --help 2>/dev/null)
    fi
    # What the previous word takes, if it is an option: FILE, N, ns|us|ms.
    if [[ $previous =~ ^-[a-z_-]+$ ]]; then
        value=$(sed -nE "s/^ +(-., *)?$previous(, *--[a-z]+)? ([^ ]+).*/\3/p" <<<"$help" | grep -m1 -E '^[A-Z]|\|')
    fi

    if [[ $word == -* ]]; then
        words=$(sed -nE 's/^ +(-., *)?(--[a-z_-]+).*/\2/p' <<<"$help" | sort -u)
    elif [[ -n ${value:-} ]]; then
        [[ $value == *'|'* ]] && words=${value//|/ }
        [[ $value == FILE || $value == DIR || $value == PATH ]] || compopt +o default 2>/dev/null
    elif ((COMP_CWORD == 1)); then
        # The first word may be a path too.
        words=$commands
        compopt -o plusdirs 2>/dev/null
    else
        words=$(_etscope_section Reports <<<"$help")
        printf '%s\n' "${COMP_WORDS[@]:2:COMP_CWORD-2}" | grep -qxF -- "$words" && words=
    fi
    # Bash 3.2, which macOS has, lacks mapfile.
    read -rd '' -a COMPREPLY < <(compgen -W "$words" -- "$word") || true
}

complete -o default -F _etscope etscope etscope-cli
