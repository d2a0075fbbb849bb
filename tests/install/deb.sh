#!/bin/sh
# Makes the package, looks at what it holds, and has its ferry compile and run echo.dol.
set -eu

root=$(mktemp -d)
trap 'rm -rf "$root"' EXIT
"$SOURCE_FOLDER/tools/make-deb" "$FERRY_FOLDER" "$PWD"
dpkg-deb --extract ferry_*.deb "$root"
cp echo.dol "$root"

for needed in libsdl2 libvulkan libc6-dev; do
    dpkg-deb --field ferry_*.deb Depends | grep -q $needed
done
(
    cd "$root/usr/share"
    ls applications/ferry.desktop icons/hicolor/scalable/apps/ferry.svg mime/packages/ferry.xml \
        bash-completion/completions/ferry zsh/vendor-completions/_ferry \
        fish/vendor_completions.d/ferry.fish doc/ferry/docs/launcher.md
    zgrep -q '^.SH THE LAUNCHER' man/man6/ferry.6.gz
)
if grep -rIlF -e "$SOURCE_FOLDER/" -e "$FERRY_FOLDER/" "$root" ||
    ldd "$root/usr/bin/ferry" | grep -F -e "$FERRY_FOLDER/" -e 'not found'; then
    exit 1
fi

set -- env -i -C "$root" HOME="$root" PATH=/usr/bin:/bin usr/bin/ferry \
    play echo.dol --headless --video none --frames 5 --stats stats.json
if unshare --map-root-user --mount true; then
    # shellcheck disable=SC2016 # The inner shell expands them.
    unshare --map-root-user --mount sh -ec \
        'mount -t tmpfs none "$FERRY_FOLDER"; mount -t tmpfs none "$SOURCE_FOLDER"; exec "$@"' sh "$@"
else
    echo "This host allows no namespace, so the checkout stays in reach."
    "$@"
fi
cp "$root/stats.json" .
