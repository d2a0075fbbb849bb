/* A ring of posts round the player, of which it draws those that it can see. Its camera shakes by
 * how many those are, and by a pixel that it reads back, so any change to either shows in its log.
 */
#include <dolphin/gx.h>
#include <dolphin/mtx.h>
#include <dolphin/os.h>
#include <dolphin/vi.h>
#include <ferry/marks.h>
#include <math.h>

enum { FIFO_SIZE = 1 << 16, POSTS = 12 };

typedef struct Ray {
    u32 given;
    Vec from, way;
} Ray;

Mtx camera;
Vec player, player_up = {0, 1, 0};
volatile Ray head;

static void *start(void) {
    void *buffer = OSAllocFromArenaLo(640 * 480 * VI_DISPLAY_PIX_SZ, 32);
    VIInit();
    VIConfigure(&GXNtsc480Int);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    GXSetCopyClear((GXColor){0, 0, 0, 255}, GX_MAX_Z24);
    GXCopyDisp(buffer, GX_TRUE);
    Mtx44 projection;
    MTXPerspective(projection, 50, 4.0f / 3, 0.1f, 100);
    GXSetProjection(projection, GX_PERSPECTIVE);
    GXSetCullMode(GX_CULL_NONE);
    GXSetNumChans(1);
    GXSetNumTexGens(0);
    GXSetChanCtrl(GX_COLOR0A0, GX_FALSE, GX_SRC_VTX, GX_SRC_VTX, 0, GX_DF_NONE, GX_AF_NONE);
    GXSetTevOrder(GX_TEVSTAGE0, GX_TEXCOORD_NULL, GX_TEXMAP_NULL, GX_COLOR0A0);
    GXSetTevOp(GX_TEVSTAGE0, GX_PASSCLR);
    GXClearVtxDesc();
    GXSetVtxDesc(GX_VA_POS, GX_DIRECT);
    GXSetVtxDesc(GX_VA_CLR0, GX_DIRECT);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_POS, GX_POS_XYZ, GX_F32, 0);
    GXSetVtxAttrFmt(GX_VTXFMT0, GX_VA_CLR0, GX_CLR_RGBA, GX_RGBA8, 0);
    VISetNextFrameBuffer(buffer);
    VISetBlack(FALSE);
    VIFlush();
    return buffer;
}

/* It faces the middle of the ring, and fades from black at its foot. */
static void draw_post(float x, float z) {
    GXBegin(GX_TRIANGLESTRIP, GX_VTXFMT0, 4);
    for (int corner = 0; corner < 4; corner++) {
        float side = corner & 1 ? 0.15f : -0.15f;
        GXPosition3f32(x + side * z, corner & 2 ? 6 : -6, z - side * x);
        GXColor1u32(corner & 2 ? 0xFFFFFFFF : 0x000000FF);
    }
    GXEnd();
}

static int draw_ring(void) {
    const Ray own = {0, {0, 0, 2}, {0, 0, -1}}, eye = head.given ? head : own;
    int drawn = 0;
    for (int i = 0; i < POSTS; i++) {
        float x = 10 * sinf(6.2832f * i / POSTS), z = -10 * cosf(6.2832f * i / POSTS);
        float dx = x - eye.from.x, dz = z - eye.from.z;
        if (dx * eye.way.x + dz * eye.way.z > 0.7f * sqrtf(dx * dx + dz * dz)) {
            FerryMark(FERRY_SCENE, 1 + i);
            draw_post(x, z);
            drawn++;
        }
    }
    return drawn;
}

/* How much work fits into a retrace, and how long that is by the time base. */
static void time_retrace(void) {
    VIWaitForRetrace();
    u32 work = 0, retrace = VIGetRetraceCount(), began = OSGetTick();
    while (VIGetRetraceCount() == retrace)
        __asm__ volatile("" : "+r"(work) : "r"(work++));
    OSReport("work %u\nticks %u\n", work, OSGetTick() - began);
}

int main(void) {
    void *buffer = start();
    time_retrace();
    for (float shake = 0;;) {
        MTXLookAt(camera, &(Vec){shake, 0, 2}, &player_up, &player);
        GXLoadPosMtxImm(camera, GX_PNMTX0);
        int drawn = draw_ring();
        GXDrawDone();
        u32 pixel = ((volatile u32(*)[1024])0xC8000000)[200][320] & 0xFF;
        shake = (drawn + pixel % 7) * 0.01f - shake / 2;
        OSReport("%d posts, pixel %u, camera %.4f\n", drawn, pixel, shake);
        GXCopyDisp(buffer, GX_TRUE);
        GXDrawDone();
        VIWaitForRetrace();
    }
}
