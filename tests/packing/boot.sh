#!/bin/bash
# Usage: boot.sh IMAGE
# Prints the greeting of a disc in Dolphin, or of a ROM in Mupen64Plus.
set -eu
export PATH=$PATH:/usr/games HOME=$PWD/home SDL_VIDEODRIVER=dummy
mkdir -p "$HOME/Logs"
if [[ $1 == *.z64 ]]; then
    set -- stdbuf -oL mupen64plus --configdir "$HOME" --emumode 1 --gfx dummy --rsp dummy \
        --audio dummy --input dummy --set 'Core[GbCameraVideoCaptureBackend1]=' "$1"
else
    set -- dolphin-emu-nogui -u "$HOME" -p headless -v Null -e "$1" \
        -C Dolphin.Analytics.Enabled=False -C 'Dolphin.DSP.Backend=No Audio Output' \
        -C Logger.Options.WriteToConsole=True -C Logger.Options.Verbosity=4 \
        -C Logger.Logs.OSREPORT=True
fi
exec 3< <(exec "$@" 2>&1)
trap 'kill -KILL $! 2>/dev/null || true' EXIT
timeout 120 grep -a -m 1 -o 'greeting: [a-z ]*' <&3
