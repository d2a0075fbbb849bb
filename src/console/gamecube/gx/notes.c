/* The names are those of the SDK's constants, less their prefixes. */
#include "console/gamecube/gx/notes.h"

#include "console/gamecube/gx/recorder.h"

#include <stdarg.h>
#include <string.h>

enum { LONGEST_NOTE = 8192 };

typedef struct Note {
    const uint32_t *cp, *xf, *bp;
    char text[LONGEST_NOTE];
    size_t length;
} Note;

#define NAME(value, ...)                                                                           \
    name_of(value, (const char *[]){__VA_ARGS__}, COUNT_OF(((const char *[]){__VA_ARGS__})))

static const char *name_of(uint32_t value, const char *const *names, size_t count) {
    return value < count && names[value] ? names[value] : "?";
}

__attribute__((format(printf, 2, 3))) static void say(Note *note, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length =
        vsnprintf(note->text + note->length, LONGEST_NOTE - note->length, format, arguments);
    va_end(arguments);
    note->length = MIN(note->length + length, (size_t)LONGEST_NOTE - 1);
}

static const char *comparison(uint32_t code) {
    return NAME(code, "NEVER", "LESS", "EQUAL", "LEQUAL", "GREATER", "NEQUAL", "GEQUAL", "ALWAYS");
}

static const char *pixel_format(const Note *note) {
    return NAME(field_get(note->bp[BP_PIXEL], PIXEL_FORMAT), "RGB8_Z24", "RGBA6_Z24", "RGB565_Z16",
                "Z24", "Y8", "YUV420");
}

/* Vertices */

static void say_attribute(Note *note, const char *name, int number, uint32_t how) {
    if (!how)
        return;
    say(note, number < 0 ? " %s" : " %s%d", name, number);
    say(note, "=%s", NAME(how, NULL, "DIRECT", "INDEX8", "INDEX16"));
}

static void say_vertices(Note *note, unsigned shape) {
    uint32_t low = note->cp[CP_VCD_LOW], high = note->cp[CP_VCD_HIGH];
    say(note, "vertices: %s of", NAME(shape, "triangles", "lines", "points"));
    if (field_get(low, VCD_MATRICES) & 1)
        say(note, " PNMTXIDX");
    for (int i = 0; i < 8; i++)
        if (field_get(low, VCD_MATRICES) >> (i + 1) & 1)
            say(note, " TEX%dMTXIDX", i);
    say_attribute(note, "POS", -1, field_get(low, VCD_POSITION));
    say_attribute(note, "NRM", -1, field_get(low, VCD_NORMAL));
    for (int i = 0; i < 2; i++)
        say_attribute(note, "CLR", i, field_get(low, gx_nth(VCD_COLOR, i)));
    for (int i = 0; i < 8; i++)
        say_attribute(note, "TEX", i, field_get(high, gx_nth(VCD_COORD, i)));
    say(note, "\n");
    if (shape != SHAPE_TRIANGLE)
        say(note, "size: %.2f pixels\n",
            field_get(note->bp[BP_LINE_POINT], shape == SHAPE_LINE ? LINE_WIDTH : POINT_SIZE) /
                6.0);
}

static void say_source(Note *note, bool is_vertex, uint32_t color) {
    if (is_vertex)
        say(note, "VTX");
    else
        say(note, "%08X", color);
}

static void say_channel(Note *note, unsigned channel, bool alpha) {
    uint32_t control = note->xf[XF_CHANNEL + 2 * alpha + channel];
    say(note, "%s%u: material ", alpha ? "alpha" : "color", channel);
    say_source(note, field_get(control, CHANNEL_VERTEX_MATERIAL), note->xf[XF_MATERIAL + channel]);
    if (field_get(control, CHANNEL_LIT)) {
        say(note, ", ambient ");
        say_source(note, field_get(control, CHANNEL_VERTEX_AMBIENT),
                   note->xf[XF_AMBIENT + channel]);
        say(note, ", lights 0x%02X, diffuse %s, attenuation %s",
            field_get(control, CHANNEL_LIGHTS_HIGH) << 4 | field_get(control, CHANNEL_LIGHTS_LOW),
            NAME(field_get(control, CHANNEL_DIFFUSE), "NONE", "SIGN", "CLAMP"),
            NAME(field_get(control, CHANNEL_ATTENUATION), "NONE", "SPEC", "NONE", "SPOT"));
    }
    say(note, "\n");
}

static void say_generator(Note *note, unsigned i) {
    uint32_t word = note->xf[XF_TEXGEN + i], post = note->xf[XF_POST + i];
    unsigned type = field_get(word, TEXGEN_TYPE), source = field_get(word, TEXGEN_SOURCE);
    say(note, "texcoord%u: ", i);
    if (type == TEXGEN_EMBOSS) {
        say(note, "BUMP%u of TEXCOORD%u", field_get(word, TEXGEN_EMBOSS_LIGHT),
            field_get(word, TEXGEN_EMBOSS_SOURCE));
    } else if (type != TEXGEN_MATRIX) {
        say(note, "SRTG of COLOR%u", type - TEXGEN_COLOR);
    } else {
        say(note, "%s of %s", field_get(word, TEXGEN_PROJECTED) ? "MTX3x4" : "MTX2x4",
            NAME(source, "POS", "NRM", "COLORS", "BINRM", "TANGENT", "TEX0", "TEX1", "TEX2", "TEX3",
                 "TEX4", "TEX5", "TEX6", "TEX7"));
        if (note->xf[XF_DUAL_TEXTURE] & 1)
            say(note, ",%s post matrix %u", field_get(post, POST_NORMALIZE) ? " normalised," : "",
                64 + field_get(post, POST_MATRIX));
    }
    say(note, "\n");
}

/* Textures */

static const char *wrapping(uint32_t code) {
    return NAME(code, "CLAMP", "REPEAT", "MIRROR");
}

static void say_map(Note *note, unsigned map) {
    const uint32_t *unit = note->bp + gx_map_register(map, 0);
    uint32_t filter = unit[MAP_FILTER], image = unit[MAP_IMAGE];
    say(note, "map%u: %ux%u %s at ", map, field_get(image, PAIR_LOW) + 1,
        field_get(image, PAIR_HIGH) + 1,
        NAME(field_get(image, IMAGE_FORMAT), "I4", "I8", "IA4", "IA8", "RGB565", "RGB5A3", "RGBA8",
             NULL, "C4", "C8", "C14X2", [14] = "CMPR"));
    if (field_get(unit[MAP_EVEN], EVEN_PRELOADED))
        say(note, "TMEM 0x%05X", field_get(unit[MAP_EVEN], TMEM_LINE) * GX_LINE);
    else
        say(note, "0x%08X", unit[MAP_ADDRESS] * GX_LINE);
    if (gx_texture_tile(field_get(image, IMAGE_FORMAT)).colors)
        say(note, ", palette %s",
            NAME(field_get(unit[MAP_PALETTE], PALETTE_FORMAT), "IA8", "RGB565", "RGB5A3"));
    say(note, ", wrap %s %s, magnify %s, minify %s%s\n", wrapping(field_get(filter, FILTER_WRAP_S)),
        wrapping(field_get(filter, FILTER_WRAP_T)),
        field_get(filter, FILTER_MAGNIFY) ? "LINEAR" : "NEAR",
        field_get(filter, FILTER_MINIFY) ? "LINEAR" : "NEAR",
        NAME(field_get(filter, FILTER_LEVELS), "", " MIP_NEAR", " MIP_LIN"));
}

/* The texture environment */

static const char *register_name(uint32_t code) {
    return NAME(code, "PREV", "REG0", "REG1", "REG2");
}

static const char *input_name(uint32_t word, bool alpha, unsigned place) {
    const unsigned fields[2][4] = {{COLOR_A, COLOR_B, COLOR_C, COLOR_D},
                                   {ALPHA_A, ALPHA_B, ALPHA_C, ALPHA_D}};
    uint32_t code = field_get(word, fields[alpha][place]);
    return alpha ? NAME(code, "APREV", "A0", "A1", "A2", "TEXA", "RASA", "KONST", "0")
                 : NAME(code, "CPREV", "APREV", "C0", "A0", "C1", "A1", "C2", "A2", "TEXC", "TEXA",
                        "RASC", "RASA", "1", "HALF", "KONST", "0");
}

static void say_combiner(Note *note, unsigned stage, bool alpha) {
    uint32_t word = note->bp[BP_COMBINER + 2 * stage + alpha];
    const char *in[4];
    bool has_constant = false;
    for (unsigned i = 0; i < 4; i++) {
        in[i] = input_name(word, alpha, i);
        has_constant |= !strcmp(in[i], "KONST");
    }
    unsigned bias = field_get(word, TEV_BIAS), scale = field_get(word, TEV_SCALE);
    bool subtracts = field_get(word, TEV_SUBTRACT);
    say(note, "stage%u.%s: %s = ", stage, alpha ? "alpha" : "color",
        register_name(field_get(word, TEV_TARGET)));
    if (bias == BIAS_COMPARE)
        say(note, "%s + (%s %s %s as %s ? %s : 0)", in[3], in[0], subtracts ? "==" : ">", in[1],
            NAME(scale, "R8", "GR16", "BGR24", alpha ? "A8" : "RGB8"), in[2]);
    else
        say(note, "%s%s %c mix(%s, %s, %s)%s%s", scale ? "(" : "", in[3], subtracts ? '-' : '+',
            in[0], in[1], in[2], NAME(bias, "", " + 0.5", " - 0.5"),
            NAME(scale, "", ") * 2", ") * 4", ") / 2"));
    if (!field_get(word, TEV_CLAMP))
        say(note, ", unclamped");
    uint32_t constants = field_get(note->bp[BP_KONST + stage / 2], gx_nth(KONST_STAGE, stage % 2));
    uint32_t constant = field_get(constants, alpha ? KONST_ALPHA : KONST_COLOR);
    if (has_constant && constant < 8)
        say(note, ", KONST = %u/8", 8 - constant);
    else if (has_constant)
        say(note, ", KONST = K%u%s", constant % 4,
            NAME(constant / 4, [3] = "", "_R", "_G", "_B", "_A"));
    say(note, "\n");
}

static void say_swap(Note *note, unsigned table) {
    uint32_t swap = field_get(note->bp[BP_KONST + 2 * table], KONST_SWAP) |
                    field_get(note->bp[BP_KONST + 2 * table + 1], KONST_SWAP) << 4;
    const char order[] = {"RGBA"[swap & 3], "RGBA"[swap >> 2 & 3], "RGBA"[swap >> 4 & 3],
                          "RGBA"[swap >> 6], 0};
    if (strcmp(order, "RGBA") != 0)
        say(note, ".%s", order);
}

static void say_indirect(Note *note, uint32_t word) {
    unsigned stage = field_get(word, INDIRECT_STAGE);
    uint32_t order = field_get(note->bp[BP_INDIRECT_ORDER], gx_nth(INDIRECT_ORDER, stage));
    say(note, ", indirect map%u at texcoord%u by matrix %s%s%s", field_get(order, ORDER_MAP),
        field_get(order, ORDER_COORD), NAME(field_get(word, INDIRECT_DYNAMIC), "", "S", "T"),
        NAME(field_get(word, INDIRECT_MATRIX), "OFF", "0", "1", "2"),
        field_get(word, INDIRECT_ADD) ? ", added to the last" : "");
}

static void say_stage(Note *note, unsigned stage) {
    uint32_t order = field_get(note->bp[BP_ORDER + stage / 2], gx_nth(ORDER, stage % 2));
    uint32_t alpha = note->bp[BP_COMBINER + 2 * stage + 1];
    say(note, "stage%u: RAS = %s", stage,
        NAME(field_get(order, ORDER_CHANNEL), "COLOR0A0", "COLOR1A1", [RASTER_BUMP] = "ALPHA_BUMP",
             "ALPHA_BUMPN", "0"));
    say_swap(note, field_get(alpha, SWAP_RASTER));
    if (field_get(order, ORDER_TEXTURED)) {
        say(note, ", TEX = map%u", field_get(order, ORDER_MAP));
        say_swap(note, field_get(alpha, SWAP_TEXEL));
        say(note, " at texcoord%u", field_get(order, ORDER_COORD));
    }
    if (note->bp[BP_INDIRECT + stage])
        say_indirect(note, note->bp[BP_INDIRECT + stage]);
    say(note, "\n");
    say_combiner(note, stage, false);
    say_combiner(note, stage, true);
}

static void say_colors(Note *note, const char *name, const uint32_t words[8]) {
    say(note, "%s:", name);
    for (const uint32_t *pair = words; pair < words + 8; pair += 2)
        say(note, " (%d %d %d %d)", field_get_signed(pair[0], TEV_COLOR_LOW),
            field_get_signed(pair[1], TEV_COLOR_HIGH), field_get_signed(pair[1], TEV_COLOR_LOW),
            field_get_signed(pair[0], TEV_COLOR_HIGH));
    say(note, "\n");
}

/* The pixel engine */

static void say_pixels(Note *note) {
    const uint32_t *bp = note->bp;
    uint32_t test = bp[BP_ALPHA_TEST], fog = field_get(bp[BP_FOG_C], FOG_TYPE);
    say(note, "alpha test: %s %u %s %s %u\n", comparison(field_get(test, ALPHA_COMPARE)),
        field_get(test, ALPHA_REFERENCE),
        NAME(field_get(test, ALPHA_LOGIC), "AND", "OR", "XOR", "XNOR"),
        comparison(field_get(test, gx_nth(ALPHA_COMPARE, 1))),
        field_get(test, gx_nth(ALPHA_REFERENCE, 1)));
    if (fog)
        say(note, "fog: %s_%s, colour %06X\n",
            field_get(bp[BP_FOG_C], FOG_ORTHOGRAPHIC) ? "ORTHO" : "PERSP",
            NAME(fog, [2] = "LIN", [4] = "EXP", "EXP2", "REVEXP", "REVEXP2"), bp[BP_FOG_COLOR]);
    unsigned depth_texture = field_get(bp[BP_DEPTH_TEXTURE], DEPTH_TEXTURE_MODE);
    if (depth_texture)
        say(note, "depth texture: %s %s, bias %u\n", NAME(depth_texture, NULL, "ADD", "REPLACE"),
            NAME(field_get(bp[BP_DEPTH_TEXTURE], DEPTH_TEXTURE_FORMAT), "Z8", "Z16", "Z24X8"),
            bp[BP_DEPTH_TEXTURE_BIAS]);
    if (field_get(bp[BP_CONSTANT_ALPHA], CONSTANT_ALPHA_ENABLE))
        say(note, "destination alpha: %u\n", field_get(bp[BP_CONSTANT_ALPHA], CONSTANT_ALPHA));
    if (gx_premultiplies(bp[BP_BLEND]))
        say(note, "source factor: SRCALPHA, applied by the shader\n");
    say(note, "pixels: %s, depth %s texturing%s%s\n", pixel_format(note),
        field_get(bp[BP_PIXEL], PIXEL_EARLY_DEPTH) ? "before" : "after",
        field_get(bp[BP_MODE], MODE_FREEZE_DEPTH) ? ", frozen" : "",
        field_get(bp[BP_BLEND], BLEND_DITHER) ? ", dithered" : "");
}

static void begin(Note *note, const Gx *gx) {
    note->cp = gx->registers.cp, note->xf = gx->registers.xf, note->bp = gx->registers.bp;
    note->length = 0;
}

uint32_t gx_note_draw(Gx *gx) {
    Note note;
    begin(&note, gx);
    say_vertices(&note, gx->recorder->shape);
    for (unsigned i = 0; i < 2 * MIN(field_get(note.xf[XF_CHANNELS], CHANNELS_COUNT), 2U); i++)
        say_channel(&note, i / 2, i % 2);
    for (unsigned i = 0; i < MIN(field_get(note.xf[XF_TEXGENS], TEXGENS_COUNT), 8U); i++)
        say_generator(&note, i);
    for (unsigned map = 0; map < FRAME_TEXTURES; map++)
        if (gx->recorder->draw.material.textures[map])
            say_map(&note, map);
    for (unsigned stage = 0; stage <= gx_bp(gx, BP_MODE, MODE_LAST_STAGE); stage++)
        say_stage(&note, stage);
    say_colors(&note, "registers", gx->registers.tev_colors[0]);
    say_colors(&note, "constants", gx->registers.tev_colors[1]);
    say_pixels(&note);
    return frame_add_note(gx->recorder->frames.frame, note.text);
}

uint32_t gx_note_copy(Gx *gx) {
    Note note;
    begin(&note, gx);
    unsigned format =
        gx_bp(gx, BP_COPY, COPY_FORMAT_HIGH) << 3 | gx_bp(gx, BP_COPY, COPY_FORMAT_LOW);
    bool to_display = gx_bp(gx, BP_COPY, COPY_TO_DISPLAY);
    say(&note, "from: %ux%u at %u,%u of %s\n", gx_bp(gx, BP_COPY_LAST, PAIR_LOW) + 1,
        gx_bp(gx, BP_COPY_LAST, PAIR_HIGH) + 1, gx_bp(gx, BP_COPY_CORNER, PAIR_LOW),
        gx_bp(gx, BP_COPY_CORNER, PAIR_HIGH), pixel_format(&note));
    say(&note, "to: %s at 0x%08X%s%s\n",
        to_display ? "the display"
                   : NAME(format, "R4", "R8", "RA4", "RA8", "RGB565", "RGB5A3", "RGBA8", "A8", "R8",
                          "G8", "B8", "RG8", "GB8"),
        gx_line_address(gx, note.bp[BP_COPY_ADDRESS]),
        !to_display && gx_bp(gx, BP_COPY, COPY_TO_YUV) == COPY_YUV ? ", as intensity" : "",
        gx_bp(gx, BP_COPY, COPY_HALVE) ? ", halved" : "");
    return frame_add_note(gx->recorder->frames.frame, note.text);
}
