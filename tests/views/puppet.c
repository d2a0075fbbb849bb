#include "puppet.h"

#include "frame/flat.h"

enum { BUFFER_HEIGHT = HEIGHT + 8 }; /* As on a console, not all of it is shown. */

static const char vertex_source[] = "FRAME_BLOCK(0) uniform Matrix { mat3x4 rows; };\n"
                                    "layout(location = 0) in vec3 position;\n"
                                    "layout(location = 0) out vec2 uv;\n"
                                    "void main() {\n"
                                    "    frame_track(0, vec4(position, 1));\n"
                                    "    gl_Position = frame_project(vec4(position, 1) * rows);\n"
                                    "    uv = position.xz;\n"
                                    "}\n";
static const char paint_source[] =
    "FRAME_BLOCK(1) uniform Paint { vec4 color; float textured; };\n"
    "FRAME_TEXTURE(0) uniform sampler2D image;\n"
    "layout(location = 0) in vec2 uv;\n"
    "void main() {\n"
    "    vec2 at = frame_place(0, uv, vec2(1));\n"
    "    vec4 texel = FRAME_EXACT == 1 ? texelFetch(image, ivec2(0), 0) : frame_sample(image, at, "
    "0.0);\n"
    "    frame_output(color * mix(vec4(1), texel, textured), color.a);\n"
    "}\n";
static const char copy_source[] =
    "FRAME_BLOCK(1) uniform Paint { vec4 size; };\n"
    "FRAME_TEXTURE(0) uniform sampler2D image;\n"
    "void main() { frame_output(frame_fetch(image, frame_coord(), ivec2(size)), 1.0); }\n";

typedef struct Paint {
    float color[4], textured;
    vec3s light[2];
} Paint;

static const FrameRect whole = {0, 0, WIDTH, HEIGHT};
static const FrameState solid = {.depth_compare = FRAME_COMPARE_LESS_EQUAL, .depth_write = true};

Puppet puppet;
static FrameShader *painter, *copier;
static FrameImage *buffer, *depth, *copy, *display, *screen;

int puppet_start_renderer(void **state) {
    (void)state;
    FrameLayout layout = {0};
    frame_layout_add(&layout, 0, FRAME_FORMAT_FLOAT3);
    painter = frame_shader_create(&layout, vertex_source, paint_source);
    copier = frame_shader_create(&layout, vertex_source, copy_source);
    puppet.renderer = render_create(NULL, &puppet.error);
    return !puppet.renderer;
}

int puppet_stop_renderer(void **state) {
    (void)state;
    render_destroy(puppet.renderer);
    frame_shader_release(painter);
    frame_shader_release(copier);
    return 0;
}

int puppet_start(void **state) {
    (void)state;
    puppet = (Puppet){.camera = GLMS_MAT4_IDENTITY_INIT,
                      whole,
                      whole,
                      solid,
                      .alpha = 1,
                      .renderer = puppet.renderer};
    frame_record_start(&puppet.recorder);
    buffer = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, BUFFER_HEIGHT, 1);
    depth = frame_image_create(FRAME_IMAGE_DEPTH, WIDTH, BUFFER_HEIGHT, 1);
    copy = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, HEIGHT, 1);
    display = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, HEIGHT, 1);
    screen = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, HEIGHT, 1);
    render_set_quality(puppet.renderer, &(RenderQuality){0});
    puppet_replay(puppet_show());
    return 0;
}

int puppet_stop(void **state) {
    (void)state;
    frame_destroy(puppet.recorder.frame);
    FrameImage *images[] = {buffer, depth, copy, display, screen};
    for (size_t i = 0; i < COUNT_OF(images); i++)
        frame_image_release(images[i]);
    return 0;
}

void puppet_look(vec3s eye, vec3s target, vec3s up) {
    puppet.camera = glms_lookat(eye, target, up);
}

static Paint paint_of(uint32_t color) {
    return (Paint){{(float)(color >> 16) / 255, (float)(color >> 8 & 255) / 255,
                    (float)(color & 255) / 255, puppet.alpha},
                   puppet.texture != NULL,
                   {puppet.light}};
}

/* A cube from -1 to 1 under the matrix, or its face at z = -1 alone. */
static void record(FrameImage *target, FrameDraw *draw, mat4s matrix, Paint paint, uint64_t key) {
    static const uint8_t faces[6][4] = {{0, 1, 2, 3}, {4, 5, 6, 7}, {0, 1, 4, 5},
                                        {2, 3, 6, 7}, {0, 2, 4, 6}, {1, 3, 5, 7}};
    FrameRecorder *recorder = &puppet.recorder;
    bool flat = draw->role != FRAME_ROLE_PERSPECTIVE, on_cpu = flat || puppet.cpu_transforms;
    unsigned corners = flat ? 4 : 8, face_count = flat ? 1 : 6;
    float rows[3][4];
    frame_matrix_store(rows, 3, on_cpu ? glms_mat4_identity() : matrix);
    draw->material.blocks[0] = frame_record_block(recorder, 0, rows, sizeof rows);
    draw->material.blocks[1] = frame_record_block(recorder, 1, &paint, sizeof paint);
    frame_record_draw(recorder, target, target == buffer ? depth : NULL, draw);
    if (!on_cpu)
        frame_record_matrix(recorder, draw->material.blocks[0], key);
    FrameSpace space = frame_record_space(recorder, corners, 6 * face_count);
    for (unsigned i = 0; i < corners; i++) {
        vec3s corner = AT(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        corner = on_cpu ? frame_point(matrix, corner) : corner;
        memcpy(space.vertices + i * sizeof corner, &corner, sizeof corner);
    }
    for (unsigned i = 0; i < 6 * face_count; i++)
        space.indices[i] = space.first_vertex + faces[i / 6][i % 6 / 3 + i % 3];
}

static FrameDraw game_draw(FrameRole role) {
    FrameRect port = puppet.viewport;
    const unsigned linear = FRAME_SAMPLER_MAGNIFY | FRAME_SAMPLER_MINIFY | FRAME_SAMPLER_LEVELS;
    return (FrameDraw){
        .material = {painter,
                     {puppet.texture},
                     .state = puppet.state,
                     .samplers = {linear | FRAME_WRAP_REPEAT |
                                  FRAME_WRAP_REPEAT << FRAME_SAMPLER_T}},
        .view = {.x = (float)port.x,
                 (float)port.y,
                 (float)port.width,
                 (float)port.height,
                 .far_depth = 1,
                 .scissor = puppet.scissor},
        .rigging = {.light_block = 1,
                    .lights = 1,
                    .screen_textures = puppet.samples_screen,
                    .light_offset = offsetof(Paint, light)},
        .role = role,
    };
}

void puppet_box(vec3s middle, vec3s size, uint32_t color) {
    const float near = 0.25F, far = 1000;
    FrameDraw draw = game_draw(FRAME_ROLE_PERSPECTIVE);
    FrameLens lens = {GLMS_MAT4_IDENTITY_INIT,
                      {ZOOM * draw.view.height / draw.view.width, -ZOOM},
                      .depth = {near / (near - far), near * far / (far - near)}};
    frame_matrix_store(draw.view.projection, 4, frame_lens_matrix(&lens));
    record(buffer, &draw, glms_scale(glms_translate(puppet.camera, middle), size), paint_of(color),
           color);
}

void puppet_star(vec3s direction, uint32_t color) {
    puppet.state = (FrameState){0};
    puppet_cube(glms_vec3_add(frame_origin(glms_mat4_inv(puppet.camera)), direction), 0.03F, color);
    puppet.state = solid;
}

static mat4s over(FrameRect area, float z) {
    vec3s half = AT((float)area.width / 2, (float)area.height / 2, 0);
    return glms_scale(glms_translate_make(AT((float)area.x + half.x, (float)area.y + half.y, z)),
                      half);
}

static void draw_flat(FrameRect area, uint32_t color, FrameState state) {
    FrameDraw draw = game_draw(FRAME_ROLE_ORTHOGRAPHIC);
    memcpy(draw.view.projection, frame_flat_view(WIDTH, HEIGHT).projection,
           sizeof draw.view.projection);
    draw.material.state = state;
    record(buffer, &draw, over(area, 0.5F), paint_of(color), 0);
}

void puppet_flat(FrameRect area, uint32_t color) {
    draw_flat(area, color, (FrameState){0});
}

void puppet_veil(uint32_t color, float alpha) {
    puppet.alpha = alpha;
    draw_flat(whole, color,
              (FrameState){.blend = FRAME_BLEND_ADD,
                           FRAME_FACTOR_SOURCE_ALPHA,
                           FRAME_FACTOR_INVERSE_SOURCE_ALPHA});
    puppet.alpha = 1;
}

void puppet_clear(FrameRect area) {
    FrameDraw draw = {{painter, .state = {.depth_write = true, .keep_color = puppet.trails}},
                      frame_flat_view(WIDTH, BUFFER_HEIGHT),
                      .role = FRAME_ROLE_CLEAR};
    record(buffer, &draw, over(area, 1), (Paint){0}, 0);
}

static FrameImage *copy_into(FrameImage *target, FrameImage *source, FrameRole role) {
    FrameDraw draw = {{copier, .textures = {source}}, frame_flat_view(WIDTH, HEIGHT), .role = role};
    record(target, &draw, over(whole, 0), (Paint){.color = {WIDTH, (float)source->height}}, 0);
    return target;
}

FrameImage *puppet_copy(void) {
    return copy_into(copy, buffer, FRAME_ROLE_COPY);
}

Frame *puppet_show(void) {
    copy_into(display, buffer, FRAME_ROLE_COPY);
    puppet_clear(whole);
    copy_into(screen, display, FRAME_ROLE_SCAN_OUT);
    return puppet_wait();
}

Frame *puppet_wait(void) {
    return frame_record_finish(&puppet.recorder, screen);
}

void puppet_replay(Frame *frame) {
    assert_done(render_replay(puppet.renderer, frame, &puppet.error));
    frame_destroy(frame);
}

static bool is_like(uint32_t a, uint32_t b) {
    for (unsigned shift = 0; shift < 24; shift += 8)
        if (abs((int)(a >> shift & 255) - (int)(b >> shift & 255)) > 48)
            return false;
    return true;
}

Spot spot_in(const RenderPicture *picture, uint32_t color) {
    uint32_t least[2] = {UINT32_MAX, UINT32_MAX}, most[2] = {0};
    double sums[2] = {0};
    unsigned count = 0;
    for (size_t i = 0; i < (size_t)picture->width * picture->height; i++) {
        const uint32_t at[2] = {i % picture->width, i / picture->width};
        if (!is_like(load_be32(picture->pixels + 4 * i) >> 8, color))
            continue;
        count++;
        for (unsigned axis = 0; axis < 2; axis++) {
            sums[axis] += at[axis] + 0.5;
            least[axis] = MIN(least[axis], at[axis]);
            most[axis] = MAX(most[axis], at[axis] + 1);
        }
    }
    if (!count)
        return (Spot){0};
    return (Spot){count, (float)(2 * sums[0] / count / picture->width - 1),
                  (float)(1 - 2 * sums[1] / count / picture->height),
                  2 * (float)(most[0] - least[0]) / (float)picture->width,
                  2 * (float)(most[1] - least[1]) / (float)picture->height};
}

Spot spot_of(uint32_t color) {
    RenderPicture picture;
    assert_done(render_read_picture(puppet.renderer, &picture, &puppet.error));
    Spot spot = spot_in(&picture, color);
    free(picture.pixels);
    return spot;
}

uint32_t pixel_of(const RenderPicture *picture, float x, float y) {
    size_t column = (size_t)((x + 1) / 2 * (float)picture->width);
    size_t row = (size_t)((1 - y) / 2 * (float)picture->height);
    return load_be32(picture->pixels + 4 * (row * picture->width + column));
}
