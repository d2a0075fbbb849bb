/* Circles the scene for ever, one picture to a retrace. With DEFORMED, the CPU moves the points of
 * every tenth model each frame. REPEATS is how many times a frame draws all of it. */
#include "scene.h"

#include <math.h>

enum { FIFO_SIZE = 256 << 10, LONGEST_LIST = 4096, WIDTH = 640, HEIGHT = 480 };

static Model models[MODELS];
static List materials[MATERIALS];

u32 random_below(u32 limit) {
    static u32 state = 1;
    state = state * 1664525 + 1013904223;
    return (state >> 16) * limit >> 16;
}

f32 random_signed(void) {
    return (f32)random_below(2001) / 1000 - 1;
}

List record_list(void (*commands)(const Model *model), const Model *model) {
    u8 *memory = OSAllocFromArenaLo(LONGEST_LIST, 32);
    GXBeginDisplayList(memory, LONGEST_LIST);
    commands(model);
    u32 size = GXEndDisplayList();
    OSSetArenaLo(memory + size);
    return (List){memory, size};
}

static void build(void) {
    static const struct {
        unsigned models, materials;
    } counts[KINDS] = {
        [GROUND] = {100, 25}, [BUILDING] = {130, 60}, [CHARACTER] = {50, 40}, [METAL] = {80, 30},
        [TREE] = {100, 28},   [SKY] = {4, 1},         [GLOW] = {36, 16},
    };
    textures_build();
    Model *model = models;
    unsigned first_material = 0;
    for (Kind kind = 0; kind < KINDS; first_material += counts[kind++].materials)
        for (unsigned i = 0; i < counts[kind].models; i++, model++) {
            model->kind = kind;
            model->material = first_material + i * counts[kind].materials / counts[kind].models;
            model_build(model, i);
            if (!materials[model->material].size)
                materials[model->material] = record_list(material_load, model);
        }
}

static void set_up(void) {
    static const u8 deflicker[] = {8, 8, 10, 12, 10, 8, 8};
    VIInit();
    VIConfigure(&GXNtsc480Int);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    GXSetViewport(0, 0, WIDTH, HEIGHT, 0, 1);
    GXSetScissor(0, 0, WIDTH, HEIGHT);
    GXSetDispCopySrc(0, 0, WIDTH, HEIGHT);
    GXSetDispCopyDst(WIDTH, HEIGHT);
    GXSetCopyFilter(GX_FALSE, NULL, GX_TRUE, deflicker);
    GXSetCopyClear((GXColor){40, 60, 100, 255}, GX_MAX_Z24);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_S16, POSITION_BITS);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_NRM, GX_NRM_XYZ, GX_S16, 0);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_TEX0, GX_TEX_ST, GX_S16, POSITION_BITS);
    Mtx44 projection;
    MTXPerspective(projection, 55, (f32)WIDTH / HEIGHT, 1, 400);
    GXSetProjection(projection, GX_PERSPECTIVE);
    Mtx fine;
    MTXScale(fine, 3, 3, 1);
    GXLoadTexMtxImm(fine, GX_TEXMTX0, GX_MTX2x4);
}

static void load_lights(const Mtx camera) {
    static const Vec places[] = {{300, 500, 200}, {0, 12, 0}};
    GXLightObj light = {0};
    for (unsigned i = 0; i < 2; i++) {
        Vec at;
        MTXMultVec(camera, &places[i], &at);
        GXInitLightPos(&light, at.x, at.y, at.z);
        GXInitLightColor(&light, (GXColor){230, 220 - 60 * i, 200 - 120 * i, 255});
        GXInitLightAttn(&light, 1, 0, 0, 1, 0.05F * (f32)i, 0);
        GXLoadLightObjImm(&light, GX_LIGHT0 << i);
    }
    GXInitSpecularDir(&light, -0.48F, -0.6F, -0.64F);
    GXInitLightShininess(&light, 16);
    GXLoadLightObjImm(&light, GX_LIGHT2);
}

static void load_matrices(const Model *model, const Mtx camera, const Mtx bend) {
    Mtx matrix;
    MTXConcat(camera, model->place, matrix);
    if (model->kind == METAL)
        GXLoadTexMtxImm(matrix, GX_TEXMTX1, GX_MTX2x4);
    for (unsigned bone = 0; bone < (model->kind == CHARACTER ? BONES : 1); bone++) {
        if (bone)
            MTXConcat(matrix, bend, matrix);
        GXLoadPosMtxImm(matrix, GX_PNMTX1 * bone);
        GXLoadNrmMtxImm(matrix, GX_PNMTX1 * bone);
    }
}

static void draw(unsigned frame, unsigned repeat) {
    f32 angle = (f32)(frame % 3600 + repeat) * (2 * (f32)M_PI / 3600);
    Mtx camera, bend;
    MTXLookAt(camera, &(Vec){52 * sinf(angle), 16, 52 * cosf(angle)}, &(Vec){0, 1, 0},
              &(Vec){0, -2, 0});
    MTXRotRad(bend, 'z', 0.04F * sinf(100 * angle));
    load_lights(camera);
    GXInvalidateVtxCache();
    GXInvalidateTexAll();
    for (unsigned i = 0; i < MODELS; i++) {
        const Model *model = &models[i];
        if (!i || model->material != models[i - 1].material)
            GXCallDisplayList(materials[model->material].memory, materials[model->material].size);
        load_matrices(model, camera, bend);
        model_bind(model, DEFORMED && i % 10 == 0 ? model_deform(model, frame) : model->positions);
        GXCallDisplayList(model->list.memory, model->list.size);
    }
}

int main(void) {
    void *screens[2];
    for (unsigned i = 0; i < 2; i++)
        screens[i] = OSAllocFromArenaLo(2 * WIDTH * HEIGHT, 32);
    set_up();
    build();
    for (unsigned frame = 0;; frame++) {
        for (unsigned repeat = 0; repeat < REPEATS; repeat++)
            draw(frame, repeat);
        GXSetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
        GXCopyDisp(screens[frame % 2], GX_TRUE);
        GXDrawDone();
        VISetNextFrameBuffer(screens[frame % 2]);
        VISetBlack(FALSE);
        VIFlush();
        VIWaitForRetrace();
    }
}
