"""What the section `commands` times, as lines for the shell."""

FFMPEG = "ffmpeg -nostdin -v error"
PLAY = "ferry play --headless"
UNSEEN = f"{PLAY} --video none"
FIRST = f"{UNSEEN} --cpu interpreter --frames 1"
COLD = "XDG_CACHE_HOME=$PWD/out"
CAPTURE = f"{PLAY} in/demo.capture --frames 1"
PACK_DISC = "ferry pack in/disc/files --target gamecube --small 0 --executable $BUILD/demo/demo.dol"
DOLPHIN = "dolphin-tool convert -u user"
PICTURE = "mandelbrot=s={0}x{0},noise=alls=5:allf=t"
DXT1 = "-define dds:mipmaps=0 -define dds:compression=dxt1"
SOUND = "anoisesrc=c=pink:r=44100:seed=1"
MOVIE = "testsrc2=s=320x240:r=15:d=$((20 * SCALE)),noise=alls=6:allf=t"

# How each of the files in `in` is made, as `$@`.
RECIPES = {
    "picture.dds": f"{FFMPEG} -f lavfi -i {PICTURE.format(1536)},tile=1x$SCALE -frames 1 out/a.bmp;"
                   f"convert out/a.bmp {DXT1} $@",
    "sound.wav": f"{FFMPEG} -f lavfi -i {SOUND} -t $((200 * SCALE)) -ac 2 $@",
    "mono.wav": f"{FFMPEG} -i in/sound.wav -ac 1 $@",
    "sound.brstm": "ferry convert in/sound.wav $@",
    "sound.afc": "ferry convert in/sound.wav $@",
    "sound.aifc": "ferry convert in/mono.wav $@",
    "movie.wav": f"{FFMPEG} -i in/sound.wav -t $((20 * SCALE)) -ar 37800 $@",
    "movie.y4m": f"{FFMPEG} -f lavfi -i {MOVIE} -pix_fmt yuv420p $@  # Beside in/movie.wav",
    "movie.thp": "ferry convert in/movie.y4m $@",
    "movie.str": "ferry convert in/movie.y4m $@",
    "table.bcsv": "ferry convert in/table.json $@",
    "program.bin": "for _ in $(seq $SCALE); do head -c 8M $BUILD/ferry; done >$@",
    "program.szs": "ferry convert in/program.bin $@",
    "assets": f"mkdir -p $@/Music; {FFMPEG} -f lavfi -i {PICTURE.format(512)} -frames "
              f"$((24 * SCALE)) $@/%d.png; {FFMPEG} -i in/sound.wav -t $((60 * SCALE)) -f segment "
              "-segment_time 15 $@/Music/%d.wav",
    "textures": "mkdir $@; ferry convert in/assets/1.png out/a.bti --encoding cmpr; "
                "for n in $(seq $((60 * SCALE))); do cp out/a.bti $@/$n.bti; done",
    "textures.arc": "ferry convert in/textures $@ --to rarc",
    "small": "mkdir $@; head -c $((6 * SCALE))M in/disc.iso | split -a 4 -b 3000 - $@/",
    "files.arc": "ferry convert in/disc/files $@ --to u8",
    "files.iso": "ferry convert in/disc/files $@",
    "files.zip": "bsdtar -acf $@ --options zip:compression-level=1 -C in/disc files",
    "disc.iso": f"{PACK_DISC} -o out; mv out/demo.iso $@",
    "disc.gcz": f"{DOLPHIN} -i in/disc.iso -o $@ -f gcz -b 32768",
    "disc.rvz": f"{DOLPHIN} -i in/disc.iso -o $@ -f rvz -b 131072 -c zstd -l 1",
    "disc.xdelta": "cat in/disc.iso in/movie.wav >out/a; xdelta3 -1 -s in/disc.iso out/a $@",
    "demo.state": f"{UNSEEN} --cpu interpreter --frames 100 --save-state $@",
    "demo.capture": f"{PLAY} --cpu interpreter --frames 100 --capture $@",
}


def convert(source: str, ending: str, options: str = "") -> str:
    return f"ferry convert in/{source} out/a.{ending} {options}"


def ffmpeg(source: str, ending: str, options: str = "") -> tuple[str, str]:
    return "ffmpeg", f"{FFMPEG} -i in/{source} {options} out/a.{ending}"


def decode(source: str, ending: str) -> tuple[str, str, str, str]:
    kind = source.rpartition(".")[2]
    beside = "-strict -1 out/a.wav" if ending == "y4m" else ""
    return f"convert {kind} to {ending}", convert(source, ending), *ffmpeg(source, ending, beside)


def pack(target: str) -> tuple[str, str, str, str]:
    return (f"pack {target}", f"ferry pack in/assets --target {target} -o out",
            "ffmpeg, to TGA and ADPCM",
            f"{FFMPEG} -i in/assets/%d.png out/%d.tga; {FFMPEG} -i in/sound.wav "
            "-t $((60 * SCALE)) -ar 32000 -c adpcm_ms out/a.wav")


def extract(source: str, peer: str, line: str) -> tuple[str, str, str, str]:
    return f"extract {source}", f"ferry extract in/{source} -o out", peer, line


COPY = "cp of the files", "cp -r in/disc/files out"
START = "dolphin-tool's start", "dolphin-tool --help || true"

# The measure and its line, and the peer or the limit and its line.
MEASURES = [
    ("--help", "ferry --help", *START),
    ("doctor", "ferry doctor || true", "drawing one frame", f"{PLAY} --cpu interpreter --frames 1"),
    ("start, not drawing", FIRST, *START),
    ("a frame, cold shaders", f"{COLD} {CAPTURE}", "warm shaders", CAPTURE),
    ("screenshot", f"{CAPTURE} --screenshot out/a.png", "only drawing", CAPTURE),
    ("save a state", f"{FIRST} --save-state out/a", "not saving", FIRST),
    ("load a state", f"{FIRST} --load-state in/demo.state", "not loading", FIRST),
    ("mod xdelta", f"{COLD} {FIRST} in/disc.iso --mod in/disc.xdelta", "xdelta3 and sync",
     "xdelta3 -d -s in/disc.iso in/disc.xdelta out/a; sync out/a"),
    ("mod bps", f"{COLD} {FIRST} in/disc.iso --mod in/disc.bps", "cp and sync",
     "cp in/disc.iso out/a; sync out/a"),
    ("info disc", "ferry info in/disc.rvz --files", "dolphin-tool",
     "dolphin-tool header -i in/disc.rvz"),
    ("init", "ferry init in/disc.rvz -o out/a", *START),
    extract("disc.iso", "wit", "wit -q extract in/disc.iso out/a"),
    extract("disc.gcz", "dolphin-tool", f"{DOLPHIN} -i in/disc.gcz -o out/a -f iso"),
    extract("disc.rvz", "dolphin-tool", f"{DOLPHIN} -i in/disc.rvz -o out/a -f iso"),
    extract("files.arc", *COPY),
    extract("files.iso", "bsdtar", "bsdtar -xf in/files.iso -C out"),
    extract("files.zip", "bsdtar", "bsdtar -xf in/files.zip -C out"),
    ("extract --all", "ferry extract in/textures.arc --all -o out", "ffmpeg, PNG to PNG",
     f"{FFMPEG} -loop 1 -i in/assets/1.png -frames $((60 * SCALE)) out/%d.png"),
    ("convert folder to rarc", convert("disc/files", "rarc"), "bsdtar",
     "bsdtar -cf out/a in/disc/files"),
    ("convert folder to zip", convert("textures", "zip"), "bsdtar",
     "bsdtar -acf out/a.zip in/textures"),
    ("convert to yaz0", convert("program.bin", "szs"), "gzip", "gzip <in/program.bin >out/a"),
    ("convert from yaz0", convert("program.szs", "bin"), "a byte loop",
     "$BUILD/bench/yaz0_peer in/program.szs out/a"),
    decode("picture.dds", "png"),
    ("convert png to rgba8", convert("assets", "tpl"),
     *ffmpeg("assets/%d.png", "nut", "-c rawvideo")),
    ("convert png to cmpr", convert("assets", "tpl", "--encoding cmpr"), "ImageMagick",
     f"mogrify -path out -format dds {DXT1} in/assets/*.png"),
    ("convert png to c8", convert("assets/1.png", "tpl", "--encoding c8"),
     *ffmpeg("assets/1.png", "bmp", "-vf 'split[a],palettegen,[a]paletteuse=dither=none'")),
    *(decode(f"sound.{ending}", "wav") for ending in ("brstm", "afc")),
    ("convert aifc to wav", convert("sound.aifc", "wav"),
     *ffmpeg("sound.afc", "wav", "-t $((100 * SCALE))")),
    *((f"convert wav to {ending}", convert(source, ending),
       *ffmpeg(source, "wav", f"-c adpcm_ms -trellis 1 {options}"))
      for source, ending, options in (("sound.wav", "brstm", ""), ("mono.wav", "aifc", ""),
                                      ("mono.wav", "vag", ""), ("sound.wav", "xa", "-ar 37800"))),
    decode("movie.thp", "y4m"),
    decode("movie.str", "y4m"),
    ("convert y4m to thp", convert("movie.y4m", "thp"),
     *ffmpeg("movie.y4m", "avi", "-i in/movie.wav -c:v mjpeg -q:v 3 -c:a adpcm_ms")),
    ("convert y4m to str", convert("movie.y4m", "str"),
     *ffmpeg("movie.y4m", "avi", "-i in/movie.wav -c:v mpeg1video -strict -1 -g 1 -c:a adpcm_ms")),
    ("convert json to bcsv", convert("table.json", "bcsv"), "Python's json",
     "python3 -m json.tool --compact in/table.json out/a"),
    ("convert bcsv to json", convert("table.bcsv", "json"), "Python's json",
     "python3 -m json.tool in/table.json out/a"),
    ("cook a disc", "ferry cook in/disc.iso -o out", *COPY),
    ("cook small files", "ferry cook in/small -o out", COPY[0], "cp -r in/small out"),
    *map(pack, ("desktop", "gamecube", "n64", "ps1", "dreamcast", "ps2", "3ds", "switch")),
    ("pack small files", "ferry pack in/small --target wii -o out", "bsdtar with LZ4",
     "bsdtar --lz4 --options compression-level=9 -cf out/a in/small"),
    ("pack a disc", f"{PACK_DISC} -o out", "cp, xorriso",
     f"{COPY[1]}; xorrisofs -quiet -o out/a in/disc/files"),
    ("swap-content", "ferry swap-content in/disc.iso --content in/disc/files -o out/a",
     "xorriso and sync", "xorrisofs -quiet -o out/a in/disc/files; sync out/a"),
]
