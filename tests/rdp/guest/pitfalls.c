/* Scenes that ports of N64 games have got wrong. SCENE names the one that is built. */
#include "task.h"

#include <n64.h>

enum { SCREEN = 0x200400, OTHER_SCREEN = 0x240400, THUMBNAIL = 0x280000, PAUSE_FRAME = 12 };

void tv_static(unsigned frame), border(unsigned frame), trails(unsigned frame);
void mirror(unsigned frame), thumbnail(unsigned frame), crack(unsigned frame);

static uint32_t shown = SCREEN, vi_control;

static void begin_scene(const float projection[4][4]) {
    viewport(WHOLE_SCREEN);
    matrix(projection, MATRIX_PROJECTION | MATRIX_LOAD);
    matrix(identity, MATRIX_LOAD);
    geometry(HAS_SHADE | SMOOTH);
    modes(PLAIN, 0);
    combine(JUST(SHADE), JUST(SHADE));
}

/* The alpha that is tested is the first cycle's, which is what the second left. */
void tv_static(unsigned frame) {
    (void)frame;
    fill(WHOLE_SCREEN, 0x00010001);
    modes(PLAIN | TWO_CYCLES, ALPHA_TEST | RANDOM_ALPHA);
    primitive_color(0xFFFFFF80);
    combine(JUST(COMBINED), JUST(PRIMITIVE));
    rectangle(WHOLE_SCREEN);
}

void border(unsigned frame) {
    (void)frame;
    scissor((Box){8, 8, 304, 224});
    fill(WHOLE_SCREEN, 0x003F003F);
    begin_scene(lens);
    modes(PLAIN, DEPTH_WRITE);
    depth_image(THUMBNAIL);
    geometry(HAS_DEPTH | HAS_SHADE | SMOOTH);
    square(0, 0, -100, 1000, 0x00F800FF);
}

void trails(unsigned frame) {
    modes(PLAIN, TRANSLUCENT);
    combine(JUST(PRIMITIVE), JUST(PRIMITIVE));
    primitive_color(0x00000080);
    rectangle(WHOLE_SCREEN);
    if (frame < 8)
        fill((Box){20 * frame, 100, 16, 16}, 0xFFFFFFFF);
}

/* A square on the left, under a push that is never popped, and another at the top after a pop. */
void mirror(unsigned frame) {
    (void)frame;
    static const float flip[4][4] = {{-1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    static const float left[4][4] = {{1, 0, 0, -50}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}};
    fill(WHOLE_SCREEN, 0x00010001);
    begin_scene(lens);
    matrix(flip, MATRIX_PROJECTION);
    matrix(identity, MATRIX_PUSH);
    matrix(left, MATRIX_PUSH);
    square(0, 0, -100, 10, 0xF80000FF);
    pop_matrix();
    square(0, 50, -100, 10, 0x00F800FF);
}

/* Plays with two buffers, each with busy data before it. At the pause, the CPU shrinks the last
 * frame into a texture. */
void thumbnail(unsigned frame) {
    const volatile uint16_t *last = n64_uncached((const void *)shown);
    volatile uint16_t *small = n64_uncached((const void *)THUMBNAIL);
    for (unsigned i = 0; i < 1000; i++)
        ((volatile uint32_t *)n64_uncached((const void *)shown))[-1] = i;
    for (unsigned i = 0; frame == PAUSE_FRAME && i < 40 * 30; i++)
        small[i] = last[i / 40 * 8 * SCREEN_WIDTH + i % 40 * 8];
    shown = frame % 2 ? SCREEN : OTHER_SCREEN;
    color_image(shown, RGBA16, SCREEN_WIDTH);
    fill(WHOLE_SCREEN, frame < PAUSE_FRAME ? 0x003F003F : 0x00010001);
    if (frame < PAUSE_FRAME) {
        begin_scene(lens);
        square(0, 0, -100, 50, frame == PAUSE_FRAME - 1 ? 0xF80000FF : 0x00F800FF);
        return;
    }
    texture_image(THUMBNAIL, RGBA16, 40);
    tile(0, RGBA16, 10, 0, 0);
    load_tile(0, (Box){0, 0, 40, 30});
    modes(COPY, 0);
    texture_rectangle(0, (Box){100, 100, 40, 30}, 0, 0, 4096, 1024);
}

/* Two dark triangles that do not quite meet, under VI's gamma. */
void crack(unsigned frame) {
    (void)frame;
    enum { GREY = 0x404040FF, GAMMA = 1 << 3 };
    static const Vertex corners[] = {
        {-1990, -1300, -4000, 0, 0, GREY}, {2010, -1300, -4000, 0, 0, GREY},
        {2010, 1300, -4000, 0, 0, GREY},   {-2000, -1300, -4000, 0, 0, GREY},
        {2000, 1300, -4000, 0, 0, GREY},   {-2000, 1300, -4000, 0, 0, GREY}};
    vi_control = GAMMA;
    fill(WHOLE_SCREEN, 0x00010001);
    begin_scene(lens);
    modes(PLAIN, ANTIALIAS);
    vertices(corners, 6);
    triangle(0, 1, 2);
    triangle(3, 4, 5);
}

int main(void) {
    task_keep();
    for (unsigned frame = 0;; frame++) {
        task_forget();
        uint32_t list = task_begin();
        color_image(SCREEN, RGBA16, SCREEN_WIDTH);
        scissor(WHOLE_SCREEN);
        SCENE(frame);
        task_start(list);
        while (!task_is_done()) {
        }
        n64_show((const void *)shown, SCREEN_WIDTH, 16);
        *(volatile uint32_t *)VI_BASE |= vi_control;
        n64_wait_for_retrace();
    }
}
