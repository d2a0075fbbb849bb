/* Materials of one to four TEV stages, with lights, mipmaps, an alpha test or blending. */
#include "scene.h"

enum { TEXTURES = 120, DETAILS = 8, LEVELS = 4 };

static GXTexObj textures[TEXTURES], details[DETAILS];

static u16 near_color(u16 color) {
    return color + random_below(6) * (1 << 11 | 2 << 5 | 1);
}

/* Noise around one colour. In a quarter of the blocks, one of the four colours is transparent. */
static void fill_blocks(u16 *words, u32 size) {
    u16 color = (8 + random_below(16)) << 11 | (20 + random_below(30)) << 5 | random_below(20);
    for (u16 *block = words; block < words + size / 2; block += 4) {
        u16 other = near_color(color);
        bool holes = random_below(4) == 0;
        block[holes] = other + 1;
        block[!holes] = color;
        block[2] = random_below(1 << 16);
        block[3] = random_below(1 << 16);
    }
}

static void build_texture(GXTexObj *texture, GXTexFmt format, u16 side, GXTexFilter filter) {
    GXBool mipmap = filter != GX_LINEAR;
    u32 size = GXGetTexBufferSize(side, side, format, mipmap, LEVELS);
    u8 *pixels = OSAllocFromArenaLo(size, 32);
    if (format == GX_TF_CMPR)
        fill_blocks((u16 *)pixels, size);
    else
        for (u32 i = 0; i < size; i++)
            pixels[i] = 96 + random_below(64);
    DCFlushRange(pixels, size);
    GXInitTexObj(texture, pixels, side, side, format, GX_REPEAT, GX_REPEAT, mipmap);
    GXInitTexObjLOD(texture, filter, GX_LINEAR, 0, mipmap ? LEVELS - 1 : 0, 0, GX_FALSE, GX_FALSE,
                    GX_ANISO_1);
}

void textures_build(void) {
    static const GXTexFilter filters[] = {GX_LIN_MIP_LIN, GX_LINEAR, GX_LIN_MIP_NEAR};
    for (unsigned i = 0; i < TEXTURES; i++)
        build_texture(&textures[i], GX_TF_CMPR, i % 4 ? 128 : 256, filters[i % 3]);
    for (unsigned i = 0; i < DETAILS; i++)
        build_texture(&details[i], i % 2 ? GX_TF_I8 : GX_TF_IA8, 64, GX_LINEAR);
}

/* A stage that works on the colour so far, and keeps the alpha. */
static void add_stage(GXTevStageID stage, bool textured, const GXTevColorArg in[4],
                      GXTevScale scale) {
    GXSetNumTevStages(stage + 1);
    GXSetTevOrder(stage, textured ? GX_TEXCOORD1 : GX_TEXCOORD_NULL,
                  textured ? GX_TEXMAP1 : GX_TEXMAP_NULL, GX_COLOR1A1);
    GXSetTevOp(stage, GX_PASSCLR);
    GXSetTevKColorSel(stage, GX_TEV_KCSEL_K0);
    GXSetTevColorIn(stage, in[0], in[1], in[2], in[3]);
    GXSetTevColorOp(stage, GX_TEV_ADD, GX_TB_ZERO, scale, GX_TRUE, GX_TEVPREV);
    GXSetTevAlphaIn(stage, GX_CA_ZERO, GX_CA_ZERO, GX_CA_ZERO, GX_CA_APREV);
}

static void load_stages(Kind kind, unsigned number) {
    static const GXTevColorArg detail[] = {GX_CC_ZERO, GX_CC_CPREV, GX_CC_TEXC, GX_CC_ZERO};
    static const GXTevColorArg reflection[] = {GX_CC_ZERO, GX_CC_TEXC, GX_CC_HALF, GX_CC_CPREV};
    static const GXTevColorArg shine[] = {GX_CC_RASC, GX_CC_ZERO, GX_CC_ZERO, GX_CC_CPREV};
    static const GXTevColorArg tint[] = {GX_CC_ZERO, GX_CC_CPREV, GX_CC_KONST, GX_CC_ZERO};
    GXSetNumTevStages(1);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD0, GX_TEXMAP0, GX_COLOR0A0);
    GXSetTevOp(GX_TEVSTAGE0, GX_MODULATE);
    unsigned stage = 1;
    if (kind == GROUND || (kind == BUILDING && number % 2))
        add_stage(stage++, true, detail, GX_CS_SCALE_2);
    if (kind == METAL)
        add_stage(stage++, true, reflection, GX_CS_SCALE_1);
    if (kind == METAL || kind == CHARACTER)
        add_stage(stage++, false, shine, GX_CS_SCALE_1);
    if (number % 4 < 2)
        add_stage(stage, false, tint, GX_CS_SCALE_1);
    GXSetTevKColor(GX_KCOLOR0, (GXColor){255 - number % 50, 255 - number % 70, 230, 255});
}

static void load_channels(Kind kind) {
    bool lit = kind >= BUILDING && kind <= TREE, shiny = kind == METAL || kind == CHARACTER;
    GXColorSrc color = lit && kind != BUILDING ? GX_SRC_REG : GX_SRC_VTX;
    GXSetNumChans(1 + shiny);
    GXSetChanCtrl(GX_COLOR0, lit, GX_SRC_REG, color, GX_LIGHT0 | GX_LIGHT1, GX_DF_CLAMP,
                  GX_AF_SPOT);
    GXSetChanCtrl(GX_ALPHA0, GX_FALSE, GX_SRC_REG, color, 0, GX_DF_NONE, GX_AF_NONE);
    GXSetChanCtrl(GX_COLOR1, shiny, GX_SRC_REG, GX_SRC_REG, GX_LIGHT2, GX_DF_NONE, GX_AF_SPEC);
    GXSetChanAmbColor(GX_COLOR0A0, (GXColor){90, 90, 110, 255});
    GXSetChanAmbColor(GX_COLOR1A1, (GXColor){0, 0, 0, 0});
    GXSetChanMatColor(GX_COLOR0A0, (GXColor){255, 255, 255, 255});
    GXSetChanMatColor(GX_COLOR1A1, (GXColor){255, 255, 255, 255});
}

void material_load(const Model *model) {
    Kind kind = model->kind;
    unsigned number = model->material;
    bool two_maps = kind == GROUND || kind == METAL || (kind == BUILDING && number % 2);
    GXLoadTexObj(&textures[number % TEXTURES], GX_TEXMAP0);
    GXLoadTexObj(&details[number % DETAILS], GX_TEXMAP1);
    GXSetNumTexGens(1 + two_maps);
    GXSetTexCoordGen(GX_TEXCOORD0, GX_TG_MTX2x4, GX_TG_TEX0, GX_IDENTITY);
    GXSetTexCoordGen(GX_TEXCOORD1, GX_TG_MTX2x4, kind == METAL ? GX_TG_NRM : GX_TG_TEX0,
                     kind == METAL ? GX_TEXMTX1 : GX_TEXMTX0);
    load_channels(kind);
    load_stages(kind, number);
    GXSetCullMode(kind == TREE || kind == GLOW ? GX_CULL_NONE : GX_CULL_BACK);
    GXSetAlphaCompare(kind == TREE ? GX_GEQUAL : GX_ALWAYS, 128, GX_AOP_AND, GX_ALWAYS, 0);
    GXSetZCompLoc(kind != TREE);
    GXSetZMode(GX_TRUE, GX_LEQUAL, kind != GLOW);
    GXSetBlendMode(kind == GLOW ? GX_BM_BLEND : GX_BM_NONE, GX_BL_SRCALPHA,
                   number % 2 ? GX_BL_ONE : GX_BL_INVSRCALPHA, GX_LO_COPY);
}
