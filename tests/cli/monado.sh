#!/bin/sh
# Plays the demo on the Monado in $MONADO, under both validation layers, on an X server that keeps its
# screen in this folder. Leaves that as screen.xwd, with ferry's own eyes.png and its log.
set -eu

libraries=$(dirname "$MONADO"/usr/lib/*/libopenxr_monado.so)
# Debian 13's programs and drivers need its own C library.
set -- "$libraries"/ld-linux*.so.* --library-path \
    "$libraries:$libraries/blas:$libraries/lapack:$libraries/pulseaudio:$MONADO/usr/lib"

# A socket's path has to be short.
XDG_RUNTIME_DIR=$(mktemp -d)
export XDG_RUNTIME_DIR XR_RUNTIME_JSON="$MONADO/usr/share/openxr/1/openxr_monado.json"
export VK_ICD_FILENAMES="$MONADO/usr/share/vulkan/icd.d/lvp_icd.json"

# With root's right to real-time priority, the service would starve everything else.
[ "$(id -u)" != 0 ] || plainly='setpriv --bounding-set -sys_nice'
SIMULATED_ENABLE=1 SIMULATED_LEFT=wmr SIMULATED_RIGHT=wmr XRT_COMPOSITOR_FORCE_XCB=1 \
    XRT_COMPOSITOR_COMPUTE=0 XRT_COMPOSITOR_SCALE_PERCENTAGE=50 XRT_NO_STDIN=1 \
    ${plainly-} timeout 420 "$@" "$MONADO/usr/bin/monado-service" >monado.log 2>&1 &
service=$!
trap 'kill $service ${player-} 2>/dev/null || true; wait; rm -rf "$XDG_RUNTIME_DIR"' EXIT

until [ -S "$XDG_RUNTIME_DIR/monado_comp_ipc" ]; do
    kill -0 $service || { cat monado.log && exit 1; }
    sleep 0.1
done

FERRY_DEBUG=1 XR_ENABLE_API_LAYERS=XR_APILAYER_LUNARG_core_validation XR_CORE_VALIDATION_EXPORT_TYPE=text \
    VK_INSTANCE_LAYERS=VK_LAYER_KHRONOS_validation VK_LOADER_DEBUG=layer \
    timeout 400 "$@" "$(command -v ferry)" play --vr --headless --cpu interpreter --screenshot eyes.png \
    --set vr.presentation=stereo >said.txt 2>&1 &
player=$!

shows_picture() {
    cp Xvfb_screen0 screen.xwd
    [ "$(tr -d '\0\377' <screen.xwd | wc -c)" -gt 60000 ]
}

until grep -qs '20 retraces have run' said.txt && shows_picture; do
    kill -0 $player || { cat said.txt && exit 1; }
    sleep 0.3
done
kill $player
wait $player
