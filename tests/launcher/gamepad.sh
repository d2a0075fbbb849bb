#!/bin/sh
# From the launcher to a game and back with a gamepad alone, which devices.c ($1) provides.
# shellcheck source=tests/launcher/display.sh
. "${0%/*}/display.sh"

mkdir home
printf 'Lives\n04002F00 00000063\n' >home/codes.txt
export HOME="$PWD/home"
mkfifo devices answers

work() {
    echo "$* done" >devices
    timeout 120 cat answers
}

# The launcher takes no notice of a gamepad for its first half second.
await_launcher() {
    focus Games
    sleep 0.5
}

launch "$1"
await_launcher
work plug dpright a
work dpdown dpdown dpdown a dpright b # Settings: PAL
work dpdown a a a a y b b             # Controls: Y is A, and the menus keep their own
work dpdown a a a dpup a b            # Mods: codes.txt
work dpdown dpdown a                  # Play
expect '528 lines'
work hold+y
expect 'A 1, stick at rest'
work lose-device hold
expect 'A 0, stick at rest'
await grep -q 'GPU was reset' log

work plug back+start dpdown a a # A second gamepad saves a state.
await has '*.1.state'
work unplug dpup a # The first goes, which opens the menu: Quit
await_launcher
work lose-surface dpdown dpdown a a # Save states: the first
work hold+y
expect 'A 1, stick at rest' # And not its first line.
work back+start dpup a
await_launcher
echo 'b b dpright dpright a' >devices
ends_with 0
grep -q 'chosen in the launcher' log
grep -q 'vkQueuePresentKHR failed' log
