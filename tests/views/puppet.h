/* A console whose pictures are known by construction: coloured cubes and rectangles, drawn into a
 * frame buffer that is copied away, cleared and scanned out. And a way to find them again. */
#pragma once

#include "frame/matrix.h"
#include "frame/recorder.h"
#include "render/render.h"
#include "support/testing.h"

enum { WIDTH = 160, HEIGHT = 120 };
enum {
    RED = 0xFF0000,
    GREEN = 0x00FF00,
    BLUE = 0x0000FF,
    YELLOW = 0xFFFF00,
    CYAN = 0x00FFFF,
    MAGENTA = 0xFF00FF,
    WHITE = 0xFFFFFF,
    GREY = 0x606060
};

#define ZOOM 2.0F /* Of the lens, from top to bottom; the picture is 4:3. */
#define AT(x, y, z) ((vec3s){{x, y, z}})

/* Tests change what they like of this between draws. */
typedef struct Puppet {
    FrameRecorder recorder;
    mat4s camera;
    FrameRect viewport, scissor;
    FrameState state;
    FrameImage *texture;
    bool samples_screen;
    bool cpu_transforms;
    bool trails; /* Only depth is cleared. */
    float alpha;
    vec3s light;
    Renderer *renderer;
    Error error;
} Puppet;

extern Puppet puppet;

/* One renderer serves a whole group of tests; each test gets a new console. */
int puppet_start_renderer(void **state);
int puppet_stop_renderer(void **state);
int puppet_start(void **state);
int puppet_stop(void **state);

#define assert_done(call)                                                                          \
    do {                                                                                           \
        if (!(call))                                                                               \
            fail_msg("%s", puppet.error.message);                                                  \
    } while (0)

void puppet_look(vec3s eye, vec3s target, vec3s up);
/* Cubes of one colour are copies of one mesh. The sizes are half widths. */
void puppet_box(vec3s middle, vec3s size, uint32_t color);
static inline void puppet_cube(vec3s middle, float size, uint32_t color) {
    puppet_box(middle, AT(size, size, size), color);
}
/* A small cube in a direction, drawn as skies are: near the camera, and leaving depth alone. */
void puppet_star(vec3s direction, uint32_t color);
void puppet_flat(FrameRect area, uint32_t color);
void puppet_veil(uint32_t color, float alpha);
void puppet_clear(FrameRect area);
/* Of the frame buffer, into a target that the puppet owns. */
FrameImage *puppet_copy(void);

/* Ends a retrace; the first also ends a picture. The caller destroys the frame. */
Frame *puppet_show(void);
Frame *puppet_wait(void);
/* Gives it to the renderer, and destroys it. */
void puppet_replay(Frame *frame);

/* Places and sizes are in units in which the picture reaches from -1 to 1, with y up. */
typedef struct Spot {
    unsigned count;
    float x, y, width, height;
} Spot;

Spot spot_in(const RenderPicture *picture, uint32_t color);
/* In the renderer's current picture. */
Spot spot_of(uint32_t color);
uint32_t pixel_of(const RenderPicture *picture, float x, float y);
