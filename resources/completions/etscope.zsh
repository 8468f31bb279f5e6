#compdef etscope etscope-cli
# The words come from --help, so they match the installed version.

local program=${(Q)words[1]/#\~/$HOME} previous=$words[CURRENT-1] help value
local entries='s/^  ([a-z][a-z-]*) +/\1:/p'
local -a commands reports names

help=$($program --help 2>/dev/null)
commands=(${(f)"$(sed -nE "/^(Subcommands|SUBCOMMANDS)/,/^\$/$entries" <<<$help)"})
if (( CURRENT > 2 && ${commands[(I)${(b)words[2]}:*]} )); then
    help=$($program $words[2] --help)
elif (( $#commands )); then
    (( CURRENT > 2 )) && help=
    help+=$'\n'$($program overview --help)
fi

if [[ $PREFIX == --*=* ]]; then
    previous=${PREFIX%%=*}
    compset -P 1 '*='
elif [[ $PREFIX == -* ]]; then
    compadd -- ${(f)"$(sed -nE 's/^ +(-., *)?(--[a-z_-]+).*/\2/p' <<<$help)"}
    return
fi

# What the previous word takes, if it is an option: FILE, N, ns|us|ms.
if [[ $previous == -[a-z_-]## ]]; then
    value=$(sed -nE "s/^ +(-., *)?${previous}(, *--[a-z]+)? ([^ ]+).*/\3/p" <<<$help | grep -m1 -E '^[A-Z]|\|')
fi
case $value in
    '') ;;
    *\|*) compadd -- ${(s:|:)value}; return ;;
    DIR) _files -/; return ;;
    FILE|PATH) _files; return ;;
    *) _message -r $value; return ;;
esac

reports=(${(f)"$(sed -nE "/^Reports/,/^\$/$entries" <<<$help)"})
names=(${words[3,CURRENT-1]})
if (( $#reports && ! ${#${(@)${(@)reports%%:*}:*names}} )); then
    _describe report reports && return
fi
(( CURRENT == 2 )) && _describe command commands
_files
