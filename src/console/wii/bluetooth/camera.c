#include "console/wii/bluetooth/camera.h"

#include "base/alloc.h"

#include <math.h>
#include <string.h>

enum { CONTROL = 0x30, CONTROL_TRACK = 0x08, FORMAT = 0x33 };
enum { FORMAT_BASIC = 1, FORMAT_EXTENDED = 3, FORMAT_FULL = 5 };
enum { EXTENDED_DOT_SIZE = 3, FULL_DOT_SIZE = 9 };

/* In the camera's pixels, from two metres away. The screen's sizes are those that libogc takes. */
enum { WIDTH = 1024, HEIGHT = 768, BAR_HALF_WIDTH = 64, DOT_SIZE = 3, DOT_INTENSITY = 0x30 };
static const struct {
    float half_width, half_height, bar_height;
} screens[] = {{280, 210, 110}, {330, 185, 115}};

static void find_dots(const Remote *input, float roll, bool wide, CameraDot dots[CAMERA_DOTS]) {
    float sine = sinf(roll), cosine = cosf(roll);
    float up = screens[wide].bar_height - input->pointer[1] * screens[wide].half_height;
    for (int end = 0; end < 2; end++) {
        float left =
            input->pointer[0] * screens[wide].half_width + (end ? -BAR_HALF_WIDTH : BAR_HALF_WIDTH);
        float x = roundf(WIDTH / 2.F - 1 - (cosine * left + sine * up));
        float y = roundf(HEIGHT / 2.F + (cosine * up - sine * left));
        if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT)
            dots[end] = (CameraDot){(uint16_t)x, (uint16_t)y, DOT_SIZE};
    }
}

/* A dot that is not seen is all ones, in every format. */
static void pack_dot(CameraDot dot, uint8_t out[EXTENDED_DOT_SIZE]) {
    out[0] = dot.x;
    out[1] = dot.y;
    out[2] = dot.y >> 8 << 6 | dot.x >> 8 << 4 | dot.size;
    if (!dot.size)
        memset(out, 0xFF, EXTENDED_DOT_SIZE);
}

void camera_pack_basic(const CameraDot dots[CAMERA_DOTS], uint8_t out[CAMERA_BASIC_SIZE]) {
    for (int i = 0; i < CAMERA_DOTS; i += 2) {
        uint8_t a[EXTENDED_DOT_SIZE], b[EXTENDED_DOT_SIZE];
        pack_dot(dots[i], a);
        pack_dot(dots[i + 1], b);
        uint8_t pair[] = {a[0], a[1], (a[2] & 0xF0) | b[2] >> 4, b[0], b[1]};
        out = mempcpy(out, pair, sizeof pair);
    }
}

/* The box around a dot is in the sensor's own pixels, of which there are 128 by 96. */
static void pack_box(CameraDot dot, uint8_t *out) {
    int x = dot.x / 8, y = dot.y / 8;
    uint8_t box[] = {MAX(x - 1, 0), MAX(y - 1, 0), MIN(x + 1, 127), MIN(y + 1, 95), 0,
                     DOT_INTENSITY};
    memcpy(out, box, sizeof box);
}

void camera_look(Camera *camera, const Remote *input, float roll, bool wide_screen) {
    uint8_t *out = memset(camera->registers + CAMERA_DATA, 0xFF, CAMERA_DATA_SIZE);
    if (!camera->enabled || !(camera->registers[CONTROL] & CONTROL_TRACK) || !input->pointing)
        return;
    CameraDot dots[CAMERA_DOTS] = {0};
    find_dots(input, roll, wide_screen, dots);
    uint8_t format = camera->registers[FORMAT];
    if (format == FORMAT_BASIC)
        camera_pack_basic(dots, out);
    for (int i = 0; i < CAMERA_DOTS; i++) {
        if (format == FORMAT_EXTENDED)
            pack_dot(dots[i], out + i * EXTENDED_DOT_SIZE);
        if (format == FORMAT_FULL && dots[i].size) {
            pack_dot(dots[i], out + i * FULL_DOT_SIZE);
            pack_box(dots[i], out + i * FULL_DOT_SIZE + EXTENDED_DOT_SIZE);
        }
    }
}
