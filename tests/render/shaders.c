/* General shaders, the workers and their cache, and the draws that a slow renderer may leave out.
 */
#include "render/shaders.h"
#include "base/file.h"
#include "frame/recorder.h"
#include "frame/skip.h"
#include "frame/source.h"
#include "support/testing.h"

enum { WIDTH = 8 };

/* A pixel's red is the sum of some terms, each perhaps with a texture's; its green is an input. */
typedef struct Key {
    uint32_t blue, count;
    struct {
        uint32_t red, texture;
    } terms[3];
} Key;

static void write_vertex(FrameSource *source, const void *key) {
    (void)key;
    frame_source_input(source, 0, "vec3", "position");
    frame_source_input(source, 3, "uvec4", "bytes");
    fputs("layout(location = 0) flat out uint green;\n"
          "void main() { gl_Position = frame_project(position); green = bytes.z; }\n",
          source->file);
}

static void write_fragment(FrameSource *source, const void *words) {
    static const FrameStatement term[] = {
        {"red += $0;", NULL}, {"red += 255 * texelFetch(map$t, ivec2(0), 0).r;", "$1"}, {0}};
    const Key *key = words;
    for (unsigned i = 0; i < FRAME_TEXTURES; i++)
        fprintf(source->file, "FRAME_TEXTURE(%u) uniform sampler2D map%u;\n", i, i);
    frame_source_define(source, "BLUE", &key->blue);
    fputs("layout(location = 0) flat in uint green;\nvoid main() { float red = 0;", source->file);
    frame_source_repeat(source, &key->count, key->terms, sizeof *key->terms, term);
    fputs("frame_output(vec4(red, green, BLUE, 255) / 255.0, 1.0); }\n", source->file);
}

static const FrameProgram program = {write_vertex, write_fragment};
static const FrameState adds = {.blend = FRAME_BLEND_ADD, FRAME_FACTOR_ONE, FRAME_FACTOR_ONE};
static Renderer *renderer;
static FrameRecorder recorder;
static FrameShaders shaders;
static FrameImage *target, *screen;
static Error error;

static void restart(RenderShaders mode) {
    render_destroy(renderer);
    renderer = render_create(NULL, &error);
    assert_non_null(renderer);
    render_set_shaders(renderer, mode);
}

static int set_up(void **state) {
    (void)state;
    char *cache = file_home_path(FILE_HOME_CACHE, "shaders");
    file_remove_tree(cache);
    free(cache);
    frame_record_start(&recorder);
    target = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, 1, 1);
    screen = frame_image_create(FRAME_IMAGE_COLOR, WIDTH, 1, 1);
    return 0;
}

static int tear_down(void **state) {
    (void)state;
    render_destroy(renderer);
    renderer = NULL;
    frame_destroy(recorder.frame);
    frame_shaders_trim(&shaders, 0);
    frame_image_release(target);
    frame_image_release(screen);
    return 0;
}

/* With no green, the vertices have no such attribute. */
static FrameDraw describe(Key key, uint8_t green, FrameState fixed, FrameRect area) {
    FrameLayout layout = {0};
    frame_layout_add(&layout, 0, FRAME_FORMAT_FLOAT3);
    if (green)
        frame_layout_add(&layout, 3, FRAME_FORMAT_BYTE4);
    return (FrameDraw){
        .material = {frame_shaders_find(&shaders, &program, &layout, &key, sizeof key),
                     .state = fixed},
        .view = {{{1}, {0, 1}, {0, 0, 1}, {0, 0, 0, 1}}, .width = WIDTH, 1, .scissor = area},
    };
}

static void record(FrameImage *into, const FrameDraw *draw, uint8_t green) {
    frame_record_draw(&recorder, into, NULL, draw);
    FrameSpace space = frame_record_space(&recorder, 3, 3);
    size_t stride = draw->material.shader->layout.stride;
    for (uint32_t i = 0; i < 3; i++) {
        const struct {
            float position[3];
            uint8_t bytes[4];
        } vertex = {{i == 1 ? 3 : -1, i == 2 ? 3 : -1}, {1, 2, green}};
        memcpy(space.vertices + i * stride, &vertex, stride);
        space.indices[i] = space.first_vertex + i;
    }
}

static void paint(int x, Key key, uint8_t green, FrameState fixed) {
    FrameDraw draw = describe(key, green, fixed, (FrameRect){x, 0, 1, 1});
    FrameImage *texture = frame_image_create(FRAME_IMAGE_PIXELS, 1, 1, 1);
    memset(texture->pixels, 0x40, texture->size);
    draw.material.textures[5] = texture;
    record(target, &draw, green);
    frame_image_release(texture);
}

static void replay(Frame *frame) {
    if (!render_replay(renderer, frame, &error))
        fail_msg("%s", error.message);
    frame_destroy(frame);
}

static uint32_t pixel_of(FrameImage *image, int x) {
    uint8_t pixels[4 * WIDTH];
    assert_true(render_read_image(renderer, image, pixels, &error));
    return load_be32(pixels + 4 * x) >> 8;
}

/* Three keys, two layouts and four states. */
static void draw_and_check(void) {
    paint(0, (Key){.blue = 1}, 0, (FrameState){0});
    paint(1, (Key){2, 3, {{1, 0}, {2, 5 + 1}, {4, 0}}}, 9, (FrameState){0});
    paint(2, (Key){3, 1, {{8, 0}}}, 7, (FrameState){.cull = FRAME_CULL_ANTICLOCKWISE});
    paint(2, (Key){3, 1, {{8, 0}}}, 7, adds);
    paint(2, (Key){.blue = 1}, 0, (FrameState){.cull = FRAME_CULL_CLOCKWISE});
    replay(frame_record_finish(&recorder, target));
    assert_int_equal(pixel_of(target, 0), 0x000001);
    assert_int_equal(pixel_of(target, 1), 0x470902);
    assert_int_equal(pixel_of(target, 2), 0x100E06);
}

TEST(one_general_shader_gives_the_pixels_of_all_the_special_ones) {
    restart(RENDER_SHADERS_WAIT);
    draw_and_check();
    assert_int_equal(render_stats(renderer).general_batches, 0);
    restart(RENDER_SHADERS_GENERAL);
    draw_and_check();
    assert_int_equal(render_stats(renderer).general_batches, 5);
    assert_int_equal(shaders.general.count, 1);
}

TEST(new_shaders_neither_stop_a_frame_nor_lose_a_draw) {
    restart(RENDER_SHADERS_BACKGROUND);
    frame_record_expect(&recorder, describe((Key){0}, 0, adds, (FrameRect){0}).material.shader);
    replay(frame_record_finish(&recorder, NULL));
    render_await_shaders(renderer);
    draw_and_check();
    RenderStats first = render_stats(renderer);
    assert_in_range(first.general_batches, 1, 5);
    render_await_shaders(renderer);
    draw_and_check();
    assert_int_equal(render_stats(renderer).general_batches, first.general_batches);
    assert_int_equal(render_stats(renderer).shader_waits, 0);
}

static uint64_t waits_in_a_run_of(uint64_t game) {
    restart(RENDER_SHADERS_WAIT);
    render_warm(renderer, game);
    render_await_shaders(renderer);
    draw_and_check();
    return render_stats(renderer).shader_waits;
}

TEST(a_games_pipelines_are_built_when_it_next_starts) {
    assert_int_equal(waits_in_a_run_of(1), 5);
    assert_int_equal(waits_in_a_run_of(2), 5);
    assert_int_equal(waits_in_a_run_of(1), 0);
    render_destroy(renderer);
    renderer = NULL;
    char *code = file_home_path(FILE_HOME_CACHE, "shaders/spirv");
    file_remove_tree(code);
    free(code);
    assert_int_equal(waits_in_a_run_of(1), 5);
}

enum { FRAMES = 6 };

static void cover(FrameImage *image, FrameRole role, FrameImage *source, FrameRect area) {
    FrameDraw draw = describe((Key){0, source != NULL, {{0, 1}}}, 0, (FrameState){0}, area);
    draw.role = role;
    draw.material.textures[0] = source;
    record(image, &draw, 0);
    recorder.frame->draws.items[recorder.frame->draws.count - 1].covers = true;
}

/* Each frame clears some of the target, adds to its first and last pixels, and shows the first.
 * Returns how many draws were left. */
static uint64_t draws_after_skipping(FrameSkip skip, int cleared) {
    Frame *frames[FRAMES], *fewer[FRAMES];
    for (unsigned i = 0; i < FRAMES; i++) {
        cover(target, FRAME_ROLE_CLEAR, NULL, (FrameRect){0, 0, cleared, 1});
        paint(0, (Key){0, 1, {{i % 2 + 1, 0}}}, 0, adds);
        paint(WIDTH - 1, (Key){.blue = 1}, 0, adds);
        cover(screen, FRAME_ROLE_SCAN_OUT, target, (FrameRect){0, 0, WIDTH, 1});
        frames[i] = frame_record_finish(&recorder, screen);
    }
    frame_skip(frames, FRAMES, skip, fewer);
    restart(RENDER_SHADERS_WAIT);
    for (unsigned i = 0; i < FRAMES; i++) {
        frame_destroy(frames[i]);
        replay(fewer[i]);
        if (i == 0 && skip == FRAME_SKIP_DRAWS)
            assert_int_equal(pixel_of(screen, 0), 0x010000);
    }
    assert_int_equal(pixel_of(screen, 0), 0x020000);
    assert_int_equal(pixel_of(target, WIDTH - 1), cleared == WIDTH ? 1 : FRAMES);
    return render_stats(renderer).batches;
}

TEST(only_draws_that_leave_no_trace_are_skipped) {
    assert_int_equal(draws_after_skipping(FRAME_SKIP_DRAWS, WIDTH), 2 * 4);
    assert_int_equal(draws_after_skipping(FRAME_SKIP_DRAWS, WIDTH - 1), 2 * 3 + FRAMES);
    assert_int_equal(draws_after_skipping(FRAME_SKIP_PICTURES, WIDTH), FRAMES * 3 + 1);
}

int main(void) {
    return RUN_TESTS(.set_up = set_up, .tear_down = tear_down);
}
