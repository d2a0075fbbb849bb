#include "content/pack/profile.h"

#include "content/images/image.h"
#include "content/pack/release.h"
#include "content/pack/sounds.h"

#define KIB (UINT64_C(1) << 10)
#define MIB (UINT64_C(1) << 20)
#define CD_CAPACITY ((uint64_t)IMAGE_CD_BLOCKS * CD_DATA_SIZE)

static const MovieCodec thp = {".thp", &asset_thp, "-fpsmax 30"};
static const MovieCodec str = {".str", &asset_str, "-r 15"};
static const MovieCodec mpeg1 = {
    ".mpg", NULL, "-r 24 -c:v mpeg1video -b:v 800k -c:a mp2 -ar 32000 -ac 1 -b:a 64k -f mpeg"};
static const MovieCodec mpeg2 = {
    ".mpg", NULL, "-r 30000/1001 -c:v mpeg2video -b:v 4M -c:a mp2 -ar 48000 -ac 2 -f vob"};
static const MovieCodec h264 = {
    ".mp4", NULL,
    "-fpsmax 30 -c:v libx264 -profile:v baseline -c:a aac -ar 48000 -ac 2 -movflags +faststart"};

const Profile profiles[] = {
    {"desktop",
     {&texture_png, 16384, false},
     {&asset_wav, 48000, 2},
     {&sound_vorbis, 48000, 2},
     .medium = "folder",
     .release = release_desktop},
    {"gamecube",
     {&texture_tpl, 1024, false},
     {&asset_dsp, 32000, 1},
     {&asset_ast, 32000, 2},
     {&thp, 640, 480},
     "disc",
     {DISC_GAMECUBE_CAPACITY, 24 * MIB, 0, 16 * MIB},
     release_gamecube,
     .id_pattern = "G??E01"},
    {"wii",
     {&texture_tpl, 1024, false},
     {&asset_dsp, 32000, 1},
     {&asset_brstm, 48000, 2},
     {&thp, 640, 480},
     "disc",
     {DISC_SINGLE_LAYER_CAPACITY, 88 * MIB},
     release_wii,
     .id_pattern = "R??E01"},
    {"n64",
     {&texture_sprite, 512, false},
     {&asset_vadpcm, 22050, 1},
     {&asset_vadpcm, 32000, 1},
     {&mpeg1, 320, 240},
     "cartridge",
     {IMAGE_ROM_LIMIT, 4 * MIB},
     release_n64,
     .boot_advice = "the ROM keeps the program's own boot code. A console runs only a signed "
                    "IPL3, such as libdragon's: give one with --boot if the program lacks it",
     .is_cartridge = true},
    {"ps1",
     {&texture_tim, 256, false},
     {&asset_vag, 22050, 1},
     {&asset_xa, 37800, 2},
     {&str, 320, 240},
     "disc",
     {CD_CAPACITY, 2 * MIB, MIB, 512 * KIB},
     release_ps1,
     save_icon_ps1,
     .boot_advice = "the disc has no licence sectors, which ferry cannot ship and which Japanese "
                    "and later European consoles check: give yours with --boot",
     .has_short_names = true},
    {"dreamcast",
     {&texture_pvr, 1024, true},
     {&sound_yamaha, 22050, 1},
     {&sound_yamaha, 44100, 2},
     {&mpeg1, 320, 240},
     "disc",
     {CD_CAPACITY - UINT64_C(11702) * CD_DATA_SIZE, 16 * MIB, 8 * MIB, 2 * MIB},
     release_dreamcast,
     save_icon_vmu,
     "T#####",
     .boot_advice = "the disc will not boot on a console without a bootstrap, which ferry cannot "
                    "ship: give an IP.BIN with --boot"},
    {"ps2",
     {&texture_tim2_gs, 1024, false},
     {&asset_vag, 44100, 1},
     {&sound_ads, 48000, 2},
     {&mpeg2, 640, 448},
     "disc",
     {DISC_SINGLE_LAYER_CAPACITY, 32 * MIB, 4 * MIB, 2 * MIB},
     release_ps2,
     save_icon_ps2,
     .boot_advice = "the disc has no logo sectors, which ferry cannot ship; where a loader "
                    "checks them, give yours with --boot"},
    {"psp",
     {&texture_tim2, 512, true},
     {&asset_vag, 44100, 1},
     {&sound_vorbis, 44100, 2},
     {&h264, 480, 272},
     "memory stick",
     {0, 24 * MIB, 2 * MIB},
     .release = release_psp,
     .id_pattern = "@@@@#####"},
    {"3ds",
     {&texture_t3x, 1024, true},
     {&asset_dsp, 32000, 1},
     {&sound_vorbis, 32000, 2},
     {&mpeg1, 400, 240},
     "SD card",
     {0, 64 * MIB, 6 * MIB},
     .release = release_3ds},
    {"ps3",
     {&texture_dds, 4096, false},
     {&asset_wav, 48000, 2},
     {&sound_vorbis, 48000, 2},
     {&h264, 1280, 720},
     "hard disk",
     {0, 256 * MIB, 256 * MIB},
     .release = release_ps3,
     .id_pattern = "@@@@#####"},
    {"vita",
     {&texture_dds, 4096, true},
     {&asset_wav, 48000, 2},
     {&sound_vorbis, 48000, 2},
     {&h264, 960, 544},
     "memory card",
     {0, 256 * MIB, 112 * MIB},
     .release = release_vita,
     .id_pattern = "@@@@#####"},
    {"switch",
     {&texture_dds, 16384, false},
     {&asset_wav, 48000, 2},
     {&sound_vorbis, 48000, 2},
     {&h264, 1920, 1080},
     "SD card",
     {0, 3072 * MIB},
     .release = release_switch},
    {0},
};

const Profile *profile_named(const char *name, Error *error) {
    char names[256] = "";
    for (const Profile *profile = profiles; profile->name; profile++) {
        if (name && strcasecmp(name, profile->name) == 0)
            return profile;
        stpcpy(stpcpy(strchr(names, 0), *names ? ", " : ""), profile->name);
    }
    error_format(error, ERROR_USAGE, "--target must be one of %s", names);
    return NULL;
}
