/* Starhop: joins the pad, the game, its picture and its sound. */
#include "best.h"
#include "disc.h"
#include "draw/draw.h"
#include "headset.h"
#include "platform.h"
#include "sound/sound.h"

#include <dolphin/gx.h>
#include <dolphin/os.h>
#include <dolphin/pad.h>

enum { FIFO_SIZE = 256 << 10, STICK_DEAD = 12, STICK_FULL = 72 };

static World world;
static Game game;
static void *frame_buffers[2];

static const GXRenderModeObj *start_video(void) {
    VIInit();
    const GXRenderModeObj *mode = VIGetTvFormat() == VI_PAL ? &GXPal528Int : &GXNtsc480Int;
    for (int i = 0; i < COUNT(frame_buffers); i++)
        frame_buffers[i] =
            OSAllocFromArenaLo(mode->fbWidth * mode->xfbHeight * VI_DISPLAY_PIX_SZ, 32);
    VIConfigure(mode);
    GXInit(OSAllocFromArenaLo(FIFO_SIZE, 32), FIFO_SIZE);
    GXSetCopyFilter(mode->aa, mode->sample_pattern, GX_TRUE, mode->vfilter);
    GXSetCopyClear((GXColor){0, 0, 0, 255}, GX_MAX_Z24);
    /* A copy is the only way to clear the depth buffer. */
    GXCopyDisp(frame_buffers[1], GX_TRUE);
    return mode;
}

static void show(void *frame_buffer) {
    GXSetZMode(GX_TRUE, GX_LEQUAL, GX_TRUE);
    GXCopyDisp(frame_buffer, GX_TRUE);
    GXDrawDone();
    VISetNextFrameBuffer(frame_buffer);
    VISetBlack(FALSE);
    VIFlush();
    VIWaitForRetrace();
}

/* How far a stick is pushed, from 0 to 1, over its distance from the middle. */
static float stick_scale(int x, int y) {
    float distance = sqrtf(x * x + y * y);
    return distance > STICK_DEAD
               ? clamp((distance - STICK_DEAD) / (STICK_FULL - STICK_DEAD), 0, 1) / distance
               : 0;
}

static int button_axis(const PADStatus *pad, int less, int more) {
    return STICK_FULL * (!!(pad->button & more) - !!(pad->button & less));
}

static Controls read_controls(void) {
    PADStatus pads[PAD_MAX_CONTROLLERS];
    PADRead(pads);
    PADStatus *pad = &pads[PAD_CHAN0];
    Pointer pointer = platform_read(pad);
    int x = pad->stickX + button_axis(pad, PAD_BUTTON_LEFT, PAD_BUTTON_RIGHT);
    int y = pad->stickY + button_axis(pad, PAD_BUTTON_DOWN, PAD_BUTTON_UP);
    int look = pad->substickX + button_axis(pad, PAD_TRIGGER_L, PAD_TRIGGER_R);
    float scale = stick_scale(x, y);
    return (Controls){
        x * scale,
        y * scale,
        look * stick_scale(look, 0),
        (pad->button & PAD_BUTTON_A ? BUTTON_JUMP : 0) |
            (pad->button & (PAD_BUTTON_B | PAD_BUTTON_X | PAD_BUTTON_Y) ? BUTTON_DASH : 0) |
            (pad->button & PAD_BUTTON_START ? BUTTON_START : 0),
        pointer,
        headset_hand};
}

static void rumble(void) {
    bool shaken = game_since(&game, EVENT_HURT) < 0.2f || game_since(&game, EVENT_ARRIVE) < 0.15f;
    bool on = shaken && !game.piloted && !game.paused;
    PADControlMotor(PAD_CHAN0, on ? PAD_MOTOR_RUMBLE : PAD_MOTOR_STOP);
    platform_rumble(on);
}

/* The milestones of a run go to the debug UART. */
static void report(EventKind kind) {
    static const char *const milestones[EVENT_KIND_COUNT] = {
        [EVENT_STAR] = "star", [EVENT_ARRIVE] = "landed", [EVENT_WIN] = "finished"};
    if (milestones[kind])
        OSReport("%s: %s, %d stars, %d gems, %.2f s\n", milestones[kind], game_planet(&game)->name,
                 game.stars, game.gems, game.now);
}

int main(void) {
    const GXRenderModeObj *mode = start_video();
    PADInit();
    platform_init();
    world_build(&world, disc_load_level());
    game_init(&game, &world, VIGetTvFormat() == VI_PAL ? 50 : 59.94f);
    game.best = best_load(world.level->save_name);
    draw_init(&world, mode->fbWidth, mode->efbHeight);
    sound_init();
    for (unsigned frame = 0;; frame++) {
        float best = game.best;
        game_step(&game, read_controls());
        if (game.best != best)
            best_store(world.level->save_name, game.best);
        for (int i = 0; i < game.event_count; i++)
            report(game.events[i].kind);
        rumble();
        sound_follow(&game);
        draw_game(&game);
        show(frame_buffers[frame % 2]);
    }
}
