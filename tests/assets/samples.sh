#!/bin/sh
# Usage: samples.sh FERRY FOLDER, both as whole paths
# Makes a small file of each format. The tests check them, and the fuzzers start from them.
set -eu
PATH=$(dirname "$1"):$PATH
here=$(dirname "$(realpath "$0")")
mkdir -p "$2"
cd "$2"
for source in "$here"/samples/*.json; do
    ferry convert "$source" "$(basename "$source" .json)"
done
ffmpeg -nostdin -v error -f lavfi -i 'testsrc2=s=48x32:r=15:d=0.4' \
    -f lavfi -i 'aevalsrc=0.4*sin(2765*t)+0.2*sin(9000*t*t)|0.5*sin(1400*t):s=18900:d=0.4' \
    -map 0 -pix_fmt yuvj420p -strict -1 movie.y4m -map 0 -frames:v 1 picture.png \
    -map 1 movie.wav -map 1 -ac 1 -t 0.1 mono.wav
for ending in dsp vag aifc afc ast brstm xa; do
    ferry convert mono.wav mono.$ending
done
ferry convert movie.y4m movie.thp
ferry convert movie.y4m movie.str
ferry convert picture.png picture.bti --encoding cmpr --levels 2
ferry convert picture.png picture.tpl --encoding c4
ferry convert picture.png picture.tim --encoding clut4
ferry convert flag.bmd flag.glb --with wave.bck
ferry convert flag.glb ground.kcl
mkdir -p waves/bank tree/stage
cp mono.wav waves/bank/7.wav
ferry convert waves bank.wsys
cp flag.bmd wave.bck tree/stage
ferry convert table.bcsv tree/table.bcsv.szs
ferry convert tree tree.arc --to rarc
for ending in u8 dfs zip; do
    ferry convert tree tree.$ending
done
for ending in szs szp mio0; do
    ferry convert tree.arc tree.$ending
done
