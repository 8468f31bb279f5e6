#compdef etscope etscope-cli
# The words come from --help, so they match the installed version.

local -a commands reports choices
commands=(${(f)"$($words[1] --help | sed -n '/^Subcommands/,/^$/s/^  \([a-z][a-z-]*\)  */\1:/p')"})
local command=${${(M)commands:#${words[2]}:*}%%:*}
local help=$($words[1] ${command:-${commands:+overview}} --help)

if [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$(grep '^  *-' <<<$help | grep -o -- '--[a-z_-]*')"}
    return
fi
if [[ $words[CURRENT-1] == --* ]]; then
    choices=(${(s:|:)"$(grep -o -- "$words[CURRENT-1] [a-z]*|[a-z|]*" <<<$help | cut -d' ' -f2)"})
    (( $#choices )) && compadd -a choices && return
fi
if (( CURRENT == 3 )) && [[ $command == report ]]; then
    reports=(${(f)"$(sed -n '/^Reports/,/^$/s/^  \([a-z][a-z-]*\)  */\1:/p' <<<$help)"})
    _describe report reports
    return
fi
(( CURRENT == 2 )) && _describe command commands
_files
