#!/bin/sh
# usage: wine.sh PROGRAM [ARGUMENT...]
# Runs a Windows program in a Wine installation of its own, build/windows/wine. It needs no PATH and no display.
root=$(cd "${0%/*}/../.." && pwd)
unset DISPLAY
# Wine decodes arguments and file names by the locale. The overrides keep it from offering Mono and Gecko.
export LC_ALL=C.UTF-8 WINEPREFIX="$root/build/windows/wine" WINEDEBUG=-all WINEDLLOVERRIDES=mscoree,mshtml=
exec /usr/lib/wine/wine64 "$@"
