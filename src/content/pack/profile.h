/* What each target takes: its codecs, its limits and what it boots. */
#pragma once

#include "content/pack/pictures.h"

typedef struct Release Release;

typedef struct TextureRule {
    const TextureCodec *codec;
    uint32_t largest_side;
    bool needs_powers_of_two; /* From 8 up. */
} TextureRule;

typedef struct SoundRule {
    const AssetFormat *format;
    uint32_t rate, channels; /* The most of each. */
} SoundRule;

typedef struct MovieCodec {
    const char *ending;
    const AssetFormat *format; /* If ferry encodes it, from frames that ffmpeg has prepared. */
    const char *options;       /* ffmpeg's, with a space between each two. */
} MovieCodec;

typedef struct MovieRule {
    const MovieCodec *codec; /* NULL where movies stay as they are. */
    uint32_t width, height;
} MovieRule;

typedef enum Budget { BUDGET_MEDIUM, BUDGET_MAIN, BUDGET_VIDEO, BUDGET_SOUND, BUDGETS } Budget;

typedef struct Profile {
    const char *name;
    TextureRule textures;
    SoundRule sounds, music;
    MovieRule movies;
    const char *medium;
    /* Zero is no limit; or, of video and sound memory, that main memory serves. */
    uint64_t capacities[BUDGETS];
    bool (*release)(Release *release, Error *error);
    bool (*write_save)(const Release *release, Error *error); /* May be NULL. */
    /* A title's id: @ is a capital, # a digit, and ? either. Others stand in the default id. */
    const char *id_pattern;
    const char *boot_advice; /* Where hardware needs boot code that is not ours to give. */
    bool has_short_names, is_cartridge;
} Profile;

extern const Profile profiles[]; /* One with no name ends it. */

/* NULL if there is none; the message lists those that there are. */
const Profile *profile_named(const char *name, Error *error);
