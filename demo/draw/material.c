/* Lit colours are at half strength, and the TEV doubles them, so that light can brighten. */
#include "draw/material.h"

#include <dolphin/mtx.h>

enum { MOST_STAGES = 5, MOST_COORDINATES = 4 };

typedef enum Lighting { UNLIT, LIT, LIT_TWICE, GLOSS, SHINE } Lighting;
typedef enum Blend { OPAQUE, MIXED, ADDED } Blend;
typedef enum Depth { WRITTEN, TESTED, IGNORED } Depth;
typedef enum Source {
    END,
    VERTEX,
    VERTEX_FIRST,
    VERTEX_SECOND,
    PLACE_FIRST,
    PLACE_SECOND,
    SCREEN,
    NORMAL
} Source;

/* Each of color and alpha gives (d + mix(a, b, c)) * scale. */
typedef struct Stage {
    struct {
        u8 a, b, c, d, scale, result;
    } color;
    struct {
        u8 a, b, c, d, scale, op;
    } alpha;
    u8 coordinate, map, channel, constant;
} Stage;

/* clang-format off */
#define COLOR(a, b, c, d, scale) {GX_CC_##a, GX_CC_##b, GX_CC_##c, GX_CC_##d, GX_CS_SCALE_##scale, GX_TEVPREV}
#define ALPHA(a, b, c, d, scale, op) {GX_CA_##a, GX_CA_##b, GX_CA_##c, GX_CA_##d, GX_CS_SCALE_##scale, GX_TEV_##op}
#define TEXTURED(coordinate, map) GX_TEXCOORD##coordinate, GX_TEXMAP##map
#define PLAIN GX_TEXCOORD_NULL, GX_TEXMAP_NULL
#define KEEP_COLOR COLOR(ZERO, ZERO, ZERO, CPREV, 1)
#define KEEP_ALPHA ALPHA(ZERO, ZERO, ZERO, APREV, 1, ADD)
#define VERTEX_ALPHA ALPHA(ZERO, ZERO, ZERO, RASA, 1, ADD)

enum { RIM = GX_KCOLOR0, ACCENT, CUTOFF, SHADE };

/* Maps 2 to 5 always hold the shadows, the rim light, the screen and the ripples. */
#define STAGE_RIM(coordinate) {COLOR(ZERO, KONST, TEXC, CPREV, 1), KEEP_ALPHA, TEXTURED(coordinate, 3), GX_COLOR_NULL, RIM}
#define STAGE_VERTEX(scale) {COLOR(ZERO, ZERO, ZERO, RASC, scale), VERTEX_ALPHA, PLAIN, GX_COLOR0A0, 0}
#define STAGE_HIGHLIGHT {COLOR(RASC, ZERO, ZERO, CPREV, 1), KEEP_ALPHA, PLAIN, GX_COLOR1A1, 0}
#define STAGE_WHITE {COLOR(ZERO, ZERO, ZERO, ONE, 1), VERTEX_ALPHA, PLAIN, GX_COLOR0A0, 0}
#define STAGE_SPRITE {COLOR(ZERO, ZERO, ZERO, RASC, 1), ALPHA(ZERO, TEXA, RASA, ZERO, 1, ADD), TEXTURED(0, 0), GX_COLOR0A0, 0}

static const struct {
    u8 lighting, blend, depth, texture;
    u8 sources[MOST_COORDINATES];
    u8 stage_count;
    Stage stages[MOST_STAGES];
} materials[MATERIAL_COUNT] = {
    [MATERIAL_SKIN] = {LIT, OPAQUE, WRITTEN, TEXTURE_COUNT, {NORMAL}, 2, {STAGE_VERTEX(2), STAGE_RIM(0)}},
    [MATERIAL_SKIN_OUTLINE] = {UNLIT, OPAQUE, IGNORED, TEXTURE_COUNT, {END}, 1, {STAGE_WHITE}},
    [MATERIAL_OUTLINE] = {UNLIT, OPAQUE, IGNORED, TEXTURE_COUNT, {END}, 1, {STAGE_WHITE}},
    [MATERIAL_GROUND] = {LIT_TWICE, OPAQUE, WRITTEN, TEXTURE_GRASS, {VERTEX, PLACE_FIRST, NORMAL}, 5, {
        /* The land, and a mask for the trail whose edge the texture frays. */
        {COLOR(ZERO, TEXC, RASC, ZERO, 4), ALPHA(TEXA, ZERO, ZERO, RASA, 4, SUB), TEXTURED(0, 0), GX_COLOR0A0, 0},
        {{GX_CC_ZERO, GX_CC_TEXC, GX_CC_RASC, GX_CC_ZERO, GX_CS_SCALE_4, GX_TEVREG0}, ALPHA(ZERO, ZERO, ZERO, APREV, 4, ADD), TEXTURED(0, 1), GX_COLOR1A1, 0},
        {COLOR(CPREV, C0, APREV, ZERO, 1), ALPHA(ZERO, TEXA, KONST, ZERO, 1, ADD), TEXTURED(1, 2), GX_COLOR_NULL, SHADE},
        {COLOR(CPREV, KONST, APREV, ZERO, 1), KEEP_ALPHA, PLAIN, GX_COLOR_NULL, SHADE},
        STAGE_RIM(2)}},
    [MATERIAL_SEA] = {UNLIT, OPAQUE, WRITTEN, TEXTURE_CAUSTICS, {SCREEN, VERTEX_SECOND, VERTEX_FIRST, NORMAL}, 5, {
        /* The bed under the water's colour, and two layers of glints. */
        {{GX_CC_TEXC, GX_CC_RASC, GX_CC_RASA, GX_CC_ZERO, GX_CS_SCALE_1, GX_TEVREG0}, VERTEX_ALPHA, TEXTURED(0, 4), GX_COLOR0A0, 0},
        {COLOR(ZERO, ZERO, ZERO, TEXC, 1), KEEP_ALPHA, TEXTURED(2, 0), GX_COLOR_NULL, 0},
        {COLOR(CPREV, TEXC, KONST, ZERO, 1), KEEP_ALPHA, TEXTURED(1, 0), GX_COLOR_NULL, SHADE},
        {COLOR(ZERO, CPREV, KONST, C0, 1), KEEP_ALPHA, PLAIN, GX_COLOR_NULL, ACCENT},
        STAGE_RIM(3)}},
    [MATERIAL_MATTE] = {LIT, OPAQUE, WRITTEN, TEXTURE_COUNT, {NORMAL}, 2, {STAGE_VERTEX(2), STAGE_RIM(0)}},
    [MATERIAL_GLOSSY] = {GLOSS, OPAQUE, WRITTEN, TEXTURE_COUNT, {NORMAL}, 3, {STAGE_VERTEX(2), STAGE_HIGHLIGHT, STAGE_RIM(0)}},
    [MATERIAL_SHINING] = {SHINE, OPAQUE, WRITTEN, TEXTURE_COUNT, {NORMAL}, 3, {STAGE_VERTEX(2), STAGE_HIGHLIGHT, STAGE_RIM(0)}},
    [MATERIAL_ICON] = {SHINE, OPAQUE, IGNORED, TEXTURE_COUNT, {END}, 1, {STAGE_VERTEX(2)}},
    [MATERIAL_BANDED] = {LIT, OPAQUE, WRITTEN, TEXTURE_BANDS, {VERTEX, NORMAL}, 2, {
        {COLOR(ZERO, TEXC, RASC, ZERO, 2), VERTEX_ALPHA, TEXTURED(0, 0), GX_COLOR0A0, 0},
        STAGE_RIM(1)}},
    [MATERIAL_NEBULA] = {UNLIT, OPAQUE, IGNORED, TEXTURE_CLOUDS, {PLACE_FIRST, PLACE_SECOND}, 3, {
        {COLOR(ZERO, ZERO, ZERO, TEXC, 1), VERTEX_ALPHA, TEXTURED(0, 0), GX_COLOR0A0, 0},
        {COLOR(ZERO, CPREV, TEXC, ZERO, 2), KEEP_ALPHA, TEXTURED(1, 0), GX_COLOR_NULL, 0},
        {COLOR(ZERO, CPREV, RASC, KONST, 1), KEEP_ALPHA, PLAIN, GX_COLOR0A0, ACCENT}}},
    [MATERIAL_STARS] = {UNLIT, ADDED, IGNORED, TEXTURE_SPARK, {VERTEX}, 1, {STAGE_SPRITE}},
    [MATERIAL_MOTES] = {UNLIT, MIXED, TESTED, TEXTURE_PUFF, {VERTEX}, 1, {
        {COLOR(ZERO, RASC, KONST, ZERO, 1), ALPHA(ZERO, TEXA, KONST, ZERO, 1, ADD), TEXTURED(0, 0), GX_COLOR0A0, ACCENT}}},
    [MATERIAL_HAZE] = {UNLIT, MIXED, TESTED, TEXTURE_COUNT, {SCREEN, PLACE_SECOND}, 1, {
        {COLOR(ZERO, ZERO, ZERO, TEXC, 1), VERTEX_ALPHA, TEXTURED(0, 4), GX_COLOR0A0, 0}}},
    [MATERIAL_PAINT] = {UNLIT, MIXED, TESTED, TEXTURE_COUNT, {END}, 1, {STAGE_VERTEX(1)}},
    [MATERIAL_LIGHT] = {UNLIT, ADDED, TESTED, TEXTURE_COUNT, {END}, 1, {STAGE_VERTEX(1)}},
    [MATERIAL_GLOW] = {UNLIT, ADDED, TESTED, TEXTURE_GLOW, {VERTEX}, 1, {STAGE_SPRITE}},
    [MATERIAL_SPARK] = {UNLIT, ADDED, TESTED, TEXTURE_SPARK, {VERTEX}, 1, {STAGE_SPRITE}},
    [MATERIAL_PUFF] = {UNLIT, MIXED, TESTED, TEXTURE_PUFF, {VERTEX}, 1, {STAGE_SPRITE}},
    [MATERIAL_PANEL] = {UNLIT, MIXED, IGNORED, TEXTURE_COUNT, {END}, 1, {STAGE_VERTEX(1)}},
    [MATERIAL_PICTURE] = {UNLIT, OPAQUE, IGNORED, TEXTURE_COUNT, {VERTEX}, 1, {
        {COLOR(ZERO, ZERO, ZERO, TEXC, 1), VERTEX_ALPHA, TEXTURED(0, 0), GX_COLOR0A0, 0}}},
    [MATERIAL_TEXT] = {UNLIT, MIXED, IGNORED, TEXTURE_FONT, {VERTEX}, 3, {
        {COLOR(ZERO, ZERO, ZERO, RASC, 1), ALPHA(KONST, ZERO, ZERO, TEXA, 4, SUB), TEXTURED(0, 0), GX_COLOR0A0, CUTOFF},
        {KEEP_COLOR, ALPHA(ZERO, ZERO, ZERO, APREV, 2, ADD), PLAIN, GX_COLOR_NULL, 0},
        {KEEP_COLOR, ALPHA(ZERO, APREV, RASA, ZERO, 1, ADD), PLAIN, GX_COLOR0A0, 0}}},
};
/* clang-format on */

static const struct {
    u8 source, matrix;
} sources[] = {
    [VERTEX] = {GX_TG_TEX0, GX_IDENTITY},          [VERTEX_FIRST] = {GX_TG_TEX0, MATRIX_FIRST},
    [VERTEX_SECOND] = {GX_TG_TEX0, MATRIX_SECOND}, [PLACE_FIRST] = {GX_TG_POS, MATRIX_FIRST},
    [PLACE_SECOND] = {GX_TG_POS, MATRIX_SECOND},   [SCREEN] = {GX_TG_POS, MATRIX_SCREEN},
};

static Material current = MATERIAL_COUNT;

static void load_distant_light(GXLightID id, Vec3 towards, Color color) {
    GXLightObj light = {0};
    towards = vec_scale(towards, 1e6f);
    GXInitLightPos(&light, towards.x, towards.y, towards.z);
    GXInitLightColor(&light, color_gx(color));
    GXLoadLightObjImm(&light, id);
}

/* The lights move with the camera, so that no side of a planet is night. */
void materials_init(void) {
    Vec3 sun = vec_unit((Vec3){-0.55f, 0.7f, 0.55f});
    load_distant_light(GX_LIGHT0, sun, 0x5c5034ff);
    load_distant_light(GX_LIGHT1, (Vec3){0.9f, -0.3f, 0.2f}, 0x101830ff);
    GXLightObj highlight = {0};
    GXInitSpecularDir(&highlight, -sun.x, -sun.y, -sun.z);
    GXInitLightShininess(&highlight, 48);
    GXInitLightColor(&highlight, color_gx(0xa0a090ff));
    GXLoadLightObjImm(&highlight, GX_LIGHT2);

    static const Mtx normal_to_texture = {{0.5f, 0, 0, 0.5f}, {0, -0.5f, 0, 0.5f}, {0, 0, 0, 1}};
    GXLoadTexMtxImm(normal_to_texture, GX_PTTEXMTX0, GX_MTX3x4);
    texture_use(TEXTURE_COBBLES, GX_TEXMAP1);
    texture_use(TEXTURE_RIM, GX_TEXMAP3);
    texture_use(TEXTURE_WOBBLE, GX_TEXMAP5);
    GXSetIndTexOrder(GX_INDTEXSTAGE0, GX_TEXCOORD1, GX_TEXMAP5);
    GXEnableTexOffsets(GX_TEXCOORD0, GX_FALSE, GX_TRUE);
    GXSetTevKColor((GXTevKColorID)SHADE, color_gx(0x10204090));
}

/* The second channel lights the trail, or adds a highlight. */
static void set_lighting(Lighting lighting) {
    const u32 lights = GX_LIGHT0 | GX_LIGHT1;
    GXColor ambient = color_gx(lighting == SHINE ? 0x605c68ff : 0x40445aff);
    GXSetNumChans(lighting > LIT ? 2 : 1);
    GXSetChanAmbColor(GX_COLOR0, ambient);
    GXSetChanCtrl(GX_COLOR0, lighting != UNLIT, GX_SRC_REG, GX_SRC_VTX, lights, GX_DF_CLAMP,
                  GX_AF_NONE);
    if (lighting == LIT_TWICE) {
        GXSetChanAmbColor(GX_COLOR1, ambient);
        GXSetChanCtrl(GX_COLOR1A1, GX_TRUE, GX_SRC_REG, GX_SRC_REG, lights, GX_DF_CLAMP,
                      GX_AF_NONE);
    } else if (lighting > LIT_TWICE) {
        GXSetChanAmbColor(GX_COLOR1, color_gx(0));
        GXSetChanMatColor(GX_COLOR1, color_gx(WHITE));
        GXSetChanCtrl(GX_COLOR1A1, GX_TRUE, GX_SRC_REG, GX_SRC_REG, GX_LIGHT2, GX_DF_NONE,
                      GX_AF_SPEC);
    }
}

static void set_coordinates(const u8 *list) {
    int count = 0;
    for (; count < MOST_COORDINATES && list[count] != END; count++) {
        if (list[count] == NORMAL)
            GXSetTexCoordGen2(count, GX_TG_MTX3x4, GX_TG_NRM, GX_TEXMTX0, GX_TRUE, GX_PTTEXMTX0);
        else
            GXSetTexCoordGen(count, list[count] == SCREEN ? GX_TG_MTX3x4 : GX_TG_MTX2x4,
                             sources[list[count]].source, sources[list[count]].matrix);
    }
    GXSetNumTexGens(count);
}

static void set_stage(GXTevStageID id, const Stage *stage) {
    GXSetTevOrder(id, stage->coordinate, stage->map, stage->channel);
    GXSetTevKColorSel(id, GX_TEV_KCSEL_K0 + stage->constant);
    GXSetTevKAlphaSel(id, GX_TEV_KASEL_K0_A + stage->constant);
    GXSetTevColorIn(id, stage->color.a, stage->color.b, stage->color.c, stage->color.d);
    GXSetTevColorOp(id, GX_TEV_ADD, GX_TB_ZERO, stage->color.scale, GX_TRUE, stage->color.result);
    GXSetTevAlphaIn(id, stage->alpha.a, stage->alpha.b, stage->alpha.c, stage->alpha.d);
    GXSetTevAlphaOp(id, stage->alpha.op, GX_TB_ZERO, stage->alpha.scale, GX_TRUE, GX_TEVPREV);
}

/* Ripples, which coordinate 1 looks up, move the first stage's view of the screen. */
static void set_ripples(bool rippled) {
    GXSetNumIndStages(rippled);
    if (rippled)
        GXSetTevIndWarp(GX_TEVSTAGE0, GX_INDTEXSTAGE0, GX_TRUE, GX_FALSE, GX_ITM_0);
    else
        GXSetTevDirect(GX_TEVSTAGE0);
}

static void set_vertices(bool mesh, bool skin) {
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_PNMTXIDX, skin ? GX_DIRECT : GX_NONE);
    GXSetVtxDesc(GX_VA_TEX0MTXIDX, skin ? GX_DIRECT : GX_NONE);
    for (GXAttr attribute = GX_VA_POS; attribute <= GX_VA_TEX0; attribute++)
        if (attribute != GX_VA_CLR1 && (mesh || attribute != GX_VA_NRM))
            GXSetVtxDesc(attribute, mesh ? GX_INDEX16 : GX_DIRECT);
    GXSetCullMode(mesh ? GX_CULL_BACK : GX_CULL_NONE);
}

void material_use(Material id) {
    if (id == current)
        return;
    current = id;
    __auto_type material = &materials[id];
    set_vertices(id < MATERIAL_PAINT, id < MATERIAL_OUTLINE);
    set_ripples(material->sources[0] == SCREEN);
    set_lighting(material->lighting);
    set_coordinates(material->sources);
    if (material->texture != TEXTURE_COUNT)
        texture_use(material->texture, GX_TEXMAP0);
    GXSetNumTevStages(material->stage_count);
    for (int i = 0; i < material->stage_count; i++)
        set_stage(i, &material->stages[i]);
    GXSetBlendMode(material->blend == OPAQUE ? GX_BM_NONE : GX_BM_BLEND, GX_BL_SRCALPHA,
                   material->blend == ADDED ? GX_BL_ONE : GX_BL_INVSRCALPHA, GX_LO_CLEAR);
    GXSetZMode(material->depth != IGNORED, GX_LEQUAL, material->depth == WRITTEN);
}

void material_set_rim(Color color) {
    GXSetTevKColor((GXTevKColorID)RIM, color_gx(color));
}

void material_set_accent(Color color) {
    GXSetTevKColor((GXTevKColorID)ACCENT, color_gx(color));
    if (current == MATERIAL_GROUND)
        GXSetChanMatColor(GX_COLOR1, color_gx(color));
}

/* A ripple's texel reaches 128 either way, and the matrix is scaled by an eighth. */
void material_set_warp(float pixels) {
    const float matrix[2][3] = {{pixels / 16, 0, 0}, {0, pixels / 16, 0}};
    GXSetIndTexMtx(GX_ITM_0, matrix, -3);
}

void material_set_cutoff(float level) {
    GXSetTevKColor((GXTevKColorID)CUTOFF, color_gx(color_fade(WHITE, level)));
}
