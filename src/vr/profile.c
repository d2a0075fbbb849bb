#include "vr/profile.h"

#include "base/ini_file.h"
#include "base/text.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>

enum { MOST_RULES = 1024 };

static const char blanks[] = " \t", separators[] = " \t,";

static const char *const place_keys[VR_PLACES] = {
    [VR_CAMERA] = "camera",
    [VR_PLAYER] = "player",
    [VR_UP] = "up",
    [VR_FORWARD] = "forward",
    [VR_POINTER_DEPTH] = "pointer_depth",
    [VR_GROUNDED] = "grounded",
    [VR_MODE] = "mode",
    [VR_CHOICE] = "choice",
    [VR_SCENE] = "scene",
    [VR_HEAD_VIEW] = "head_view",
    [VR_POINTER_RAY] = "pointer_ray",
};

static const char *const kind_words[FRAME_KINDS] = {
    [FRAME_KIND_UNKNOWN] = "",
    [FRAME_KIND_SCENE] = "scene",
    [FRAME_KIND_PLAYER] = "player",
    [FRAME_KIND_SKY] = "sky",
    [FRAME_KIND_HUD] = "hud",
    [FRAME_KIND_POINTER] = "pointer",
    [FRAME_KIND_WIPE] = "wipe",
    [FRAME_KIND_EFFECT] = "effect",
    [FRAME_KIND_SCREEN_ONLY] = "screen_only",
};

static const char *const trait_words[FRAME_TRAITS] = {
    [FRAME_TRAIT_PERSPECTIVE] = "perspective",
    [FRAME_TRAIT_DEPTH_TEST] = "depth_test",
    [FRAME_TRAIT_DEPTH_WRITE] = "depth_write",
    [FRAME_TRAIT_BLEND] = "blend",
    [FRAME_TRAIT_TRIANGLES] = "triangles",
    [FRAME_TRAIT_TEXTURE_WIDTH] = "texture_width",
    [FRAME_TRAIT_TEXTURE_HEIGHT] = "texture_height",
    [FRAME_TRAIT_VIEWPORT_WIDTH] = "viewport_width",
    [FRAME_TRAIT_VIEWPORT_HEIGHT] = "viewport_height",
    [FRAME_TRAIT_TAG] = "tag",
};

typedef struct Parser {
    VrProfile *profile;
    VrSymbols *symbols;
    void *context;
    char symbols_file[PATH_MAX]; /* Found in a first pass, so that it may stand anywhere. */
    bool second_pass;
    uint32_t seen; /* A bit for each key. */
    Error *error;
} Parser;

#define refuse(parser, ...) error_set((parser)->error, ERROR_DAMAGED, __VA_ARGS__)

/* Its index, or `count`. */
static unsigned find_word(const char *const *words, unsigned count, const char *word) {
    unsigned index = 0;
    while (index < count && strcasecmp(words[index], word) != 0)
        index++;
    return index;
}

/* Decimal, or hexadecimal after 0x. */
static bool take_number(const char **cursor, uint32_t *number) {
    char *end;
    bool hexadecimal = !strncasecmp(*cursor, "0x", 2);
    unsigned long long value = strtoull(*cursor, &end, hexadecimal ? 16 : 10);
    bool taken = isdigit((unsigned char)**cursor) && value <= UINT32_MAX;
    *cursor = end;
    *number = value;
    return taken;
}

static bool take_sign(const char **cursor, char sign) {
    *cursor += strspn(*cursor, blanks);
    if (**cursor != sign)
        return false;
    *cursor += 1 + strspn(*cursor + 1, blanks);
    return true;
}

static bool take_address(Parser *parser, const char **cursor, uint32_t *address) {
    size_t length = strcspn(*cursor, " \t+-]");
    if (!strncasecmp(*cursor, "0x", 2))
        return take_number(cursor, address) || refuse(parser, "an address has 32 bits");
    if (!length || isdigit((unsigned char)**cursor))
        return refuse(parser, "expected a symbol, or an address such as 0x80401234");
    char *name = alloc_printf("%.*s", (int)length, *cursor);
    bool found =
        parser->symbols(parser->context, parser->symbols_file, name, address, parser->error);
    free(name);
    *cursor += length;
    return found;
}

/* [u8|u16|u32] ADDRESS, where an address is a number, a symbol or [ADDRESS], and then offsets. */
static bool parse_place(Parser *parser, const char *text, VrPlace *place) {
    *place = (VrPlace){1, .size = 4};
    for (unsigned size = 1; size <= 4; size *= 2) {
        const char *word = size == 1 ? "u8" : size == 2 ? "u16" : "u32";
        size_t length = strlen(word);
        if (!strncasecmp(text, word, length) && isblank((unsigned char)text[length])) {
            place->size = size;
            text += length;
        }
    }
    unsigned open = 0;
    while (take_sign(&text, '['))
        if (++open == VR_PLACE_STEPS)
            return refuse(parser, "at most %d pointers are followed", VR_PLACE_STEPS - 1);
    if (!take_address(parser, &text, place->steps))
        return false;
    while (text[strspn(text, blanks)] || open) {
        uint32_t offset = 0;
        bool less = take_sign(&text, '-'), adds = less || take_sign(&text, '+');
        if (adds ? !take_number(&text, &offset) : !open-- || !take_sign(&text, ']'))
            return refuse(parser, "expected an address such as player + 0x10 or [0x80401234] + 8");
        place->steps[place->step_count - 1] += less ? -offset : offset;
        place->step_count += !adds;
    }
    return true;
}

static bool parse_modes(Parser *parser, const char *text, VrModes *modes) {
    for (; *text; text += strspn(text, separators)) {
        if (modes->count == VR_MODES)
            return refuse(parser, "at most %d modes can be listed", VR_MODES);
        if (!take_number(&text, &modes->modes[modes->count++]) || !strchr(separators, *text))
            return refuse(parser, "expected whole numbers, such as 0, 3, 0x10");
    }
    return true;
}

static bool parse_scale(Parser *parser, const char *text, float *scale) {
    double value;
    if (!text_to_decimal(text, &value) || value < 1e-6 || value > 1e9)
        return refuse(parser, "expected a positive number such as 2.5, not '%s'", text);
    *scale = (float)value;
    return true;
}

static bool parse_seat(Parser *parser, char *text) {
    unsigned count = 0;
    double value;
    char *rest, *word = strtok_r(text, separators, &rest);
    for (; word && count < 3 && text_to_decimal(word, &value);
         word = strtok_r(NULL, separators, &rest))
        parser->profile->seat[count++] = (float)value;
    parser->profile->has_seat = true;
    return (count == 3 && !word) ||
           refuse(parser,
                  "expected three numbers: to the right, above and ahead, such as 0, 1.2, 0");
}

static bool parse_condition(Parser *parser, FrameRule *rule, const char *name, const char *value) {
    static const char *const switches[] = {"off", "on", "no", "yes", "false", "true"};
    if (!strcasecmp(name, "texture"))
        return snprintf(rule->texture, sizeof rule->texture, "%s", value) <
                   (int)sizeof rule->texture ||
               refuse(parser, "no texture has so long a name");
    unsigned trait = find_word(trait_words, FRAME_TRAITS, name);
    if (trait == FRAME_TRAITS)
        return refuse(parser, "a draw has no '%s'; docs/vr-profiles.md lists what rules can ask",
                      name);
    uint32_t *least = &rule->least[trait], *most = &rule->most[trait];
    unsigned word = find_word(switches, COUNT_OF(switches), value);
    rule->asked |= 1U << trait;
    *least = *most = word % 2;
    if (word < COUNT_OF(switches))
        return true;
    bool taken = take_number(&value, least);
    *most = *least;
    taken = taken && (!take_sign(&value, '-') || take_number(&value, most));
    return (taken && !*value && *least <= *most) ||
           refuse(parser, "%s is on, off, a number or a range such as 2-12", name);
}

/* KIND: NAME=VALUE, ... */
static bool parse_rule(Parser *parser, char *text) {
    char *rest, *kind = strtok_r(text, " \t,:", &rest);
    FrameRule rule = {.kind = find_word(kind_words, FRAME_KINDS, kind ? kind : "?")};
    if (rule.kind == FRAME_KINDS)
        return refuse(parser,
                      "a rule starts with scene, player, sky, hud, pointer, wipe, effect or "
                      "screen_only");
    for (char *name; (name = strtok_r(NULL, " \t,:=", &rest));) {
        const char *value = strtok_r(NULL, " \t,=", &rest);
        if (!parse_condition(parser, &rule, name, value ? value : ""))
            return false;
    }
    if (!rule.asked && !*rule.texture)
        return refuse(parser, "a rule needs a condition, as in 'sky: depth_write=off'");
    if (parser->profile->rules.list.count == MOST_RULES)
        return refuse(parser, "at most %d rules can be given", MOST_RULES);
    array_push(&parser->profile->rules.list, rule);
    return true;
}

enum {
    KEY_SYMBOLS,
    KEY_SCREEN,
    KEY_CUTSCENE,
    KEY_METRE,
    KEY_TABLE_METRE,
    KEY_SEAT,
    KEY_DRAW,
    KEYS
};

static bool parse_pair(Parser *parser, const char *name, char *value) {
    static const char *const keys[KEYS] = {
        "symbols", "screen_modes", "cutscene_modes", "units_per_metre", "table_units_per_metre",
        "seat",    "draw"};
    VrProfile *profile = parser->profile;
    unsigned place = find_word(place_keys, VR_PLACES, name), key = find_word(keys, KEYS, name);
    if (key == KEY_SYMBOLS)
        snprintf(parser->symbols_file, sizeof parser->symbols_file, "%s", value);
    if (!parser->second_pass)
        return true;
    if (place == VR_PLACES && key == KEYS)
        return refuse(parser, "[vr] has no key '%s'; docs/vr-profiles.md lists them", name);
    uint32_t bit = 1U << (key == KEYS ? KEYS + place : key);
    if (parser->seen & bit && key != KEY_DRAW)
        return refuse(parser, "%s was given above; keep one", name);
    parser->seen |= bit;
    switch (key) {
    case KEY_SYMBOLS: return true;
    case KEY_SCREEN: return parse_modes(parser, value, &profile->screen_modes);
    case KEY_CUTSCENE: return parse_modes(parser, value, &profile->cutscene_modes);
    case KEY_METRE: return parse_scale(parser, value, &profile->metre);
    case KEY_TABLE_METRE: return parse_scale(parser, value, &profile->table_metre);
    case KEY_SEAT: return parse_seat(parser, value);
    case KEY_DRAW: return parse_rule(parser, value);
    default: return parse_place(parser, value, &profile->places[place]);
    }
}

static bool handle_pair(void *parser, const char *part, const char *name, char *value,
                        Error *error) {
    (void)part, (void)error;
    return !name || parse_pair(parser, name, value);
}

static bool check(Parser *parser) {
    const VrProfile *profile = parser->profile;
    static const VrPlaceName in_world[] = {VR_PLAYER, VR_UP, VR_FORWARD, VR_HEAD_VIEW,
                                           VR_POINTER_RAY};
    for (unsigned i = 0; i < COUNT_OF(in_world); i++)
        if (profile->places[in_world[i]].step_count && !profile->places[VR_CAMERA].step_count)
            return refuse(parser, "%s is in the game's world, so camera has to be given too",
                          place_keys[in_world[i]]);
    return profile->places[VR_MODE].step_count ||
           !(profile->screen_modes.count + profile->cutscene_modes.count) ||
           refuse(parser, "modes are listed, so mode has to say where the game keeps its own");
}

bool vr_profile_parse(VrProfile *profile, Bytes text, const char *name, VrSymbols *symbols,
                      void *context, Error *error) {
    Parser parser = {profile, symbols, context, .error = error};
    if (!ini_file_each(text, name, "vr", handle_pair, &parser, error))
        return false;
    parser.second_pass = true;
    return ini_file_each(text, name, "vr", handle_pair, &parser, error) &&
           (check(&parser) || error_prefix(error, name));
}

bool vr_place_parse(const char *text, VrSymbols *symbols, void *context, VrPlace *place,
                    Error *error) {
    return parse_place(&(Parser){.symbols = symbols, .context = context, .error = error}, text,
                       place);
}

void vr_profile_release(VrProfile *profile) {
    free(profile->rules.list.items);
    *profile = (VrProfile){0};
}
