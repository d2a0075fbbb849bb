/* What the user can set. One table, in settings_table.c, serves the file, `--set`, the help and the
 * panel. */
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/language.h"
#include "present/controls.h"
#include "vr/settings.h"

#include <limits.h>
#include <stdio.h>

typedef enum SettingsRegion { SETTINGS_NTSC, SETTINGS_PAL } SettingsRegion;

/* What each player can have differently. All of it is of type unsigned. */
typedef struct PortSettings {
    unsigned dead_zone_percent, trigger_dead_zone_percent;
    unsigned rumble, gyro, menu_chord;
    unsigned remote, sideways, motion_plus;
    unsigned extension; /* RemoteExtension */
    Binding bindings[CONTROLS];
} PortSettings;

typedef enum PictureShape { PICTURE_NARROW, PICTURE_WIDE, PICTURE_ULTRAWIDE } PictureShape;

typedef struct PictureSettings {
    float resolution; /* 0 is the window's. */
    unsigned samples, anisotropy;
    unsigned widescreen; /* PictureShape */
    unsigned interpolation, integer_scaling, deflicker;
    float sharpening;
} PictureSettings;

enum { HEADSET_RATE_OWN, HEADSET_RATE_AUTO };
enum { HEADSET_TIMEWARP_OFF, HEADSET_TIMEWARP_ON, HEADSET_TIMEWARP_AUTO };

typedef struct HeadsetSettings {
    unsigned refresh_rate;      /* In hertz, or one of those above. */
    unsigned performance_level; /* XrPerfSettingsLevelEXT */
    unsigned foveation;         /* VrFoveationLevel */
    unsigned timewarp;
    float resolution, min_resolution, sharpening;
    unsigned dynamic_resolution, super_resolution, space_warp, follow_gaze, passthrough, bare_hands,
        mirror;
} HeadsetSettings;

typedef enum SimulatorDevice {
    SIMULATOR_QUEST,
    SIMULATOR_FRAME,
    SIMULATOR_INDEX,
    SIMULATOR_PLAIN
} SimulatorDevice;

typedef struct SimulatorSettings {
    unsigned device; /* SimulatorDevice */
    unsigned eye_size;
    char script[PATH_MAX]; /* Empty for a head at rest. */
} SimulatorSettings;

enum { SETTINGS_OF_PATCHES = 16 };

/* A switch is 0 or 1. */
typedef struct Settings {
    char game[32]; /* The id of the game whose own file lies over the general one, or empty. */
    unsigned launcher_vr;
    unsigned region;   /* SettingsRegion */
    unsigned language; /* Language */
    unsigned widescreen, pal_60;
    unsigned cpu_speed, days_ahead, sd_fat16;
    unsigned sd_slot;                 /* In ConsoleSdSlot's order. */
    char motion_plus_proof[PATH_MAX]; /* Empty for none. */
    unsigned n64_memory_mib, n64_eeprom_kilobits, n64_display_lists;
    unsigned n64_pak; /* In ConsolePak's order. */
    unsigned cache_limit_mib;
    char keep_c[PATH_MAX];       /* Empty for nowhere. */
    char saves_folder[PATH_MAX]; /* Empty for the usual place. */
    char import_path[PATH_MAX];  /* Empty for nothing. */
    unsigned window_width, window_height;
    unsigned fullscreen, vsync;
    unsigned shaders; /* RenderShaders */
    unsigned skips_frames;
    unsigned volume_percent;
    char dsp_rom[PATH_MAX], dsp_coefficients[PATH_MAX]; /* Empty for ferry's own. */
    PictureSettings picture;
    unsigned textures_load, textures_memory_mib;
    char textures_folder[PATH_MAX]; /* Empty for the usual place. */
    char textures_dump[PATH_MAX];   /* Empty for nowhere. */
    VrSettings vr;
    char vr_profile[PATH_MAX]; /* Empty for the one beside the game. */
    HeadsetSettings headset;
    SimulatorSettings simulator;
    Binding keys[CONTROLS], hands[CONTROLS];
    PortSettings all_ports, ports[PAD_PORTS]; /* See settings_of_port. */
    /* Numbers or floats, for the rows that patches add. The last stands for any other patch's. */
    unsigned patches[SETTINGS_OF_PATCHES + 1];
} Settings;

void settings_reset(Settings *settings);

/* Those of all ports, and over them what was set for this one, as by "gamepad2.rumble". */
PortSettings settings_of_port(const Settings *settings, unsigned port);

/* Applies "section.key=value". */
bool settings_assign(Settings *settings, const char *assignment, Error *error);

/* Applies the text of an INI file; `name` is for messages. */
bool settings_parse(Settings *settings, Bytes text, const char *name, Error *error);

/* Of the user's settings.ini. The caller frees it. */
char *settings_path(void);

/* The defaults, and over them the user's file if there is one. */
bool settings_load(Settings *settings, Error *error);

/* The demo's id changes with each build, so its file has this one. */
#define SETTINGS_DEMO_ID "demo"
#define SETTINGS_GAMES_FOLDER "games"

/* Of a game's own file. The caller frees it. */
char *settings_game_path(const char *id);
/* Puts that over the settings, if there is one. */
bool settings_load_game(Settings *settings, const char *id, Error *error);

/* Writes those of the panel's settings that differ into the file of `after`'s game, or else the
 * general one. Every other byte of it stays, and a file with a fault in it is left alone. */
bool settings_save(const Settings *before, const Settings *after, Error *error);

/* The same for one setting of any kind, which `settings` takes too. */
bool settings_save_one(Settings *settings, const char *name, const char *value, Error *error);

/* Where saves are kept in play. The caller frees it. */
char *settings_saves_folder(const Settings *settings);

/* Hands the values of the patches' settings to them. */
void settings_publish(const Settings *settings);

/* Lists every setting with its value and its meaning. */
void settings_print(const Settings *settings, FILE *stream);
