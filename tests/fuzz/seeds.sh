#!/bin/sh
# Usage: seeds.sh BUILD FOLDER, the first as a whole path
# Gathers a small valid file for each parser, for the fuzzers to start from.
set -eu
PATH=$1:$PATH
tests=$(realpath "$(dirname "$0")/..")
mkdir -p "$2"
cd "$2"
cp -r "$1"/tests/assets/samples/. "$tests"/assets/samples/*.json "$tests"/capture/samples/*.capture \
    "$tests/../demo/tour.txt" "$1"/tests/player/echo.dol "$1"/tests/player/echo.elf .
head -c 28224 movie.str >short.str
rm movie.str
ferry convert flag.bmd flag.gltf
ferry convert tree tree.iso
truncate -s 70000 tree.iso
ferry cook tree -o cooked >/dev/null 2>&1
{ printf '\0\0\0\3\0\0\0\30\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0' && cat bank.wsys; } >banks.aaf
{ printf 'AA_<ws  \0\0\0\0\0\0\0\30\0\0\0\0>_AA' && cat bank.wsys; } >banks.baa
{ printf '\200\067\022\100' && head -c 4092 /dev/zero && cat tree.dfs; } >rom.z64
{ printf '\360\361\001\015\4\0\0\0\1\0\0\0' && head -c 400 /dev/zero; } >log.dff
{ printf 'GFYP01\377\0save' && head -c 44 /dev/zero && printf '\0\1' && head -c 8198 /dev/zero; } >save.gci
printf '[picture]\nscale = 2\n' >settings.ini

mkdir -p disc/files/a
cp tree.szs disc/files/a
ferry-author label gamecube GFYP01 Seed disc
cp echo.dol disc/sys/main.dol
head -c 32 /dev/zero >disc/sys/apploader.img
ferry-author image disc disc.iso
for ending in wdf wia gcz; do
    wit -q copy disc.iso disc.$ending
done
/usr/games/dolphin-tool convert -u dolphin -i disc.iso -o disc.rvz -f rvz -b 32768 -c zstd -l 5
ferry play echo.dol --headless --video none --cpu interpreter --frames 1 --save-state state >/dev/null
rm -r disc dolphin
