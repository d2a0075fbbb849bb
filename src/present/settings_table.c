#include "present/settings_table.h"

#include "base/alloc.h"
#include "vr/foveation.h"

#include <stddef.h>

const Choice settings_switch[] = {{"off", 0}, {"on", 1}, {"true", 1}, {"false", 0}, {"yes", 1},
                                  {"no", 0},  {"1", 1},  {"0", 0},    {0}};
static const Choice regions[] = {{"ntsc", SETTINGS_NTSC}, {"pal", SETTINGS_PAL}, {0}};
static const Choice languages[] = {{"auto", LANGUAGE_OF_GAME},    {"japanese", LANGUAGE_JAPANESE},
                                   {"english", LANGUAGE_ENGLISH}, {"german", LANGUAGE_GERMAN},
                                   {"french", LANGUAGE_FRENCH},   {"spanish", LANGUAGE_SPANISH},
                                   {"italian", LANGUAGE_ITALIAN}, {"dutch", LANGUAGE_DUTCH},
                                   {"korean", LANGUAGE_KOREAN},   {0}};
static const Choice n64_memories[] = {{"8", 8}, {"4", 4}, {0}};
static const Choice n64_eeproms[] = {{"auto", 0}, {"4", 4}, {"16", 16}, {0}};
static const Choice n64_paks[] = {{"both", 0}, {"memory", 1}, {"rumble", 2}, {"none", 3}, {0}};
static const Choice extensions[] = {{"none", REMOTE_BARE},
                                    {"nunchuk", REMOTE_NUNCHUK},
                                    {"classic", REMOTE_CLASSIC},
                                    {"nunchuck", REMOTE_NUNCHUK},
                                    {0}};
static const Choice refresh_rates[] = {{"auto", HEADSET_RATE_AUTO},
                                       {"own", HEADSET_RATE_OWN},
                                       {"0", HEADSET_RATE_OWN},
                                       {"60", 60},
                                       {"72", 72},
                                       {"80", 80},
                                       {"90", 90},
                                       {"96", 96},
                                       {"100", 100},
                                       {"108", 108},
                                       {"120", 120},
                                       {"144", 144},
                                       {0}};
static const Choice levels[] = {{"saving", 0}, {"low", 25}, {"high", 50}, {"boost", 75}, {0}};
static const Choice foveations[] = {{"off", VR_FOVEATION_OFF},
                                    {"low", VR_FOVEATION_LOW},
                                    {"medium", VR_FOVEATION_MEDIUM},
                                    {"high", VR_FOVEATION_HIGH},
                                    {0}};
static const Choice timewarps[] = {{"auto", HEADSET_TIMEWARP_AUTO},
                                   {"on", HEADSET_TIMEWARP_ON},
                                   {"off", HEADSET_TIMEWARP_OFF},
                                   {0}};
static const Choice devices[] = {{"quest", SIMULATOR_QUEST},
                                 {"frame", SIMULATOR_FRAME},
                                 {"index", SIMULATOR_INDEX},
                                 {"plain", SIMULATOR_PLAIN},
                                 {0}};
static const Choice sample_counts[] = {{"off", 1}, {"2", 2}, {"4", 4}, {"8", 8},
                                       {"1", 1},   {"0", 1}, {0}};
static const Choice anisotropies[] = {{"off", 1}, {"2", 2}, {"4", 4}, {"8", 8},
                                      {"16", 16}, {"1", 1}, {"0", 1}, {0}};
static const Choice shapes[] = {{"off", PICTURE_NARROW},     {"16:9", PICTURE_WIDE},
                                {"21:9", PICTURE_ULTRAWIDE}, {"on", PICTURE_WIDE},
                                {"4:3", PICTURE_NARROW},     {"true", PICTURE_WIDE},
                                {"false", PICTURE_NARROW},   {0}};
static const Choice presentations[] = {{"screen", VR_SCREEN},       {"stereo", VR_STEREO},
                                       {"diorama", VR_DIORAMA},     {"life-size", VR_LIFE_SIZE},
                                       {"life_size", VR_LIFE_SIZE}, {0}};

/* What a setting is: a float if it is DECIMAL, a char[PATH_MAX] if a PATH, or else unsigned. */
#define NUMBER(field, low, high)                                                                   \
    offsetof(Settings, field), SETTING_NUMBER, .least = (low), .most = (high)
#define DECIMAL(field, low, high)                                                                  \
    offsetof(Settings, field), SETTING_DECIMAL, .least = (low), .most = (high)
#define CHOICE(field, list) offsetof(Settings, field), SETTING_CHOICE, .choices = (list)
#define SWITCH(field) CHOICE(field, settings_switch)
#define PATH(field) offsetof(Settings, field), .kind = SETTING_PATH

/* Its place on the panel, if it has one. A ROW is for a SWITCH or a CHOICE. */
#define ROW(where, text) .tab = SETTING_TAB_##where, .label = (text)
#define STEPPER(where, text, by, suffix) ROW(where, text), .step = (by), .unit = (suffix)
#define SLIDER(where, text, by, suffix) STEPPER(where, text, by, suffix), .slides = true

const Setting settings_table[] = {
    {"console.region", "ntsc", "the video standard, ntsc or pal, unless a disc names one",
     CHOICE(region, regions), ROW(GAME, "Video standard"), .needs_restart = true},
    {"console.language", "auto", "the language for games that have several, such as german",
     CHOICE(language, languages), ROW(GAME, "Language"), .needs_restart = true},
    {"console.widescreen", "off", "show the picture at 16:9, and set a Wii to that",
     SWITCH(widescreen), ROW(GAME, "Widescreen console"), .needs_restart = true},
    {"console.pal60", "on", "let PAL Wii games run at 60 Hz, not 50", SWITCH(pal_60),
     ROW(GAME, "PAL at 60 Hz"), .needs_restart = true},
    {"console.motion_plus_proof", "", "the numbers with which a MotionPlus proves it is genuine",
     PATH(motion_plus_proof)},
    {"n64.memory", "8", "a Nintendo 64's RAM in MiB: 4, or 8 with the Expansion Pak",
     CHOICE(n64_memory_mib, n64_memories)},
    {"n64.pak", "both", "what is in its controllers: memory, rumble, both or none",
     CHOICE(n64_pak, n64_paks), ROW(CONTROLS, "Nintendo 64 pak"), .needs_restart = true},
    {"n64.eeprom", "auto", "the cartridge's EEPROM in kilobits: auto, 4 or 16",
     CHOICE(n64_eeprom_kilobits, n64_eeproms)},
    {"n64.display_lists", "on", "understand known graphics microcodes, rather than run them",
     SWITCH(n64_display_lists)},
    {"recompiler.cache_limit", "2048", "the most native code kept on disk, in MiB",
     NUMBER(cache_limit_mib, 1, 1 << 20)},
    {"recompiler.keep_c", "", "a folder that receives the C that is emitted", PATH(keep_c)},
    {"saves.folder", "", "where saves are kept; a headless run keeps none without it",
     PATH(saves_folder)},
    {"saves.import", "", "another emulator's card, save or folder of saves, to copy in",
     PATH(import_path)},
    {"window.width", "960", "the window's first width", NUMBER(window_width, 160, 16384)},
    {"window.height", "720", "the window's first height", NUMBER(window_height, 120, 16384)},
    {"window.fullscreen", "off", "start on the whole screen", SWITCH(fullscreen),
     ROW(GAME, "Full screen")},
    {"window.vsync", "on", "wait for the display, so that the picture does not tear", SWITCH(vsync),
     ROW(GAME, "Wait for the display"), .needs_restart = true},
    {"picture.resolution", "1", "times the console's own; 0 is the window's",
     DECIMAL(picture.resolution, 0, 8), STEPPER(PICTURE, "Resolution (0: window)", 1, "×")},
    {"picture.anti_aliasing", "off", "samples for each pixel: off, 2, 4 or 8",
     CHOICE(picture.samples, sample_counts), ROW(PICTURE, "Anti-aliasing")},
    {"picture.anisotropy", "off", "keep slanted textures sharp: off, 2, 4, 8 or 16",
     CHOICE(picture.anisotropy, anisotropies), ROW(PICTURE, "Anisotropic filtering")},
    {"picture.widescreen", "off", "widen the scene and keep the HUD in shape: off, 16:9 or 21:9",
     CHOICE(picture.widescreen, shapes), ROW(PICTURE, "Widescreen")},
    {"picture.interpolation", "off", "draw pictures between the game's, at the display's rate",
     SWITCH(picture.interpolation), ROW(PICTURE, "Interpolation")},
    {"picture.integer_scaling", "off", "show the picture at a whole multiple of its lines",
     SWITCH(picture.integer_scaling), ROW(PICTURE, "Integer scaling")},
    {"picture.sharpening", "0", "of the window's picture, from 0 to 1",
     DECIMAL(picture.sharpening, 0, 1), SLIDER(PICTURE, "Sharpening", 0.1, "")},
    {"sound.volume", "100", "in percent; 0 opens no sound device", NUMBER(volume_percent, 0, 100),
     SLIDER(GAME, "Volume", 5, "%")},
    {"sound.dsp_rom", "", "a console's dsp_rom.bin, in place of ferry's own", PATH(dsp_rom)},
    {"sound.dsp_coefficients", "", "a console's dsp_coef.bin, in place of ferry's own",
     PATH(dsp_coefficients)},
    {"gamepad.dead_zone", "12", "the percent of a stick's travel that counts as rest",
     NUMBER(all_ports.dead_zone_percent, 0, 90), SLIDER(CONTROLS, "Dead zone", 1, "%")},
    {"gamepad.trigger_dead_zone", "3", "the same for the triggers",
     NUMBER(all_ports.trigger_dead_zone_percent, 0, 90)},
    {"gamepad.rumble", "on", "let games shake the gamepad", SWITCH(all_ports.rumble),
     ROW(CONTROLS, "Rumble")},
    {"gamepad.gyro", "on", "a gamepad's motion sensors move the Wii Remote", SWITCH(all_ports.gyro),
     ROW(CONTROLS, "Motion sensors")},
    {"remote.enabled", "on", "play Wii games with a Wii Remote, not a GameCube pad",
     SWITCH(all_ports.remote), ROW(CONTROLS, "Wii Remote")},
    {"remote.extension", "nunchuk", "what is plugged into it: none, nunchuk or classic",
     CHOICE(all_ports.extension, extensions), ROW(CONTROLS, "Extension")},
    {"remote.sideways", "off", "hold it sideways, which leaves it with no extension at first",
     SWITCH(all_ports.sideways), ROW(CONTROLS, "Held sideways")},
    {"remote.motion_plus", "off", "give it a MotionPlus", SWITCH(all_ports.motion_plus),
     ROW(CONTROLS, "MotionPlus")},
    {"vr.presentation", "screen", "screen, stereo, diorama or life-size",
     CHOICE(vr.presentation, presentations), ROW(SCREEN, "Presentation")},
    {"vr.screen_distance", "4.5", "in metres", DECIMAL(vr.screen_distance, 1, 20),
     SLIDER(SCREEN, "Screen distance", 0.25, " m")},
    {"vr.screen_width", "5.33", "in metres, at 16:9; other shapes are as high",
     DECIMAL(vr.screen_width, 1, 20), SLIDER(SCREEN, "Screen width", 0.25, " m")},
    {"vr.stereo_depth", "1.75", "how far the player is in front of infinity, in eye distances",
     DECIMAL(vr.stereo_depth, 0.25, 3), SLIDER(SCREEN, "3D depth", 0.25, "")},
    {"vr.stereo_far", "0.95", "how far apart infinity is drawn, in eye distances",
     DECIMAL(vr.stereo_far, 0.1, 1), SLIDER(SCREEN, "Far separation", 0.05, "")},
    {"vr.stereo_resolution", "0.8", "of each of the two pictures, against a single one",
     DECIMAL(vr.stereo_resolution, 0.5, 1), SLIDER(SCREEN, "3D resolution", 0.05, "×")},
    {"vr.table_distance", "1.5", "metres from the eyes to the player in the diorama",
     DECIMAL(vr.table_distance, 0.3, 5), SLIDER(WORLD, "Table distance", 0.1, " m")},
    {"vr.table_drop", "0.8", "and metres down to the player's feet", DECIMAL(vr.table_drop, 0, 2),
     SLIDER(WORLD, "Table below the eyes", 0.05, " m")},
    {"vr.world_size", "1", "times the diorama's usual size", DECIMAL(vr.world_size, 0.25, 4),
     SLIDER(WORLD, "World size", 0.25, "×")},
    {"vr.hud_distance", "1", "in metres", DECIMAL(vr.hud_distance, 0.5, 5),
     SLIDER(WORLD, "HUD distance", 0.1, " m")},
    {"vr.turn_degrees", "45", "of each snap turn", NUMBER(vr.turn_degrees, 15, 90),
     STEPPER(WORLD, "Snap turn", 15, "°")},
    {"vr.invert_turn", "off", "a push to the right turns the view to the left",
     SWITCH(vr.invert_turn), ROW(WORLD, "Invert turns")},
    {"vr.cutaway", "on", "dither away what hides the player in the diorama", SWITCH(vr.cutaway),
     ROW(WORLD, "Cut away scenery")},
    {"vr.head_lights", "on", "lights that follow the game's camera follow the head",
     SWITCH(vr.head_lights), ROW(WORLD, "Lights follow the head")},
    {"vr.stick_follows", "on", "forward on the stick is away from you, not from the game's camera",
     SWITCH(vr.stick_follows), ROW(WORLD, "Stick follows the view")},
    {"vr.profile", "", "a port.ini, in place of the one beside the game; none for no profile",
     PATH(vr_profile)},
    {"headset.passthrough", "off", "show the room round the screen", SWITCH(headset.passthrough),
     ROW(SCREEN, "See the room")},
    {"headset.refresh_rate", "auto",
     "in hertz; auto is a multiple of the game's, own the headset's",
     CHOICE(headset.refresh_rate, refresh_rates), ROW(HEADSET, "Refresh rate")},
    {"headset.resolution", "1.6", "the most, in times the runtime's size for an eye",
     DECIMAL(headset.resolution, 0.5, 2), SLIDER(HEADSET, "Resolution", 0.05, "×")},
    {"headset.min_resolution", "0.8", "the least", DECIMAL(headset.min_resolution, 0.5, 2),
     SLIDER(HEADSET, "Least resolution", 0.05, "×")},
    {"headset.dynamic_resolution", "on", "follow the GPU's load; off keeps to the most",
     SWITCH(headset.dynamic_resolution), ROW(HEADSET, "Dynamic resolution")},
    {"headset.super_resolution", "on", "let a runtime that can sharpen the world as it scales it",
     SWITCH(headset.super_resolution), ROW(HEADSET, "Super resolution")},
    {"headset.sharpening", "0", "ferry's own sharpening of the world, from 0 to 1",
     DECIMAL(headset.sharpening, 0, 1), SLIDER(HEADSET, "Sharpening", 0.1, "")},
    {"headset.space_warp", "on", "let a runtime that can make every second refresh from motion",
     SWITCH(headset.space_warp), ROW(HEADSET, "Space warp")},
    {"headset.timewarp", "auto", "turn the world to the head at each refresh; auto is for SteamVR",
     CHOICE(headset.timewarp, timewarps), ROW(HEADSET, "Timewarp")},
    {"headset.foveation", "medium", "shade the view's edges coarsely: off, low, medium or high",
     CHOICE(headset.foveation, foveations), ROW(HEADSET, "Foveation")},
    {"headset.follow_gaze", "on", "keep the finest shading where the eyes look",
     SWITCH(headset.follow_gaze), ROW(HEADSET, "Follow the gaze")},
    {"headset.performance_level", "high", "the clocks to ask for: saving, low, high or boost",
     CHOICE(headset.performance_level, levels), ROW(HEADSET, "Performance level")},
    {"headset.bare_hands", "on", "tracked hands stand in for controllers that are put down",
     SWITCH(headset.bare_hands), ROW(HEADSET, "Bare hands")},
    {"headset.mirror", "on", "show the game in a window too", SWITCH(headset.mirror)},
    {"simulator.device", "quest", "what --vr=simulated is like: quest, frame, index or plain",
     CHOICE(simulator.device, devices)},
    {"simulator.eye_size", "640", "its eyes' width and height in pixels",
     NUMBER(simulator.eye_size, 32, 4096)},
    {"simulator.script", "", "a file of its poses and buttons; see docs/vr-simulator.md",
     PATH(simulator.script)},
};

const size_t settings_count = COUNT_OF(settings_table);
