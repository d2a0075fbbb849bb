#!/bin/bash
# Usage: dolphin.sh PROGRAM LAST [OPTION...]
# Prints the debug text of a program or a disc in Dolphin, up to a line that the pattern LAST matches.
# Dolphin's folder is ./dolphin. It writes memory cards and closes recordings only as it stops, so with
# KEEP_FILES set that is waited for. A Wii program that hooks the power button does not let it stop.
set -eu
export PATH=$PATH:/usr/games HOME=$PWD/dolphin SDL_VIDEODRIVER=dummy
mkdir -p "$HOME/Logs"
exec 3< <(exec dolphin-emu-nogui -u "$HOME" -p headless -v Null -e "$1" \
    -C Dolphin.Analytics.Enabled=False -C 'Dolphin.DSP.Backend=No Audio Output' \
    -C Dolphin.Core.EmulationSpeed=0 -C Dolphin.Core.CPUThread=False \
    -C Dolphin.Interface.UsePanicHandlers=False -C Logger.Options.WriteToConsole=True \
    -C Logger.Options.Verbosity=4 -C Logger.Logs.OSREPORT=True "${@:3}" 2>&1)
dolphin=$!
trap 'kill -KILL $dolphin 2>/dev/null || true' EXIT
while IFS= read -r -t 300 line <&3; do
    [[ $line == *'[OSREPORT]: '* ]] || continue
    line=${line#*'[OSREPORT]: '}
    line=${line%%[$'\r\e']*}
    [[ -z $line ]] || printf '%s\n' "$line"
    # shellcheck disable=SC2053
    [[ $line == $2 ]] || continue
    if [[ -n ${KEEP_FILES:-} ]]; then
        kill "$dolphin"
        timeout 120 cat <&3 >/dev/null
    fi
    exit 0
done
exit 1
