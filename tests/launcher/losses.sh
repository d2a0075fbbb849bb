#!/bin/sh
# Plays trouble's keeper.c, and has it lose its window, and then its GPU through devices.c ($1).
# shellcheck source=tests/launcher/display.sh
. "${0%/*}/display.sh"

mkfifo devices answers
cp "$FERRY_FOLDER/tests/trouble/keeper_gamecube.dol" keeper.dol

launch '' play keeper.dol --cpu interpreter
expect 'had 0'
focus keeper.dol
xdotool keydown space
until [ "$line" = saved ]; do read -r line <&3; done
xdotool keyup space key p
await has '*.raw'
xdotool getwindowfocus windowclose
ends_with 1
has '*.9.state'

rm ferry/saves/states/*
launch "$1" play keeper.dol --cpu interpreter
expect 'had 1'
echo lose-gpu >devices
ends_with 1
ferry play keeper.dol --cpu interpreter --headless --frames 1 --load-state ferry/saves/states/*.9.state
