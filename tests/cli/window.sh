#!/bin/sh
# Plays echo.dol in a window on $DISPLAY, saves and loads a state, and quits with A held down.
set -eu

id=$(ferry info echo.dol --json | sed -n 's/.*"id": "\(.*\)".*/\1/p')
mkfifo text
timeout 120 ferry play echo.dol --cpu interpreter --stats s.json --screenshot s.png >text &
exec 3<text

expect() {
    read -r line <&3
    [ "$line" = "$1" ] || { echo "expected '$1', not '$line'" && exit 1; }
}

expect '480 lines'
window=$(xdotool search --name 'echo.dol - ferry')
xdotool windowfocus --sync "$window" keydown d
expect 'A 0, stick right'
xdotool windowsize --sync "$window" 500 200 keyup d
expect 'A 0, stick at rest'
xdotool key shift+F2
until [ -e ferry/saves/states/"$id".2.state ]; do sleep 0.05; done
xdotool keydown space
expect 'A 1, stick at rest'
# Back to before A was pressed, which the game then sees again.
xdotool key F2
expect 'A 1, stick at rest'
xdotool keydown a
expect 'A 1, stick left'
xdotool key Escape
wait $!
