#!/bin/sh
# Sourced by the scripts beside it: an X server of their own, with ferry's launcher on it.
set -eu

mkdir -p ferry
echo "$PWD/echo.dol" >ferry/folders.txt
mkfifo number text
Xvfb -displayfd 4 -noreset -screen 0 640x480x24 4>number 2>/dev/null &
server=$!
trap 'kill $server 2>/dev/null || true; cat log >&2' EXIT
read -r display <number
DISPLAY=:$display
export DISPLAY

# launch PRELOAD ARGUMENT...: the games' text is on descriptor 3.
launch() {
    preload=$1
    shift
    timeout -k 5 200 env LD_PRELOAD="$preload" ferry "$@" \
        --set window.width=320 --set window.height=240 --set sound.volume=0 >text 2>log &
    ferry=$!
    exec 3<text
}

await() {
    until "$@" >/dev/null 2>&1; do
        kill -0 "$ferry"
        sleep 0.05
    done
}

focus() {
    await xdotool search --onlyvisible --name "^$1 - ferry" windowfocus --sync
}

has() {
    [ -n "$(find ferry -name "$1")" ]
}

expect() {
    read -r line <&3
    [ "$line" = "$1" ] || { echo "expected '$1', not '$line'" && exit 1; }
}

ends_with() {
    status=0
    wait "$ferry" || status=$?
    [ $status = "$1" ]
}
