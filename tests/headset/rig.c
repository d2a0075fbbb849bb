#include "rig.h"

#include "base/file.h"
#include "frame/recorder.h"

enum { SIZE = 32, GREEN = 200 };

static const char vertex_source[] = "layout(location = 0) in vec3 position;\n"
                                    "void main() { gl_Position = frame_project(position); }\n";
static const char wall_source[] = "FRAME_BLOCK(0) uniform Block { vec4 color; };\n"
                                  "void main() { frame_output(color, 1.0); }\n";
static const char scan_source[] =
    "FRAME_TEXTURE(0) uniform sampler2D image;\n"
    "void main() { frame_output(frame_fetch(image, frame_coord(), ivec2(32)), 1.0); }\n";

Rig rig;
static FrameRecorder recorder;
static FrameImage *target, *depth, *screen;
static FrameShader *wall, *scan;

static void load_settings(Settings *settings, const char *script, const char *assignments) {
    char *folder = file_home_path(FILE_HOME_DATA, "");
    char *all = alloc_printf("simulator.eye_size=%d %s", RIG_EYE, assignments);
    settings_reset(settings);
    snprintf(settings->simulator.script, PATH_MAX, "%sscript.txt", folder);
    assert_true(file_make_folder(folder, &rig.error) &&
                file_write(settings->simulator.script, bytes_of_text(script), &rig.error));
    for (char *rest, *word = strtok_r(all, " ", &rest); word; word = strtok_r(NULL, " ", &rest))
        if (!settings_assign(settings, word, &rig.error))
            fail_msg("%s", rig.error.message);
    free(all);
    free(folder);
}

void rig_start(const char *script, const char *settings) {
    static Settings loaded;
    rig_stop(NULL);
    rig = (Rig){.retraces_a_picture = 1};
    load_settings(&loaded, script, settings);
    rig.presenter = presenter_create_headset("test", &loaded, true, false, &rig.error);
    if (!rig.presenter)
        fail_msg("%s", rig.error.message);
    rig.presenter->retrace_rate = 59.94;
    rig.headset = (Headset *)rig.presenter;
    rig.record = simulator_record(rig.headset->simulator);
    FrameLayout layout = {0};
    frame_layout_add(&layout, 0, FRAME_FORMAT_FLOAT3);
    wall = frame_shader_create(&layout, vertex_source, wall_source);
    scan = frame_shader_create(&layout, vertex_source, scan_source);
    target = frame_image_create(FRAME_IMAGE_COLOR, SIZE, SIZE, 1);
    screen = frame_image_create(FRAME_IMAGE_COLOR, SIZE, SIZE, 1);
    depth = frame_image_create(FRAME_IMAGE_DEPTH, SIZE, SIZE, 1);
    frame_record_start(&recorder);
}

int rig_stop(void **state) {
    (void)state;
    if (!rig.presenter)
        return 0;
    session_close(&rig.headset->session);
    unsigned faults = rig.record->faults;
    presenter_destroy(rig.presenter);
    rig.presenter = NULL;
    frame_destroy(recorder.frame);
    frame_shader_release(wall);
    frame_shader_release(scan);
    frame_image_release(target);
    frame_image_release(screen);
    frame_image_release(depth);
    assert_int_equal(faults, 0);
    return 0;
}

static void add_triangle(FrameImage *color, FrameImage *depths, FrameDraw draw, float reach,
                         float z) {
    draw.view.width = draw.view.height = SIZE;
    draw.view.far_depth = 1;
    draw.view.scissor = (FrameRect){0, 0, SIZE, SIZE};
    frame_record_draw(&recorder, color, depths, &draw);
    FrameSpace space = frame_record_space(&recorder, 3, 3);
    memcpy(space.vertices, (float[]){-reach, -reach, z, 3 * reach, -reach, z, -reach, 3 * reach, z},
           9 * sizeof(float));
    for (uint32_t i = 0; i < 3; i++)
        space.indices[i] = space.first_vertex + i;
}

static void draw_picture(void) {
    const float color[4] = {(float)(rig.pictures++ % 16) / 15, GREEN / 255.F, 0, 1};
    FrameDraw draw = {.material = {wall, .state.depth_write = true},
                      .view.projection = {{1}, {0, -1}, {0, 0, 0, 1}, {0, 0, -1, 0}}};
    draw.material.blocks[0] = frame_record_block(&recorder, 0, color, sizeof color);
    add_triangle(target, depth, draw, 1000, -100);
    draw = (FrameDraw){.material = {scan, .textures[0] = target},
                       .view.projection = {{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}},
                       .role = FRAME_ROLE_SCAN_OUT};
    add_triangle(screen, NULL, draw, 1, 0);
}

static bool run_retrace(void) {
    Pad pads[PAD_PORTS] = {0};
    assert_true(rig.presenter->await_turn(rig.presenter));
    rig.presenter->exchange_pads(rig.presenter, (bool[PAD_PORTS]){rig.rumbles}, pads);
    rig.pad = pads[0];
    if (rig.retraces++ % rig.retraces_a_picture == 0)
        draw_picture();
    Frame *frame = frame_record_finish(&recorder, screen);
    frame->facts = rig.facts;
    bool done = rig.presenter->draw(rig.presenter, frame, &rig.error);
    frame_destroy(frame);
    return done;
}

bool rig_step(void) {
    while (rig.headset->turns.granted && !rig.stalls)
        if (!run_retrace())
            return false;
    /* A display that runs in real time does not wait for a guest that stalls. */
    rig.headset->real_time = rig.stalls;
    return rig.presenter->attend(rig.presenter, &rig.wish, &rig.error);
}

void rig_run_until(double seconds) {
    while (rig.record->seconds < seconds)
        if (!rig_step() || rig.wish == PRESENTER_QUIT)
            fail_msg("the run ended at %g s: %s", rig.record->seconds, rig.error.message);
}

uint32_t rig_color(const FrameImage *picture, int side, float right, float up) {
    uint32_t size = picture->height;
    uint32_t x = (uint32_t)((right + (side ? 0.9F : 1.1F)) / 2 * (float)size),
             y = (uint32_t)((1 - up) / 2 * (float)size);
    return load_be32(picture->pixels + 4 * (y * picture->width + side * size + x)) >> 8;
}

uint32_t rig_look(int side, float right, float up) {
    FrameImage *picture = simulator_picture(rig.headset->simulator, &rig.error);
    assert_non_null(picture);
    uint32_t color = rig_color(picture, side, right, up);
    frame_image_release(picture);
    return color;
}

int rig_picture_of(uint32_t color) {
    return abs((int)(color >> 8 & 255) - GREEN) <= 2 && (color & 255) <= 2
               ? (int)((color >> 16) + 8) / 17
               : -1;
}

void assert_logged(const char *text) {
    char *path = file_home_path(FILE_HOME_DATA, "vr.log");
    Bytes log = bytes_in(path);
    assert_contains((const char *)log.data, text);
    file_free(&log);
    free(path);
}
