#!/bin/sh
# Opens a bad file as a desktop would, plays echo.dol from the launcher that shows why, uses the
# pause menu, plays again, and ends the X server while ferry is stopped as under a closed lid.
# shellcheck source=tests/launcher/display.sh
. "${0%/*}/display.sh"

launch '' --open absent.rvz
focus Games
xdotool getwindowfocus windowsize 1 1 windowsize 2000 30 windowsize 320 240
xdotool key Right Return Return
expect '480 lines'
focus echo.dol
xdotool key p Down Return Down Return
await has '*.2.state'
xdotool key shift+F11 p Up Up Return
await has '*-*.png'
cp ferry/screenshots/*.png shot.png
xdotool key p Up Return
focus Games
read -r program <"/proc/$ferry/task/$ferry/children" || true
# Mesa's software driver maps this each time that it is loaded.
[ "$(awk '$2 == "rwxp" && NF == 5' "/proc/$program/maps" | wc -l)" -le 1 ]
xdotool key Return
expect '480 lines'
focus echo.dol
xdotool keydown d
expect 'A 0, stick right'

kill -STOP "$program"
kill $server
wait $server || true
kill -CONT "$program"
ends_with 1
grep -q 'absent.rvz' log
has '*.9.state'
